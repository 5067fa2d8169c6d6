/* An observer is one of flecs's, whose callback writes the log and queues the reaction. */
#include "commands.h"
#include "extensions.h"
#include "ids.h"
#include "queries.h"

typedef struct event {
    ecsuite_entity entity;
    ecsuite_id id;
    unsigned char data[ECSUITE_LARGEST_SIZE];
} event;

struct ecsuite_observer {
    ecsuite_world *world;
    ecs_entity_t entity;
    size_t value_size;
    ecsuite_command *reaction;
    ecs_vec_t log;
};

/* flecs skips a command for what has died since, but it must live to be recorded. */
static bool can_record(const ecsuite_world *world, ecs_entity_t subject,
                       const ecsuite_command *command) {
    if (command->kind != ECSUITE_DO_SPAWN && !ecs_is_valid(world->ecs, subject)) return false;
    for (size_t i = 0; i < command->value_count; i++) {
        if (!id_is_alive(world, &command->values[i].id)) return false;
    }
    return true;
}

static void on_event(ecs_iter_t *rows) {
    ecsuite_observer *self = rows->ctx;
    const ecs_id_t id = ecs_field_id(rows, 0);
    if (id_is_built_in(self->world, id) || world_owns_table(self->world, rows->table)) return;
    for (int32_t row = 0; row < rows->count; row++) {
        event *logged = ecs_vec_append_t(NULL, &self->log, event);
        *logged = (event){.entity = rows->entities[row], .id = id_from_flecs(self->world, id)};
        if (self->value_size > 0)
            memcpy(logged->data, field_at(rows, 0, self->value_size, row), self->value_size);
        if (!self->reaction) continue;
        const ecs_entity_t subject =
            self->reaction->entity ? self->reaction->entity : logged->entity;
        if (can_record(self->world, subject, self->reaction))
            command_record(self->world, rows->world, subject, self->reaction);
    }
}

static bool kills(const ecsuite_observer *self) {
    return self->reaction && self->reaction->kind == ECSUITE_DO_DESTROY;
}

static ecsuite_status observe(ecsuite_world *world, uint32_t kind, const ecsuite_id *id,
                              const ecsuite_command *reaction, ecsuite_observer **result) {
    const ecs_entity_t events[] = {[ECSUITE_ON_ADD] = EcsOnAdd,
                                   [ECSUITE_ON_SET] = EcsOnSet,
                                   [ECSUITE_ON_REMOVE] = EcsOnRemove};
    ecsuite_observer *self = malloc(sizeof *self);
    if (!self) return ECSUITE_NO_MEMORY;
    const ecsuite_type *type = id_type(world, id);
    *self = (ecsuite_observer){.world = world,
                               .value_size = type && kind != ECSUITE_ON_ADD ? type->size : 0,
                               .reaction = reaction ? ecsuite_save_command(reaction) : NULL};
    ecs_vec_init_t(NULL, &self->log, event, 0);
    self->entity =
        ecs_observer(world->ecs, {.query.terms = {{.id = id_to_flecs(world, id), .inout = EcsIn}},
                                  .events = {events[kind]},
                                  .callback = on_event,
                                  .ctx = self});
    world->killers += kills(self);
    *result = self;
    return ECSUITE_OK;
}

static ecsuite_status drain(ecsuite_world *world, ecsuite_observer *self,
                            const ecsuite_event_sink *sink) {
    (void)world;
    const event *events = ecs_vec_first(&self->log);
    for (int32_t i = 0; i < ecs_vec_count(&self->log); i++) {
        sink->event(sink->context, events[i].entity, &events[i].id, events[i].data);
    }
    ecs_vec_clear(&self->log);
    return ECSUITE_OK;
}

static void unobserve(ecsuite_world *world, ecsuite_observer *self) {
    ecs_delete(world->ecs, self->entity);
    ecs_vec_fini_t(NULL, &self->log, event);
    world->killers -= kills(self);
    free(self->reaction);
    free(self);
}

const ecsuite_events events_extension = {
    .size = sizeof(ecsuite_events),
    .observe = observe,
    .drain = drain,
    .unobserve = unobserve,
};
