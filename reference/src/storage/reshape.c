#include "storage/reshape.h"

#include "query/cache.h"
#include "storage/edges.h"
#include "storage/rows.h"
#include "storage/sweep.h"
#include "storage/tables.h"
#include "storage/types.h"

#define MOST_ROWS 2U
#define TRACES ((size_t)1024)

static uint16_t *trace_for(const recs_world *world, uint64_t hash) {
    return (uint16_t *)world->reshaped.items + hash % TRACES;
}

static uint16_t trace_of(uint64_t hash) {
    return (uint16_t)(hash >> 48);
}

/* Shapes that come round again are quicker with a table each, and edges between them. */
static bool is_new(const recs_world *world, uint64_t hash) {
    return !recs_tables_with_hash(world, hash) &&
           !(world->reshaped.items && *trace_for(world, hash) == trace_of(hash));
}

static recs_status reserve_traces(recs_world *world) {
    if (world->reshaped.items) return RECS_OK;
    RECS_TRY(recs_array_reserve(world, &world->reshaped, TRACES, sizeof(uint16_t)));
    memset(world->reshaped.items, 0, world->reshaped.bytes);
    return RECS_OK;
}

static recs_status make_successor(recs_world *world, const recs_table *table, recs_key key,
                                  bool adds, recs_table **successor) {
    RECS_TRY(recs_keys_start(world, table->key_count + 1));
    uint32_t i = 0;
    for (; i < table->key_count && table->keys[i] < key; i++) recs_keys_push(world, table->keys[i]);
    if (adds) recs_keys_push(world, key);
    for (i += !adds; i < table->key_count; i++) recs_keys_push(world, table->keys[i]);
    *successor = recs_table_new(world, world->keys.items, world->keys.count);
    if (!*successor) return RECS_NO_MEMORY;
    (*successor)->place = table->place;
    return RECS_OK;
}

static recs_status prepare(recs_world *world, recs_table *table, recs_table *successor,
                           recs_key key) {
    RECS_TRY(reserve_traces(world));
    RECS_TRY(recs_map_reserve(world, &world->tables_by_hash, 1));
    RECS_TRY(recs_queries_prepare_reshape(world, table, key));
    RECS_TRY(recs_rows_reserve_successor(world, table, successor));
    recs_link *gained = recs_table_link(successor, key);
    if (!gained) return RECS_OK;
    RECS_TRY(recs_route_reserve(world, gained));
    return recs_ids_link(world, key, gained);
}

static void hand_over(recs_world *world, recs_table *table, recs_table *successor, recs_key key) {
    for (recs_link *link = table->links; link != table->links + table->link_count; link++) {
        recs_link *kept = recs_table_link(successor, link->record->key);
        if (kept) {
            recs_ids_relink(link, kept);
        } else {
            recs_route_leave(world, link);
        }
    }
    if (successor->key_count > table->key_count)
        recs_route_join(world, recs_table_link(successor, key));
    successor->listings = table->listings;
    successor->listing_count = table->listing_count;
    successor->listing_room = table->listing_room;
    recs_edges_detach(world, table);
    recs_map_release(world, &table->edges);
    world->core.tables[recs_table_index(table)] = successor;
    world->core.layout++;
    if (successor->lane_count != table->lane_count) {
        recs_routes_update(world, successor);
        recs_queries_update_table(successor);
    }
    recs_queries_follow_reshape(world, successor, key);
}

static recs_status reshape(recs_world *world, recs_table *table, const recs_value *changed,
                           bool adds, uint64_t hash) {
    const recs_key key = recs_key_of(changed->id);
    recs_table *successor;
    RECS_TRY(make_successor(world, table, key, adds, &successor));
    recs_status status = prepare(world, table, successor, key);
    if (status != RECS_OK) {
        recs_rows_release(world, successor);
        recs_table_free(world, successor);
        return status;
    }
    recs_rows_succeed(table, successor);
    if (successor->lane_count > table->lane_count) {
        uint32_t lane = recs_table_link(successor, key)->lane;
        recs_store(recs_table_value(successor, lane, 0), changed->data,
                   recs_table_lanes(successor)[lane].size);
    }
    *trace_for(world, table->hash) = trace_of(table->hash);
    recs_tables_unfile(world, table);
    recs_tables_file(world, successor, hash);
    hand_over(world, table, successor, key);
    recs_rows_release(world, table);
    recs_table_free(world, table);
    return RECS_OK;
}

static bool may_change(const recs_table *table) {
    return table->count == 1 && table->key_count > 1 && table->block.rows <= MOST_ROWS &&
           !table->archetypes;
}

static bool is_plain(const recs_route *route, const recs_value *changed, bool adds) {
    return !route->type->checked && (adds || route->type->disabled.count == 0) &&
           (!changed->data || (changed->size == route->size && route->size != 0));
}

bool recs_reshape(recs_world *world, recs_entity entity, const recs_value *changed, bool adds,
                  recs_status *status) {
    recs_location at;
    if (!recs_locate_movable(world, entity, &at) || !may_change(at.table) ||
        world->noticing.is_on || recs_table_count(world) <= RECS_SPARE_TABLES)
        return false;
    const recs_route *route = recs_route_for(world, changed->id);
    if (!route || !recs_id_lives(world, changed->id) || !is_plain(route, changed, adds) ||
        recs_route_reaches(route, at.table) == adds)
        return false;
    const uint64_t part = recs_key_hash(recs_key_of(changed->id));
    const uint64_t hash = adds ? at.table->hash + part : at.table->hash - part;
    if (!is_new(world, hash)) return false;
    *status = reshape(world, at.table, changed, adds, hash);
    return true;
}
