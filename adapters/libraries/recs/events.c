/* An observer of recs either keeps a log or reacts, so one of the ABI's may take two. */
#include "parts.h"

#include <stdlib.h>

_Static_assert((int)RECS_ON_ADD == ECSUITE_ON_ADD && (int)RECS_ON_SET == ECSUITE_ON_SET &&
                   (int)RECS_ON_REMOVE == ECSUITE_ON_REMOVE,
               "kinds pass as they are");

struct ecsuite_observer {
    ecsuite_world *view;
    recs_observer *logging, *reacting;
    ecsuite_command *reaction;
    recs_value *values; /* of the reaction, with the ids that its types had then */
};

static recs_status change(const ecsuite_observer *self, recs_world *world, recs_entity entity) {
    const recs_value *value = self->values;
    switch (self->reaction->kind) {
    case ECSUITE_DO_DESTROY: return recs_destroy(world, entity);
    case ECSUITE_DO_CLEAR: return recs_clear(world, entity);
    case ECSUITE_DO_ADD: return recs_add(world, entity, value->id);
    case ECSUITE_DO_REMOVE: return recs_remove(world, entity, value->id);
    case ECSUITE_DO_SET: return recs_set(world, entity, value->id, value->data, value->size);
    default: return recs_spawn_with(world, value, self->reaction->value_count, NULL);
    }
}

static recs_status react(void *context, recs_world *world, const recs_event *event) {
    const ecsuite_observer *self = context;
    const ecsuite_command *command = self->reaction;
    recs_entity entity = command->entity ? to_entity(command->entity) : event->entity;
    ecsuite_status status =
        GIVING(self->view, command->values, command->value_count, 1, change(self, world, entity));
    return status == ECSUITE_NO_MEMORY ? RECS_NO_MEMORY : RECS_OK;
}

static void unobserve(ecsuite_world *view, ecsuite_observer *observer) {
    (void)view;
    recs_observer_free(observer->logging);
    recs_observer_free(observer->reacting);
    free(observer->reaction);
    free(observer->values);
    free(observer);
}

static ecsuite_status observe(ecsuite_world *view, uint32_t kind, const ecsuite_id *id,
                              const ecsuite_command *reaction, ecsuite_observer **made) {
    ecsuite_observer *observer = *made = allocate(1, sizeof *observer);
    observer->view = view;
    recs_observer_desc desc = {.kind = (recs_event_kind)kind, .id = to_id(view, id)};
    recs_status status = recs_observer_create(world_of(view), &desc, &observer->logging);
    if (status == RECS_OK && reaction) {
        observer->reaction = ecsuite_save_command(reaction);
        observer->values = to_values(view, observer->reaction->values, reaction->value_count, true);
        desc.react = react;
        desc.context = observer;
        status = recs_observer_create(world_of(view), &desc, &observer->reacting);
    }
    if (status != RECS_OK) unobserve(view, observer);
    return from_status(status);
}

static ecsuite_status drain(ecsuite_world *view, ecsuite_observer *observer,
                            const ecsuite_event_sink *sink) {
    for (recs_event event; recs_observer_next(observer->logging, &event);) {
        ecsuite_id id = from_id(view, event.id);
        sink->event(sink->context, event.entity.bits, &id, event.value);
    }
    return ECSUITE_OK;
}

const ecsuite_events events_table = {sizeof events_table, observe, drain, unobserve};
