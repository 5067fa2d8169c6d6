/* Running one buffer's commands as direct calls. Pending entities are resolved in place, which is
 * harmless if the command has to run again. */
#include "commands/buffers.h"
#include "transactions/latch.h"

#include <recs/recs.h>

enum { KNOWN_TYPES = 16 };

typedef struct replay {
    recs_world *world;
    recs_flush *flush;

    /* Most commands name a few types, so their descriptions are remembered. */
    struct {
        uint64_t entity;
        const recs_component_desc *desc;
    } known[KNOWN_TYPES];
} replay;

/* False if the entity is pending and unresolved. */
static inline bool resolve(const replay *self, recs_entity *entity) {
    if (RECS_LIKELY(!recs_is_pending(*entity))) return true;
    recs_entity found = recs_flush_lookup(self->flush, *entity);
    if (found.bits == 0) return false;
    *entity = found;
    return true;
}

static inline bool resolve_target(const replay *self, recs_id *id) {
    recs_entity target = recs_pair_target(*id);
    if (RECS_LIKELY(!recs_is_pending(target))) return true;
    if (!resolve(self, &target)) return false;
    *id = recs_pair(recs_pair_relation(*id), target);
    return true;
}

static inline const recs_component_desc *describe(replay *self, recs_id id) {
    recs_entity type = recs_id_entity(id);
    size_t at = recs_entity_index(type) % KNOWN_TYPES;
    if (self->known[at].entity != type.bits) {
        self->known[at].entity = type.bits;
        self->known[at].desc = recs_component_info(self->world, recs_id_of(type));
    }
    return self->known[at].desc;
}

static inline bool resolve_fields(replay *self, recs_id id, unsigned char *value, size_t size) {
    if (size < sizeof(recs_entity)) return true;
    const recs_component_desc *desc = describe(self, id);
    if (!desc || desc->size != size) return true; /* the direct call refuses it */
    for (size_t i = 0; i < desc->entity_field_count; i++) {
        recs_entity field;
        memcpy(&field, value + desc->entity_fields[i], sizeof field);
        if (!resolve(self, &field)) return false;
        memcpy(value + desc->entity_fields[i], &field, sizeof field);
    }
    return true;
}

static recs_status run_spawn(replay *self, recs_command *command) {
    size_t count = (size_t)command->id.head;
    recs_value *values = (recs_value *)(command + 1);
    unsigned char *data = (unsigned char *)(values + count);
    for (size_t i = 0; i < count; i++) {
        if (!resolve_target(self, &values[i].id)) return RECS_DEAD;
        if (!resolve_fields(self, values[i].id, data, values[i].size)) return RECS_DEAD;
        if (values[i].data) values[i].data = data;
        data += recs_padded(values[i].size);
    }
    recs_entity entity;
    recs_status status = recs_spawn_with(self->world, values, count, &entity);
    if (status != RECS_OK) return status;
    recs_flush *flush = self->flush;
    recs_flush_map(flush)[flush->spawned.count++] =
        (recs_spawned){recs_placeholder_of(command->entity), entity};
    return RECS_OK;
}

static inline recs_status run(replay *self, recs_command *command) {
    if (command->kind == RECS_DETAIL_DO_SPAWN) return run_spawn(self, command);
    if (!resolve(self, &command->entity) || !resolve_target(self, &command->id)) return RECS_DEAD;

    recs_world *world = self->world;
    recs_entity entity = command->entity;
    unsigned char *value = (unsigned char *)(command + 1);
    switch (command->kind) {
    case RECS_DETAIL_DO_SET:
        if (!resolve_fields(self, command->id, value, command->size)) return RECS_DEAD;
        return recs_set(world, entity, command->id, value, command->size);
    case RECS_DETAIL_DO_SET_ZERO: return recs_set(world, entity, command->id, NULL, 0);
    case RECS_DETAIL_DO_ADD: return recs_add(world, entity, command->id);
    case RECS_DETAIL_DO_REMOVE: return recs_remove(world, entity, command->id);
    case RECS_DETAIL_DO_CLEAR: return recs_clear(world, entity);
    default: return recs_is_alive(world, entity) ? recs_destroy(world, entity) : RECS_DEAD;
    }
}

/* Whether the command is followed by its like, and both can run with nothing to resolve. */
static inline bool starts_stretch(replay *self, const recs_command *command, size_t bytes) {
    size_t stride = recs_command_bytes(command->size);
    if (stride == bytes || recs_route_of(command->id) >= RECS_DETAIL_TABLE_ROUTES) return false;
    const recs_command *next = (const void *)((const unsigned char *)command + stride);
    if (next->id.head != command->id.head || next->kind != command->kind) return false;
    if (command->kind != RECS_DETAIL_DO_SET) return true;
    const recs_component_desc *desc = describe(self, command->id);
    return desc && desc->entity_field_count == 0;
}

static bool has_waiting_reactions(const recs_world *world) {
    recs_lock(world);
    bool waits = world->noticing.next_to_react != NULL;
    recs_unlock(world);
    return waits;
}

recs_status recs_replay(recs_world *world, recs_flush *flush, recs_arena *arena) {
    replay self = {.world = world, .flush = flush};
    unsigned char *bytes = arena->commands.items;
    size_t offset = arena->done, end = arena->commands.count, done = 0, skipped = 0;
    recs_status status = RECS_OK;
    while (offset < end) {
        recs_command *command = (recs_command *)(void *)(bytes + offset);
        size_t count = starts_stretch(&self, command, end - offset)
                           ? recs_replay_alike(world, command, end - offset)
                           : 0;
        if (count == 0) {
            status = run(&self, command);
            if (RECS_UNLIKELY(status != RECS_OK)) {
                if (status == RECS_NO_MEMORY) break;
                recs_command_drop_values(world, command);
                skipped++;
            }
            count = 1;
            if (RECS_UNLIKELY(world->ends_writes) && has_waiting_reactions(world)) end = offset;
        }
        done += count;
        offset += count * recs_command_bytes(command->size);
    }
    arena->done = offset;
    flush->ran += done - skipped;
    flush->skipped += skipped;
    atomic_fetch_sub_explicit(&arena->queued, done, memory_order_relaxed);
    return status == RECS_NO_MEMORY ? status : RECS_OK;
}
