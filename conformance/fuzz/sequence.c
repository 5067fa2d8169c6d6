#include "conformance/fuzz/sequence.h"

#include <string.h>

#include "adapters/contract/catalogue.h"
#include "adapters/host/isolate.h"
#include "conformance/engine/judge.h"

rulebook *rulebook_new(const claims *library) {
    rulebook *self = xmalloc(sizeof *self);
    self->by_policy[false] = self->by_policy[true] = *library;
    self->has_both = library->features[FEATURE_CONFLICT_POLICIES];
    if (self->has_both) {
        memcpy(self->by_policy[false].choices[CHOICE_CONFLICTS], "first", sizeof "first");
        memcpy(self->by_policy[true].choices[CHOICE_CONFLICTS], "last", sizeof "last");
    }
    return self;
}

void annotator_start(annotator *self, const rulebook *rules, sequence *out) {
    *self = (annotator){.out = out};
    oracle_start(&self->spec, claims_for(rules, out));
}

void annotator_finish(annotator *self) {
    oracle_free(&self->spec);
}

static bool is_well_formed_value(const step_value *value) {
    size_t size = step_id_size(&value->id);
    if (step_id_is_link(&value->id)) return value->value.name && !value->counts_up;
    return !value->value.name && (size == 0 || value_fits(size, value->value.number));
}

/* Whether the reader would take the step. The shrinker's edits need not care. */
static bool is_well_formed(const step *next) {
    for (size_t i = 0; i < next->values.count; i++)
        if (!is_well_formed_value(&next->values.items[i])) return false;
    if (verb_takes(next->verb, OPERAND_VALUE) &&
        (next->values.count != 1 || step_id_size(&next->values.items[0].id) == 0))
        return false;
    if (verb_takes(next->verb, OPERAND_DATA_ID) && step_id_size(&next->id) == 0) return false;
    if (next->terms.count == 0 && verb_needs_a_term(next->verb)) return false;
    if (next->values.count == 0 && verb_lists_ids(next->verb) && !verb_spawns(next->verb))
        return false;
    if (next->entities.count != 1 && verb_has(next->verb, ONE_ENTITY)) return false;
    if (next->verb == VERB_DEFINE && next->types.count == 0) return false;
    if (next->verb == VERB_FLUSH_BATCHES && next->batches.count == 0) return false;
    if (next->verb == VERB_DROP && !next->view) return false;
    if (next->verb == VERB_LEAKS && next->view) return false;
    if (verb_takes(next->verb, OPERAND_PARENT) && !id_type_has_children(next->id.type))
        return false;
    return !next->inner || (next->inner->subject != LABEL_NULL && is_well_formed(next->inner));
}

static bool is_comparable(const annotator *self, const step *next) {
    if (self->has_ended) return false;
    /* How many entities a fill spawns depends on the slots that the library keeps for itself. */
    if (next->verb == VERB_FILL) return !next->view && !self->slots_unknown;
    if (next->verb == VERB_MAKE_ROOM) return false;
    if (self->filled) return next->verb == VERB_CAPACITY && !next->view;
    if (next->verb == VERB_PLACEHOLDER) return !self->placeholders_unknown;
    if (next->verb == VERB_SKIPPED) return !self->skipped_unknown;
    if (next->verb == VERB_CONFIG) return self->out->script.steps.count == 0;
    const ecsuite_type *type = next->verb == VERB_ALIGNED ? step_id_type(&next->id) : NULL;
    return !type || type->alignment <= self->spec.library->limits[DECLARED_ALIGNMENT];
}

/* An entity with no label has another handle in the library than in the model. */
static void blur_unnamed_links(const call *query, expectation *seen) {
    for (size_t t = 0, column = 0; seen->rows.count && t < query->term_count; t++) {
        if (!term_has_column(&query->terms[t])) continue;
        for (size_t i = 0; query->terms[t].id.type == ECSUITE_TYPE_LINK && i < seen->rows.count;
             i++) {
            expected_row *row = &seen->rows.items[i];
            if (row->values.count && !row->values.items[column].name) row->values.count = 0;
        }
        column++;
    }
}

