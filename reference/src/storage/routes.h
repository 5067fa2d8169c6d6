/* Routes: for each table component, its column in every table, so that an inline read goes from a
 * record to the value without visiting the table. */
#ifndef RECS_ROUTES_H
#define RECS_ROUTES_H

#include "state.h"

static inline bool recs_route_is_direct(uint32_t route) {
    return route - 1 < RECS_DETAIL_DIRECT_ROUTES - 1;
}

/* Needed before a table first has rows. */
recs_status recs_routes_reserve(recs_world *world, const recs_table *table);

/* What the route must hold for the table. */
uintptr_t recs_route_origin(const recs_world *world, uint32_t number, const recs_table *table);

/* Points the routes at the table's lanes, or at nothing if it has no block. */
void recs_routes_update(recs_world *world, const recs_table *table);

/* Forgets one route's columns, or those of all. */
void recs_route_release(recs_world *world, uint32_t number);
void recs_routes_release(recs_world *world);

#endif
