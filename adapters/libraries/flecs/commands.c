/* A buffer is a stage of its own: calls on it are queued, while the world stays open to direct
 * calls. A spawn gets its id at once, so its placeholder is simply its handle. */
#include "commands.h"

#include "extensions.h"
#include "ids.h"

static system_stage *stage_of(const ecsuite_world *world, int32_t system) {
    system_stage *stages = ecs_vec_first(&world->stages);
    for (int32_t i = 0; i < ecs_vec_count(&world->stages); i++) {
        if (stages[i].system == system) return &stages[i];
    }
    return NULL;
}

static ecsuite_status rent(ecsuite_world *world, int32_t system) {
    if (stage_of(world, system)) return ECSUITE_OK;
    system_stage *place = ecs_vec_append_t(NULL, &world->stages, system_stage);
    const system_stage *first = ecs_vec_first(&world->stages);
    for (; place > first && place[-1].system > system; place--) *place = place[-1];
    *place = (system_stage){.system = system, .stage = ecs_stage_new(world->ecs)};
    return ECSUITE_OK;
}

static void record_values(ecsuite_world *world, ecs_world_t *stage, ecs_entity_t entity,
                          const ecsuite_command *command) {
    for (size_t i = 0; i < command->value_count; i++) {
        const ecsuite_value *value = &command->values[i];
        const ecs_id_t id = id_to_flecs(world, &value->id);
        if (command->kind == ECSUITE_DO_REMOVE) {
            ecs_remove_id(stage, entity, id);
        } else if (value->data) {
            ecs_set_id(stage, entity, id, id_size(world, &value->id), value->data);
        } else {
            ecs_add_id(stage, entity, id);
        }
    }
}

ecs_entity_t command_record(ecsuite_world *world, ecs_world_t *stage, ecs_entity_t subject,
                            const ecsuite_command *command) {
    if (command->kind == ECSUITE_DO_SPAWN) {
        subject = ecs_new(stage);
        if (world->trait) ecs_add_id(stage, subject, world->trait);
    }
    if (command->kind == ECSUITE_DO_DESTROY) ecs_delete(stage, subject);
    if (command->kind == ECSUITE_DO_CLEAR) ecs_clear(stage, subject);
    record_values(world, stage, subject, command);
    return subject;
}

static ecsuite_status record(ecsuite_world *world, int32_t system, const ecsuite_command *command,
                             ecsuite_placeholder *placeholder) {
    const bool spawns = command->kind == ECSUITE_DO_SPAWN;
    /* flecs skips a command whose subject has died since, but it must live to be recorded. */
    if (!spawns && !ecs_is_valid(world->ecs, command->entity)) return ECSUITE_UNSUPPORTED;
    system_stage *buffer = stage_of(world, system);
    const ecs_entity_t subject = command_record(world, buffer->stage, command->entity, command);
    if (spawns) *placeholder = *ecs_vec_append_t(NULL, &world->reserved, ecs_entity_t) = subject;
    buffer->has_commands = true;
    return ECSUITE_OK;
}

static ecsuite_status flush_all(ecsuite_world *world, const ecsuite_spawn_sink *sink,
                                uint64_t *skipped) {
    (void)skipped;
    system_stage *stages = ecs_vec_first(&world->stages);
    for (int32_t i = 0; i < ecs_vec_count(&world->stages); i++) {
        ecs_merge(stages[i].stage);
        stages[i].has_commands = false;
    }
    const ecs_entity_t *reserved = ecs_vec_first(&world->reserved);
    for (int32_t i = 0; i < ecs_vec_count(&world->reserved); i++) {
        sink->spawned(sink->context, reserved[i], reserved[i]);
    }
    ecs_vec_clear(&world->reserved);
    return ECSUITE_OK;
}

const ecsuite_commands commands_extension = {
    .size = sizeof(ecsuite_commands),
    .rent = rent,
    .record = record,
    .flush_all = flush_all,
};
