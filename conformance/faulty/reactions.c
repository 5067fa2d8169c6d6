/* Reactions wait in a queue until the call that gave their events has made its own changes. */
#include "conformance/faulty/observers.h"

void reaction_queue(store *self, const ecsuite_observer *observer, ecsuite_entity entity) {
    for (size_t i = 0; FAULT(REACTIONS_COALESCED) && i < self->reactions.count; i++)
        if (self->reactions.items[i].observer == observer &&
            self->reactions.items[i].entity == entity)
            return;
    array_push(&self->reactions, (due_reaction){observer, entity});
}

/* One that is refused is passed over. */
static void run_reaction(view *world, due_reaction due) {
    const ecsuite_command *reaction = due.observer->reaction;
    const ecsuite_value *values = reaction->values;
    for (size_t i = 0; i < reaction->value_count; i++)
        if (type_is_stale(world->store, &values[i].id, due.observer->epoch)) return;

    ecsuite_entity subject = reaction->entity ? reaction->entity : due.entity;
    switch (reaction->kind) {
    case ECSUITE_DO_SPAWN: entity_spawn(world, values, reaction->value_count, &subject); break;
    case ECSUITE_DO_DESTROY: entity_destroy(world, subject); break;
    case ECSUITE_DO_ADD: entity_add(world, subject, &values->id); break;
    case ECSUITE_DO_SET: entity_set(world, subject, &values->id, values->data); break;
    case ECSUITE_DO_REMOVE: entity_remove(world, subject, &values->id); break;
    default: entity_clear(world, subject);
    }
}

ecsuite_status react(const view *v) {
    store *self = v->store;
    if (FAULT(REACTIONS_WAIT_FOR_FLUSH) && self->flushing) return ECSUITE_OK;

    /* Each reaction is a call of its own, and starts with an empty queue. */
    reaction_list due = self->reactions;
    self->reactions = (reaction_list){0};
    for (size_t i = 0; i < due.count; i++) run_reaction(&(view){.store = self}, due.items[i]);
    array_free(&due);
    return ECSUITE_OK;
}
