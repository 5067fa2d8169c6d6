/* A system tends to record the same change for one entity after another. Such a stretch of commands
 * is run in one loop, which decodes the first and looks an edge up only when the table differs. */
#include "commands/buffers.h"

#include "storage/edges.h"
#include "storage/rows.h"
#include <recs/access.h>

static bool is_alike(const recs_command *command, const recs_command *first) {
    return command->kind == first->kind && command->size == first->size &&
           command->id.head == first->id.head;
}

static bool overwrite(const recs_core *core, const recs_command *set) {
    const recs_finder finder = recs_finder_of(core, core->change_slots, set->id);
    unsigned char *stored;
    if (!recs_finder_value(&finder, set->entity, true, &stored) || finder.route.size != set->size)
        return false;
    recs_copy(stored, (const void *)(set + 1), set->size);
    return true;
}

RECS_INLINE size_t run_stretch(recs_world *world, const recs_command *first, size_t bytes,
                               recs_command_kind kind) {
    recs_core *core = &world->core;
    const recs_command model = *first;
    const size_t stride = recs_command_bytes(model.size);
    const unsigned char *start = (const unsigned char *)first, *next = start;
    recs_edge edge = {0};
    for (; next != start + bytes; next += stride) {
        const recs_command *command = (const recs_command *)(const void *)next;
        recs_location at;
        if (!is_alike(command, &model) || !recs_locate_movable(world, command->entity, &at)) break;
        if (!edge.from || at.table != edge.from) {
            if (kind == RECS_DETAIL_DO_SET && overwrite(core, command)) continue;
            bool adds = kind != RECS_DETAIL_DO_REMOVE;
            if (!recs_edges_known(world, at.table, model.id, adds, &edge)) break;
            if (kind == RECS_DETAIL_DO_SET && !recs_edge_takes(&edge, model.size)) break;
        } else if (edge.to->count == edge.to->block.rows) {
            break;
        }
        if (kind == RECS_DETAIL_DO_SET) {
            recs_copy(recs_edge_value(&edge), next + sizeof *command, model.size);
        } else if (kind == RECS_DETAIL_DO_ADD) {
            recs_edge_zero(&edge);
        }
        recs_rows_step(core, &at, edge.to, edge.gained, edge.lost);
    }
    return (size_t)(next - start) / stride;
}

size_t recs_replay_alike(recs_world *world, const recs_command *first, size_t bytes) {
    switch (first->kind) {
    case RECS_DETAIL_DO_SET: return run_stretch(world, first, bytes, RECS_DETAIL_DO_SET);
    case RECS_DETAIL_DO_ADD: return run_stretch(world, first, bytes, RECS_DETAIL_DO_ADD);
    case RECS_DETAIL_DO_REMOVE: return run_stretch(world, first, bytes, RECS_DETAIL_DO_REMOVE);
    default: return 0;
    }
}
