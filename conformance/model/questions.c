/* What a generator may ask without making a call. */
#include "conformance/model/rules.h"

static const record *record_seen(const model *self, call_object view, ecsuite_entity entity) {
    const object *found = object_named(self, view);
    return found ? state_find(state_seen_by(found), entity) : NULL;
}

bool model_is_alive(const model *self, call_object view, ecsuite_entity entity) {
    return record_seen(self, view, entity);
}

const ecsuite_entity *model_entities(const model *self, call_object view, size_t *count) {
    const object *found = object_named(self, view);
    *count = found ? state_seen_by(found)->entities.count : 0;
    return found ? state_seen_by(found)->entities.items : NULL;
}

size_t model_id_count(const model *self, call_object view, ecsuite_entity entity) {
    const record *holder = record_seen(self, view, entity);
    return holder ? holder->count : 0;
}

ecsuite_id model_id_at(const model *self, call_object view, ecsuite_entity entity, size_t index) {
    const record *holder = record_seen(self, view, entity);
    if (!holder || index >= holder->count) fatal_broken("the model was asked for an id too many");
    return holder->holdings[index].id;
}

bool model_is_rented(const model *self, call_object view, int32_t system) {
    const object *found = object_named(self, view);
    const buffer *last = found ? buffer_of(found->world, system) : NULL;
    return last && last->rented;
}

bool model_is_open(const model *self, call_object view) {
    const object *found = object_named(self, view);
    return found && !(found->transaction && found->transaction->finished);
}
