#include "conformance/engine/translate.h"

/* In a recorded command a label may stand for a placeholder. */
static uint64_t resolve(const bindings *labels, label name, bool recorded, bool *is_pending) {
    const binding *bound = bindings_get(labels, name);
    *is_pending = recorded && bound->placeholder && (bound->is_pending || name & AS_PLACEHOLDER);
    return *is_pending ? bound->placeholder : bindings_entity(labels, name);
}

static call_value translate_value(const bindings *labels, const step_value *source, bool recorded) {
    call_value value = {bindings_id(labels, &source->id), source->value.number, source->counts_up,
                        0};
    bool is_pending;
    value.id.target = resolve(labels, source->id.target, recorded, &is_pending);
    if (is_pending) value.pending |= ECSUITE_PENDING_TARGET;
    if (!source->value.name) return value;
    value.number = (int64_t)resolve(labels, source->value.name, recorded, &is_pending);
    if (is_pending) value.pending |= ECSUITE_PENDING_LINK;
    return value;
}

static void translate_lists(struct call_lists *lists, const bindings *labels, const step *source,
                            call *out) {
    lists->values.count = lists->terms.count = lists->entities.count = 0;
    for (size_t i = 0; i < source->values.count; i++)
        array_push(&lists->values,
                   translate_value(labels, &source->values.items[i], source->recorded));
    for (size_t i = 0; i < source->terms.count; i++) {
        const step_term *term = &source->terms.items[i];
        array_push(&lists->terms,
                   (ecsuite_term){bindings_id(labels, &term->id), term->match, term->group});
    }
    bool lists_entities = verb_takes(source->verb, OPERAND_ENTITIES);
    for (size_t i = 0; lists_entities && i < source->entities.count; i++)
        array_push(&lists->entities, bindings_entity(labels, source->entities.items[i]));

    out->values = lists->values.items;
    out->value_count = lists->values.count;
    out->terms = lists->terms.items;
    out->term_count = lists->terms.count;
    out->entities = lists->entities.items;
    out->entity_count = lists->entities.count;
    out->types = source->types.items;
    out->type_count = source->types.count;
    out->batches = source->batches.items;
    out->batch_count = source->batches.count;
}

static int64_t number_of(const step *source) {
    if (verb_operation(source->verb)->returns == RETURNS_NEW_ENTITIES)
        return (int64_t)source->entities.count;
    return verb_table[source->verb].mode ? verb_table[source->verb].mode : source->number;
}

/* An object brings what it was made with, and a handle its entity. */
static void add_what_is_held(const bindings *labels, const step *source, call *out) {
    const held *view = bindings_get(labels, source->view)->object;
    if (view && source->subject == NO_LABEL) out->entity = view->entity;
    if (!verb_takes(source->verb, OPERAND_OBJECT)) return;
    const held *object = bindings_get(labels, source->object)->object;
    if (!object) return;
    out->object = object->object;
    out->id = object->id;
    out->number = object->kind;
    out->terms = object->terms.items;
    out->term_count = object->terms.count;
}

static void translate_into(call *out, struct call_lists *lists, const bindings *labels,
                           const step *source) {
    if (source->recorded) {
        *out = (call){.op = OP_RECORD, .number = source->system, .inner = out + 1};
        out++;
    }
    *out = (call){.op = verb_table[source->verb].op,
                  .id = bindings_id(labels, &source->id),
                  .number = number_of(source)};
    out->entity = resolve(labels, source->subject, source->recorded, &out->entity_is_pending);
    out->id.target = resolve(labels, source->id.target, source->recorded, &out->target_is_pending);
    translate_lists(lists, labels, source, out);
    add_what_is_held(labels, source, out);
    if (!source->inner) return;
    out->inner = out + 1;
    translate_into(out + 1, lists + 1, labels, source->inner);
    if (source->inner->view)
        out[1].world = bindings_get(labels, source->inner->view)->object->object;
}

call *translate(translation *self, const bindings *labels, const step *source) {
    translate_into(self->calls, self->lists, labels, source);
    return self->calls;
}

void translation_free(translation *self) {
    for (size_t i = 0; i < COUNT_OF(self->lists); i++) {
        array_free(&self->lists[i].values);
        array_free(&self->lists[i].terms);
        array_free(&self->lists[i].entities);
    }
}