static bool lacks_a_label(const step_id *id) {
    return (id->form == ECSUITE_PAIR && !id->target) ||
           (id->type == ECSUITE_BY_ENTITY && !id->entity);
}

static bool has_unnamed_part(const expectation *seen) {
    for (size_t i = 0; i < seen->ids.count; i++)
        if (lacks_a_label(&seen->ids.items[i])) return true;
    for (size_t i = 0; i < seen->rows.count; i++)
        if (seen->rows.items[i].has_id && lacks_a_label(&seen->rows.items[i].id)) return true;
    return false;
}

/* These rows are in the model's order. */
static void blur_in_order(const annotator *self, expectation *seen) {
    const bool *unknown = model_last(self->spec.model)->numbers_unknown;
    bool are_links = self->spec.run.request->id.type == ECSUITE_TYPE_LINK;
    for (size_t i = 0; i < seen->rows.count; i++) {
        expected_row *row = &seen->rows.items[i];
        if (!row->entity.name) *row = (expected_row){0};
        if (row->values.count &&
            ((unknown && unknown[i]) || (are_links && !row->values.items[0].name)))
            row->values.count = 0;
    }
}

static void blur_rows(const annotator *self, expectation *seen) {
    const executor *run = &self->spec.run;
    const bool *unknown = model_last(self->spec.model)->numbers_unknown;
    size_t columns = seen->rows.count ? seen->rows.items[0].values.count : 0;
    for (size_t i = 0; unknown && i < columns * seen->rows.count; i++) {
        if (!unknown[i]) continue;
        label name =
            bindings_name_of(&run->labels, run->world, run->answer.entities.items[i / columns]);
        for (size_t row = 0; row < seen->rows.count; row++)
            if (seen->rows.items[row].entity.name == name) seen->rows.items[row].values.count = 0;
    }
    if (columns > 0) blur_unnamed_links(run->request, seen);
    /* Entities with no label cannot be told apart. */
    for (size_t row = 0; row < seen->rows.count && !seen->rows.items[row].entity.name; row++)
        seen->rows.items[row] = (expected_row){0};
}

/* Loosens the model's answer to what the spec and the declarations demand. */
static const expectation *loosen(const annotator *self, const step *last, expectation *seen) {
    bool unknown = self->spec.number_unknown;
    if (seen && last->verb == VERB_ITERATE && unknown) seen->kind = EXPECT_REFUSAL;
    if (!seen || seen->kind == EXPECT_STATUS || seen->kind == EXPECT_REFUSAL) return seen;
    if (last->verb == VERB_RUNS) return model_last(self->spec.model)->runs_known ? seen : NULL;
    /* The model keeps no slot for itself, so no library can do with a smaller capacity. */
    if (last->verb == VERB_CAPACITY && !self->filled) seen->kind = EXPECT_AT_LEAST;
    bool number_is_the_result =
        last->verb != VERB_CAPACITY && last->verb != VERB_ALIGNED && !verb_flushes(last->verb);
    if ((unknown && number_is_the_result) || has_unnamed_part(seen)) return NULL;
    bool reads_a_link = verb_table[last->verb].result == RESULT_VALUE &&
                        self->spec.run.request->id.type == ECSUITE_TYPE_LINK;
    if (reads_a_link && !seen->value.name) return NULL;
    result_kind result = verb_table[last->verb].result;
    if (result >= RESULT_ORDER && result <= RESULT_EVENTS)
        blur_in_order(self, seen);
    else if (seen->rows.count > 0)
        blur_rows(self, seen);
    return seen;
}

