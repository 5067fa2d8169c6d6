#include "storage/edges.h"

#include "storage/tables.h"
#include <string.h>

static void release_direct_edges(recs_world *world, const recs_table *table) {
    recs_release(world, table->direct_edges, table->direct_edge_count * sizeof(uint32_t),
                 RECS_WORD_ALIGNMENT);
}

static recs_status reserve_direct_edge(recs_world *world, recs_table *table, uint32_t route) {
    if (route < table->direct_edge_count) return RECS_OK;
    size_t count = recs_round_up(route + 1, 8);
    uint32_t *edges = recs_allocate(world, count * sizeof *edges, RECS_WORD_ALIGNMENT);
    if (!edges) return RECS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        edges[i] = i < table->direct_edge_count ? table->direct_edges[i] : 0;
    }
    release_direct_edges(world, table);
    table->direct_edges = edges;
    table->direct_edge_count = (uint8_t)count;
    return RECS_OK;
}

static recs_status find_neighbour(recs_world *world, const recs_table *from, recs_key key,
                                  recs_table **to) {
    RECS_TRY(recs_keys_start(world, from->key_count + 1));
    for (uint32_t i = 0; i < from->key_count; i++) {
        if (from->keys[i] != key) recs_keys_push(world, from->keys[i]);
    }
    if (world->keys.count == from->key_count) recs_keys_push(world, key);
    return recs_tables_find(world, to);
}

static RECS_NOINLINE recs_status make_edge(recs_world *world, recs_table *from, recs_key key,
                                           uint32_t route, recs_table **to) {
    RECS_TRY(find_neighbour(world, from, key, to));
    if (recs_route_is_direct(route)) {
        RECS_TRY(reserve_direct_edge(world, from, route));
        RECS_TRY(reserve_direct_edge(world, *to, route));
        from->direct_edges[route] = recs_table_index(*to);
        (*to)->direct_edges[route] = recs_table_index(from);
    } else {
        RECS_TRY(recs_map_reserve(world, &from->edges, 1));
        RECS_TRY(recs_map_reserve(world, &(*to)->edges, 1));
        recs_map_insert(&from->edges, key)->pointer = *to;
        recs_map_insert(&(*to)->edges, key)->pointer = from;
    }
    return RECS_OK;
}

recs_status recs_edges_follow(recs_world *world, recs_table *from, recs_key key,
                              const recs_type *type, recs_table **to) {
    uint32_t route = recs_route_of(type->id);
    *to = recs_route_is_direct(route) ? recs_edges_direct(world, from, route)
                                      : recs_map_pointer(&from->edges, key);
    return *to ? RECS_OK : make_edge(world, from, key, route, to);
}

void recs_edges_detach(recs_world *world, const recs_table *table) {
    for (uint32_t route = 0; route < table->direct_edge_count; route++) {
        recs_table *neighbour = recs_edges_direct(world, table, route);
        if (neighbour) neighbour->direct_edges[route] = 0;
    }
    for (uint32_t i = 0; i < table->edges.capacity; i++) {
        const recs_map_entry *edge = &table->edges.entries[i];
        if (edge->key != 0) recs_map_remove(&((recs_table *)edge->pointer)->edges, edge->key);
    }
}

void recs_edges_release(recs_world *world, recs_table *table) {
    release_direct_edges(world, table);
    table->direct_edges = NULL;
    table->direct_edge_count = 0;
    recs_map_release(world, &table->edges);
}
