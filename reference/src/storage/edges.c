#include "storage/edges.h"

#include "storage/tables.h"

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
                                           uint64_t name, recs_table **to) {
    RECS_TRY(find_neighbour(world, from, key, to));
    recs_table *with = (*to)->key_count > from->key_count ? *to : from;
    recs_table *without = with == from ? *to : from;
    RECS_TRY(recs_map_reserve(world, &with->edges, 1));
    RECS_TRY(recs_map_reserve(world, &without->edges, 1));
    uint64_t lane = (uint64_t)recs_table_link(with, key)->lane << 32;
    recs_map_insert(&with->edges, name)->number = lane | recs_table_index(without);
    recs_map_insert(&without->edges, name)->number = lane | recs_table_index(with) | RECS_EDGE_ADDS;
    return RECS_OK;
}

recs_status recs_edges_follow(recs_world *world, recs_table *from, recs_key key,
                              const recs_type *type, recs_table **to) {
    uint64_t name = recs_route_for(world, type->id) ? recs_route_of(type->id) : key;
    const recs_map_entry *known = recs_map_find(&from->edges, name);
    if (!known) return make_edge(world, from, key, name, to);
    *to = recs_edge_end(world, known);
    return RECS_OK;
}

void recs_edges_detach(recs_world *world, const recs_table *table) {
    for (uint32_t i = 0; i < table->edges.capacity; i++) {
        const recs_map_entry *edge = &table->edges.entries[i];
        if (edge->key != 0) recs_map_remove(&recs_edge_end(world, edge)->edges, edge->key);
    }
}
