#include "storage/routes.h"

#include "storage/table.h"

#define LEAST_TABLES 8U

static recs_status cover(recs_world *world, uint32_t number, uint32_t table_index) {
    recs_route *route = &world->core.routes[number];
    if (table_index < route->table_count) return RECS_OK;
    uint32_t count = LEAST_TABLES;
    while (count <= table_index) count *= 2;
    uintptr_t *origins = recs_allocate(world, count * sizeof *origins, RECS_WORD_ALIGNMENT);
    if (!origins) return RECS_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        origins[i] = i < route->table_count ? route->origins[i] : 0;
    }
    recs_route_release(world, number);
    route->origins = origins;
    route->table_count = count;
    return RECS_OK;
}

recs_status recs_routes_reserve(recs_world *world, const recs_table *table) {
    for (uint32_t route = 1; route <= world->direct_route_count; route++) {
        if (table->direct[route] > 0) RECS_TRY(cover(world, route, recs_table_index(table)));
    }
    return RECS_OK;
}

uintptr_t recs_route_origin(const recs_world *world, uint32_t number, const recs_table *table) {
    if (table->direct[number] <= 0 || table->block.rows == 0) return 0;
    uintptr_t column = (uintptr_t)recs_table_lanes(table)[table->direct[number]].data;
    return column - recs_route_offset(&world->core.routes[number], &table->place);
}

void recs_routes_update(recs_world *world, const recs_table *table) {
    uint32_t index = recs_table_index(table);
    for (uint32_t number = 1; number <= world->direct_route_count; number++) {
        const recs_route *route = &world->core.routes[number];
        if (table->direct[number] <= 0 || index >= route->table_count) continue;
        route->origins[index] = recs_route_origin(world, number, table);
    }
}

void recs_route_release(recs_world *world, uint32_t number) {
    recs_route *route = &world->core.routes[number];
    recs_release(world, route->origins, route->table_count * sizeof *route->origins,
                 RECS_WORD_ALIGNMENT);
    route->origins = NULL;
    route->table_count = 0;
}

void recs_routes_release(recs_world *world) {
    for (uint32_t route = 1; route <= world->direct_route_count; route++) {
        recs_route_release(world, route);
    }
}
