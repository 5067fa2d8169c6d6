/* Edges: from a table to the one with one id more, or one fewer. Both tables always know an edge,
 * so a table that goes can take its edges with it. */
#ifndef RECS_EDGES_H
#define RECS_EDGES_H

#include "storage/slots.h"
#include "storage/table.h"

/* The table with this route's id toggled, if that edge was followed before. */
static inline recs_table *recs_edges_direct(const recs_world *world, const recs_table *table,
                                            uint32_t route) {
    if (route >= table->direct_edge_count || table->direct_edges[route] == 0) return NULL;
    return world->core.tables[table->direct_edges[route]];
}

/* The same for a pair, if the entity can move there with no further check. Else null. */
RECS_INLINE recs_table *recs_edges_known_pair(const recs_world *world, recs_entity entity,
                                              recs_id pair, recs_location *at) {
    const recs_core *core = &world->core;
    recs_record record, part;
    /* No edge has the key of a free slot, so matching generations are enough. */
    if (pair.target == 0 || !recs_core_find(core, core->change_slots, entity, &record) ||
        !recs_core_find(core, core->change_slots, recs_id_entity(pair), &part) ||
        !recs_core_find(core, core->change_slots, recs_pair_target(pair), &part)) {
        return NULL;
    }
    *at = (recs_location){entity, core->tables[recs_record_table(record)], recs_record_row(record)};
    recs_table *to = recs_map_pointer(&at->table->edges, recs_key_of(pair));
    return to && to->count < to->block.rows ? to : NULL;
}

/* The table with this key added if `from` lacks it, or else removed. */
recs_status recs_edges_follow(recs_world *world, recs_table *from, recs_key key,
                              const recs_type *type, recs_table **to);

/* Makes the table's neighbours forget it. */
void recs_edges_detach(recs_world *world, const recs_table *table);

void recs_edges_release(recs_world *world, recs_table *table);

#endif
