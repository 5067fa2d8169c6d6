#include "conformance/language/script.h"

#include "adapters/contract/catalogue.h"

void script_free(script *self) {
    array_free(&self->steps);
    array_free(&self->names);
    arena_free(&self->memory);
}

void script_reset_names(script *self) {
    static const char *const fixed_names[FIRST_LABEL] = {"_", "null", "it"};
    self->names.count = 0;
    for (label name = 0; name < FIRST_LABEL; name++) array_push(&self->names, fixed_names[name]);
}

static void visit_label(label *name, bool binds, label_visitor *visit, void *context) {
    if (*name >= FIRST_LABEL) visit(context, name, binds);
}

static void visit_id_labels(step_id *id, label_visitor *visit, void *context) {
    visit_label(&id->entity, false, visit, context);
    visit_label(&id->target, false, visit, context);
}

void step_visit_labels(step *self, label_visitor *visit, void *context) {
    visit_label(&self->view, false, visit, context);
    visit_label(&self->subject, false, visit, context);
    visit_id_labels(&self->id, visit, context);
    for (size_t i = 0; i < self->values.count; i++) {
        visit_id_labels(&self->values.items[i].id, visit, context);
        visit_label(&self->values.items[i].value.name, false, visit, context);
    }
    for (size_t i = 0; i < self->terms.count; i++)
        visit_id_labels(&self->terms.items[i].id, visit, context);
    if (self->inner) step_visit_labels((step *)self->inner, visit, context);

    bool spawns = self->entities.count > 0 && verb_spawns(self->verb);
    for (size_t i = 0; i < self->entities.count; i++)
        visit_label(&self->entities.items[i], spawns, visit, context);
    if (self->object) visit(context, &self->object, verb_makes_object(self->verb));
}

static void visit_id_type(step_id *id, type_visitor *visit, void *context) {
    if (id->type < ECSUITE_TYPE_END) visit(context, &id->type);
}

static bool follows_child_of(const step *self) {
    for (size_t i = 0; i < self->terms.count; i++)
        if (match_is_about_ancestors(self->terms.items[i].match)) return true;
    return self->verb == VERB_WALK;
}

void step_visit_types(step *self, type_visitor *visit, void *context) {
    if (verb_has(self->verb, FILLS_ID)) visit_id_type(&self->id, visit, context);
    for (size_t i = 0; i < self->types.count; i++) visit(context, &self->types.items[i]);
    for (size_t i = 0; i < self->values.count; i++)
        visit_id_type(&self->values.items[i].id, visit, context);
    for (size_t i = 0; i < self->terms.count; i++)
        visit_id_type(&self->terms.items[i].id, visit, context);
    if (self->inner) step_visit_types((step *)self->inner, visit, context);
    /* No word names this one, so it cannot be changed. */
    if (follows_child_of(self)) visit(context, &(uint32_t){ECSUITE_TYPE_CHILD_OF});
}

bool step_orders_children(const step *self) {
    return self->verb == VERB_CHILDREN || self->verb == VERB_PLACE ||
           (self->verb == VERB_TRACK && self->number == ECSUITE_TRACK_CHILDREN) ||
           (self->inner && step_orders_children(self->inner));
}

step step_copy(arena *memory, const step *original) {
    step copy = *original;
    if (copy.entities.count) list_copy(memory, &copy.entities, &original->entities);
    if (copy.values.count) list_copy(memory, &copy.values, &original->values);
    if (copy.terms.count) list_copy(memory, &copy.terms, &original->terms);
    if (copy.types.count) list_copy(memory, &copy.types, &original->types);
    if (copy.batches.count) list_copy(memory, &copy.batches, &original->batches);
    for (size_t i = 0; i < copy.batches.count; i++) {
        ecsuite_system_batch *batch = &copy.batches.items[i];
        batch->systems = arena_copy(memory, batch->systems, batch->count, sizeof *batch->systems);
    }
    if (copy.config) copy.config = arena_copy(memory, copy.config, 1, sizeof *copy.config);
    if (original->inner) {
        step inner = step_copy(memory, original->inner);
        copy.inner = arena_copy(memory, &inner, 1, sizeof inner);
    }
    return copy;
}

step step_add_before(const step *insert) {
    return (step){.verb = VERB_ADD,
                  .view = insert->view,
                  .recorded = insert->recorded,
                  .system = insert->system,
                  .subject = insert->subject,
                  .id = insert->values.items[0].id};
}

bool type_is_relation(uint32_t type) {
    return catalogue_type(type)->traits & ECSUITE_RELATION;
}

const ecsuite_type *step_id_type(const step_id *id) {
    return catalogue_type(id->type);
}

static ecsuite_id shape_of(const step_id *id) {
    return (ecsuite_id){.type = id->type, .form = id->form};
}

bool step_id_is_wildcard(const step_id *id) {
    ecsuite_id shape = shape_of(id);
    return id_is_wildcard(&shape);
}

bool step_id_is_link(const step_id *id) {
    return id->type == ECSUITE_TYPE_LINK;
}

size_t step_id_size(const step_id *id) {
    ecsuite_id shape = shape_of(id);
    return id_size(&shape);
}

bool step_term_has_column(const step_term *term) {
    return term_has_column(&(ecsuite_term){.id = shape_of(&term->id), .match = term->match});
}

int rows_by_label(const void *left, const void *right) {
    label a = ((const expected_row *)left)->entity.name;
    label b = ((const expected_row *)right)->entity.name;
    return (a > b) - (a < b);
}
