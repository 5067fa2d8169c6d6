/* Edges: from a table to the one with one id more, or one fewer. Both tables always know an edge,
 * so a table that goes can take its edges with it. */
#ifndef RECS_EDGES_H
#define RECS_EDGES_H

#include "storage/poison.h"
#include "storage/slots.h"
#include "storage/table.h"
#include <string.h>

/* In a table's `edges`, a table component is known by its route, which no later one will have, and
 * any other id by its key. The word has the other table's index, and the id's lane in whichever of
 * the two has it. */
#define RECS_EDGE_ADDS (UINT64_C(1) << 31)

static inline recs_table *recs_edge_end(const recs_world *world, const recs_map_entry *edge) {
    return world->core.tables[edge->number & RECS_DETAIL_TABLE_BITS];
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
    const recs_route *route = recs_route_for(world, id);
    if (!route || (!adds && route->type->disabled.count != 0)) return false;
    recs_recent_edge *recent = &route->type->recent_edges[adds];
    if (recent->from != from || recent->layout != world->core.layout) {
        if (route->type->checked) return false;
        const recs_map_entry *known = recs_map_find(&from->edges, recs_route_of(id));
        if (!known || ((known->number & RECS_EDGE_ADDS) != 0) != adds) return false;
        *recent = (recs_recent_edge){from, recs_edge_end(world, known),
                                     (size_t)(known->number >> 32), world->core.layout};
    }
    recs_table *to = recent->to;
    if (to->count == to->block.rows) return false;
    size_t lane = recent->lane;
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

/* The table with this pair toggled, if an entity can move there with no further check. The bound
 * is `unnoticed_slots`, or core.change_slots for a pair that is known not to be noticed. */
RECS_INLINE recs_table *recs_edges_known_pair(const recs_world *world, const size_t *bound,
                                              const recs_table *from, recs_id pair) {
    const recs_core *core = &world->core;
    recs_record part;
    /* No edge has the key of a free slot, so matching generations are enough. */
    if (pair.target == 0 || !recs_core_find(core, *bound, recs_id_entity(pair), &part) ||
        !recs_core_find(core, *bound, recs_pair_target(pair), &part)) {
        return NULL;
    }
    const recs_map_entry *known = recs_map_find(&from->edges, recs_key_of(pair));
    recs_table *to = known ? recs_edge_end(world, known) : NULL;
    return to && to->count < to->block.rows ? to : NULL;
}

/* The table with this key added if `from` lacks it, or else removed. */
recs_status recs_edges_follow(recs_world *world, recs_table *from, recs_key key,
                              const recs_type *type, recs_table **to);

/* Makes the table's neighbours forget it. */
void recs_edges_detach(recs_world *world, const recs_table *table);

#endif
