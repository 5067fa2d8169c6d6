/* Routes: for each table component, its column in the tables that hold it, so that an inline read
 * goes from a record to the value without visiting the table. */
#ifndef RECS_ROUTES_H
#define RECS_ROUTES_H

#include "storage/types.h"

static inline recs_route *recs_route_at(const recs_world *world, uint32_t number) {
    return (recs_route *)world->routes.items + number;
}

/* Null unless the id is, or was, that of a table component with a route. */
static inline const recs_route *recs_route_for(const recs_world *world, recs_id id) {
    uint32_t number = recs_route_of(id);
    return number != 0 && number < world->routes.count ? recs_route_at(world, number) : NULL;
}

/* The type of a relation's pairs, found without the latch. Null if the call needs the checked path.
 * The entity's generation matches, but it may be dead, and so may the relation. */
static inline const recs_type *recs_pairs_by_route(const recs_world *world, recs_entity entity,
                                                   recs_id relation) {
    recs_record record;
    if (!recs_core_find(&world->core, world->core.read_slots, entity, &record)) return NULL;
    const recs_route *route = recs_route_for(world, relation);
    if (!route || relation.target != route->type->id.target) return NULL;
    return &recs_component_with(route->type)->paired;
}

/* The long way, for a component that lives. */
bool recs_route_is_held_in(const recs_route *route, const recs_table *table);

static inline bool recs_route_stops_at(const recs_route *route, const recs_table *table) {
    uint32_t index = (uint32_t)recs_record_table(table->place);
    return (recs_route_home(route, index)->for_reads & RECS_DETAIL_TABLE_BITS) == index;
}

/* The route must stop at the table. */
static inline unsigned char *recs_route_column(const recs_route *route, const recs_table *table) {
    uintptr_t origin = recs_route_home(route, (uint32_t)recs_record_table(table->place))->origin;
    return (unsigned char *)(origin + recs_route_offset(route, &table->place));
}

/* Whether the table holds the route's component. */
static inline bool recs_route_reaches(const recs_route *route, const recs_table *table) {
    return recs_route_stops_at(route, table) ||
           (route->omitted != 0 && recs_route_is_held_in(route, table));
}

void recs_routes_init(recs_world *world);
void recs_routes_free(recs_world *world);

/* The first makes sure that the second cannot fail. That returns the route, or 0 if none is left.
 */
recs_status recs_routes_make_room(recs_world *world);
uint32_t recs_route_register(recs_world *world, recs_type *type);

/* For a new table that has its index: reserve before it joins the id index, and join after. */
recs_status recs_routes_reserve(recs_world *world, const recs_table *table);
void recs_routes_join(recs_world *world, const recs_table *table);
void recs_routes_leave(recs_world *world, const recs_table *table);

/* The same for one of its ids, which has a route. */
recs_status recs_route_reserve(recs_world *world, const struct recs_link *link);
void recs_route_join(recs_world *world, const struct recs_link *link);
void recs_route_leave(recs_world *world, const struct recs_link *link);

/* Points the routes at the table's lanes. One that omits the table takes it, if it now can. */
void recs_routes_update(recs_world *world, const recs_table *table);

/* Follows a change to the type's `checked` or `switched`. */
void recs_route_refresh(recs_world *world, const recs_type *type);

/* Gives omitted tables the homes that others have left. */
void recs_routes_settle_omitted(recs_world *world);

/* What a route must hold for one of its tables. */
recs_route_stop recs_route_stop_for(const recs_route *route, const recs_table *table,
                                    uint32_t lane);

/* Frees the stops of the routes that have no table. */
void recs_routes_shrink(recs_world *world);

#endif
