/* Edges: from a table to the one with one id more, or one fewer. Both tables always know an edge,
 * so a table that goes can take its edges with it. */
#ifndef RECS_EDGES_H
#define RECS_EDGES_H

#include "storage/poison.h"
#include "storage/slots.h"
#include "storage/table.h"
#include <string.h>

/* The table with this route's id toggled, if that edge was followed before. */
static inline recs_table *recs_edges_direct(const recs_world *world, const recs_table *table,
                                            uint32_t route) {
    if (route >= table->direct_edge_count || table->direct_edges[route] == 0) return NULL;
    return world->core.tables[table->direct_edges[route]];
}

/* A step that adds or removes one id. The lanes are as recs_rows_step takes them. */
typedef struct recs_edge {
    recs_table *from;
    recs_table *to;
    size_t gained;
    size_t lost;
} recs_edge;

/* Finds the edge for a component, if an entity can take it with no further check. */
RECS_INLINE bool recs_edges_known(const recs_world *world, recs_table *from, recs_id id, bool adds,
                                  recs_edge *edge) {
    recs_table *to = recs_edges_direct(world, from, recs_route_of(id));
    if (!to || to->count == to->block.rows) return false;
    int entry = (int)(adds ? to : from)->direct[recs_route_of(id)];
    if (entry <= 0 && entry != RECS_DETAIL_TAG) return false;
    size_t lane = entry > 0 ? (size_t)entry : 0;
    *edge = (recs_edge){from, to, adds ? lane : 0, adds ? 0 : lane};
    return true;
}

RECS_INLINE bool recs_edge_takes(const recs_edge *edge, size_t size) {
    return edge->gained != 0 && recs_table_lanes(edge->to)[edge->gained].size == size;
}

/* Where the gained value of the next entity goes. */
RECS_INLINE unsigned char *recs_edge_value(const recs_edge *edge) {
    recs_unpoison_rows(edge->to, 1);
    return recs_table_value(edge->to, edge->gained, edge->to->count);
}

RECS_INLINE void recs_edge_zero(const recs_edge *edge) {
    if (edge->gained == 0) return;
    memset(recs_edge_value(edge), 0, recs_table_lanes(edge->to)[edge->gained].size);
}

/* The table with this pair toggled, if an entity can move there with no further check. */
RECS_INLINE recs_table *recs_edges_known_pair(const recs_world *world, const recs_table *from,
                                              recs_id pair) {
    const recs_core *core = &world->core;
    recs_record part;
    /* No edge has the key of a free slot, so matching generations are enough. */
    if (pair.target == 0 ||
        !recs_core_find(core, world->unnoticed_slots, recs_id_entity(pair), &part) ||
        !recs_core_find(core, world->unnoticed_slots, recs_pair_target(pair), &part)) {
        return NULL;
    }
    recs_table *to = recs_map_pointer(&from->edges, recs_key_of(pair));
    return to && to->count < to->block.rows ? to : NULL;
}

/* The table with this key added if `from` lacks it, or else removed. */
recs_status recs_edges_follow(recs_world *world, recs_table *from, recs_key key,
                              const recs_type *type, recs_table **to);

/* Makes the table's neighbours forget it. */
void recs_edges_detach(recs_world *world, const recs_table *table);

void recs_edges_release(recs_world *world, recs_table *table);

#endif
