/* Recording does not look at the world, so it is learnt only here which values own something. */
#include "commands/buffers.h"
#include "notices/owners.h"
#include "transactions/latch.h"

static bool has_owners(const recs_world *world) {
    return atomic_load_explicit(&world->noticing.has_owners, memory_order_relaxed);
}

static void drop_value(const recs_world *world, recs_id id, void *value, size_t size) {
    recs_lock(world);
    const recs_type *type = recs_owning_type(world, id);
    recs_unlock(world);
    if (type && type->size == size) recs_drop(type, value);
}

void recs_command_drop_values(const recs_world *world, recs_command *command) {
    if (!has_owners(world)) return;
    if (command->kind == RECS_DETAIL_DO_SET)
        drop_value(world, command->id, command + 1, command->size);
    if (command->kind != RECS_DETAIL_DO_SPAWN) return;
    recs_value *values = (recs_value *)(command + 1);
    unsigned char *data = (unsigned char *)(values + command->id.head);
    for (size_t i = 0; i < command->id.head; i++) {
        drop_value(world, values[i].id, data, values[i].size);
        data += recs_padded(values[i].size);
    }
}

void recs_arena_drop_values(recs_arena *arena) {
    while (has_owners(arena->world) && arena->done < arena->commands.count) {
        recs_command *command = (void *)((unsigned char *)arena->commands.items + arena->done);
        arena->done += recs_command_bytes(command->size);
        recs_command_drop_values(arena->world, command);
    }
}
