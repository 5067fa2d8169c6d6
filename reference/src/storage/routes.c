#include "storage/routes.h"

#include "storage/table.h"

/* A route grows to part two tables only while it has no more stops than this. */
#define STOPS_A_TABLE 8U
#define FEW_STOPS 256U

#define VACANT UINT32_MAX

_Static_assert(RECS_MAX_TABLES <= RECS_DETAIL_TABLE_BITS, "no table may look like a vacant stop");

static const recs_route_stop vacant = {0, VACANT, VACANT};

/* Loops over a table's links that have a route. */
/* NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of a variable */
#define EACH_ROUTED(link, table)                                                                   \
    for (const recs_link *link = (table)->links; link != (table)->links + (table)->key_count;      \
         link++)                                                                                   \
        if (link->route != 0)
/* NOLINTEND(bugprone-macro-parentheses) */

void recs_routes_init(recs_world *world) {
    world->no_stop = vacant;
    world->no_route = (recs_route){.stops = &world->no_stop};
    recs_world_publish_routes(world);
}

static void release_stops(recs_world *world, recs_route *route) {
    if (route->stops != &world->no_stop) {
        recs_release(world, route->stops, (route->mask + (size_t)1) * sizeof *route->stops,
                     RECS_WORD_ALIGNMENT);
    }
    route->stops = &world->no_stop;
    route->mask = 0;
    world->core.layout++;
}

void recs_routes_free(recs_world *world) {
    for (uint32_t i = 0; i < world->routes.count; i++)
        release_stops(world, recs_route_at(world, i));
    recs_array_release(world, &world->routes);
    recs_world_publish_routes(world);
}

void recs_routes_shrink(recs_world *world) {
    for (uint32_t i = 0; i < world->routes.count; i++) {
        if (recs_route_at(world, i)->table_count == 0)
            release_stops(world, recs_route_at(world, i));
    }
}

recs_status recs_routes_make_room(recs_world *world) {
    recs_array *routes = &world->routes;
    size_t bytes = routes->bytes;
    if (routes->count == RECS_DETAIL_TABLE_ROUTES) return RECS_OK;
    RECS_TRY(recs_array_reserve(world, routes, 1, sizeof(recs_route)));
    if (routes->bytes == bytes) return RECS_OK;
    for (size_t i = routes->count; i < routes->bytes / sizeof(recs_route); i++) {
        *recs_route_at(world, (uint32_t)i) = world->no_route;
    }
    if (routes->count == 0) routes->count = 1;
    if (!world->shared) recs_world_publish_routes(world);
    return RECS_OK;
}

uint32_t recs_route_register(recs_world *world, recs_type *type) {
    if (world->routes.count == RECS_DETAIL_TABLE_ROUTES) return 0;
    uint32_t number = (uint32_t)world->routes.count++;
    recs_route_at(world, number)->size = type->size;
    recs_route_at(world, number)->type = type;
    return number;
}

bool recs_route_is_held_in(const recs_route *route, const recs_table *table) {
    return recs_table_link(table, recs_key_of(route->type->id)) != NULL;
}

recs_route_stop recs_route_stop_for(const recs_route *route, const recs_table *table,
                                    uint32_t lane) {
    const recs_type *type = route->type;
    uintptr_t column = lane != 0 ? (uintptr_t)recs_table_lanes(table)[lane].data : 0;
    uint32_t for_reads = recs_table_index(table) | (type->switched ? RECS_DETAIL_SWITCHED : 0) |
                         (column == 0 ? RECS_DETAIL_CHECKED : 0);
    return (recs_route_stop){column - recs_route_offset(route, &table->place), for_reads,
                             for_reads | (type->checked ? RECS_DETAIL_CHECKED : 0)};
}

static recs_route_stop *home_of(const recs_route *route, const recs_table *table) {
    return (recs_route_stop *)recs_route_home(route, recs_table_index(table));
}

static void settle(recs_route *route, const recs_link *link) {
    recs_route_stop *home = home_of(route, link->table);
    if (home->for_reads == VACANT) {
        route->omitted--;
    } else if (!recs_route_stops_at(route, link->table)) {
        return;
    }
    *home = recs_route_stop_for(route, link->table, link->lane);
}

static void settle_all(const recs_world *world, recs_route *route) {
    if (route->table_count == 0) return;
    for (const recs_link *link = recs_ids_tables(world, recs_key_of(route->type->id)); link;
         link = link->next) {
        settle(route, link);
    }
}

/* As many as give the table a home of its own, if that is not too many. */
static size_t stops_wanted(const recs_world *world, const recs_route *route,
                           const recs_table *table) {
    if (route->stops == &world->no_stop) return 2;
    size_t now = route->mask + (size_t)1, tables = route->table_count + (size_t)1;
    uint32_t tenant = home_of(route, table)->for_reads;
    if (tenant == VACANT) return now;
    size_t parting = (size_t)2 << recs_lowest_bit(tenant ^ recs_table_index(table));
    if (parting <= FEW_STOPS || parting <= STOPS_A_TABLE * tables) return parting;
    return now < 2 * tables ? 2 * now : now;
}

static recs_status resize(recs_world *world, recs_route *route, size_t count) {
    recs_route_stop *stops = recs_allocate(world, count * sizeof *stops, RECS_WORD_ALIGNMENT);
    if (!stops) return RECS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) stops[i] = vacant;
    release_stops(world, route);
    route->stops = stops;
    route->mask = (uint32_t)count - 1;
    route->omitted = route->table_count;
    settle_all(world, route);
    return RECS_OK;
}

recs_status recs_route_reserve(recs_world *world, const recs_link *link) {
    recs_route *route = recs_route_at(world, link->route);
    size_t wanted = stops_wanted(world, route, link->table);
    return wanted != route->mask + (size_t)1 ? resize(world, route, wanted) : RECS_OK;
}

void recs_route_join(recs_world *world, const recs_link *link) {
    recs_route *route = recs_route_at(world, link->route);
    route->table_count++;
    route->omitted++;
    settle(route, link);
}

void recs_route_leave(recs_world *world, const recs_link *link) {
    recs_route *route = recs_route_at(world, link->route);
    route->table_count--;
    if (recs_route_stops_at(route, link->table)) {
        *home_of(route, link->table) = vacant;
    } else {
        route->omitted--;
    }
}

recs_status recs_routes_reserve(recs_world *world, const recs_table *table) {
    EACH_ROUTED(link, table) RECS_TRY(recs_route_reserve(world, link));
    return RECS_OK;
}

void recs_routes_join(recs_world *world, const recs_table *table) {
    EACH_ROUTED(link, table) recs_route_join(world, link);
}

void recs_routes_leave(recs_world *world, const recs_table *table) {
    EACH_ROUTED(link, table) recs_route_leave(world, link);
}

void recs_routes_update(recs_world *world, const recs_table *table) {
    EACH_ROUTED(link, table) settle(recs_route_at(world, link->route), link);
}

void recs_route_refresh(recs_world *world, const recs_type *type) {
    if (!recs_route_for(world, type->id)) return;
    settle_all(world, recs_route_at(world, recs_route_of(type->id)));
}

void recs_routes_settle_omitted(recs_world *world) {
    for (uint32_t i = 0; i < world->routes.count; i++) {
        recs_route *route = recs_route_at(world, i);
        /* Worth it only where more are omitted than chance accounts for. */
        if (route->omitted > route->table_count / STOPS_A_TABLE) settle_all(world, route);
    }
}