/* A step that is left out may have defined types, which the library must then do too. */
static void keep_definitions(annotator *self, const step *left_out) {
    if (self->spec.defined.count == 0) return;
    step define = {.verb = VERB_DEFINE, .view = left_out->view};
    list_copy(&self->out->script.memory, &define.types, &self->spec.defined);
    array_push(&self->out->script.steps, define);
}

bool annotator_is_dead_write(const annotator *self, const step *next) {
    if (next->verb == VERB_ITERATE && next->inner->subject != LABEL_IT) {
        step inner = *next->inner;
        if (!inner.view) inner.view = next->view;
        return annotator_is_dead_write(self, &inner);
    }
    verb which = next->verb;
    bool writes = which == VERB_ADD || which == VERB_SET || which == VERB_INSERT ||
                  which == VERB_REMOVE || which == VERB_CLEAR || which == VERB_ADD_SEVERAL ||
                  which == VERB_REMOVE_SEVERAL || which == VERB_PLACE;
    if (!writes || next->recorded || next->subject == NO_LABEL) return false;
    const executor *run = &self->spec.run;
    const held *view = next->view ? bindings_get(&run->labels, next->view)->object : run->home;
    return !view || !model_is_alive(self->spec.model, view->object,
                                    bindings_entity(&run->labels, next->subject));
}

bool annotator_add(annotator *self, const step *next) {
    /* Time that the model takes must not count against the library. */
    isolate_heartbeat();
    if (!is_well_formed(next) || !is_comparable(self, next) ||
        !executor_can_run(&self->spec.run, next))
        return false;
    bool is_dead_write = annotator_is_dead_write(self, next);
    /* Even one that is left out may free the model's worlds. */
    self->has_ended = next->verb == VERB_LEAKS;
    if (!oracle_run(&self->spec, next)) {
        keep_definitions(self, next);
        return false;
    }
    if (self->spec.run.answer.fault[0])
        fatal_broken("the model broke a rule: %s", self->spec.run.answer.fault);
    self->out->writes_to_the_dead |= is_dead_write;
    self->placeholders_unknown |= next->recorded && self->spec.number_unknown;
    self->filled |= next->verb == VERB_FILL;
    self->slots_unknown |= next->verb == VERB_RESERVE || next->verb == VERB_RESET ||
                           next->verb == VERB_RESET_SHRINK || next->verb == VERB_BEGIN;
    self->skipped_unknown |= verb_flushes(next->verb) && self->spec.number_unknown;

    arena *memory = &self->out->script.memory;
    step kept = step_copy(memory, next);
    kept.expected = loosen(self, next, oracle_observe(&self->spec, next, memory));
    array_push(&self->out->script.steps, kept);
    return true;
}

sequence sequence_from(const rulebook *rules, const step_array *steps, bool last_wins) {
    sequence made = {.last_wins = last_wins};
    annotator notes;
    annotator_start(&notes, rules, &made);
    for (size_t i = 0; i < steps->count; i++) annotator_add(&notes, &steps->items[i]);
    annotator_finish(&notes);
    return made;
}

typedef ARRAY(uint32_t) type_array;

static void collect_type(void *types, uint32_t *type) {
    array_push((type_array *)types, *type);
}

void sequence_leave_out(sequence *self, const rulebook *rules, size_t index) {
    step_array *steps = &self->script.steps;
    step *left_out = &steps->items[index];
    verb which = left_out->verb;
    type_array types = {0};
    step_visit_types(left_out, collect_type, &types);
    *left_out = (step){.verb = VERB_DEFINE, .view = left_out->view};
    list_copy(&self->script.memory, &left_out->types, &types);
    array_free(&types);

    /* After these it is not known how far the library came. */
    if (which == VERB_ITERATE || which == VERB_DEFINE || which == VERB_CONFIG) steps->count = index;
    bool drains = verb_operation(which)->effects & EFFECT_DRAINS;
    if (verb_only_reads(which) && !drains && left_out->types.count > 0) return;
    sequence rest = sequence_from(rules, steps, self->last_wins);
    script_free(&self->script);
    *self = rest;
}
