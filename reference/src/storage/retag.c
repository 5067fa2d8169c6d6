#include "storage/retag.h"

#include "query/cache.h"
#include "storage/edges.h"
#include "storage/sweep.h"
#include "storage/tables.h"
#include "storage/types.h"

#define MOST_ROWS 2U
#define TRACES ((size_t)1024)

static uint16_t *trace_for(const recs_world *world, uint64_t hash) {
    return (uint16_t *)world->retagged.items + hash % TRACES;
}

static uint16_t trace_of(uint64_t hash) {
    return (uint16_t)(hash >> 48);
}

/* Tags that come round again are quicker with a table each, and edges between them. */
static bool is_new(const recs_world *world, uint64_t hash) {
    return !recs_tables_with_hash(world, hash) &&
           !(world->retagged.items && *trace_for(world, hash) == trace_of(hash));
}

static recs_status reserve_traces(recs_world *world) {
    if (world->retagged.items) return RECS_OK;
    RECS_TRY(recs_array_reserve(world, &world->retagged, TRACES, sizeof(uint16_t)));
    memset(world->retagged.items, 0, world->retagged.bytes);
    return RECS_OK;
}

static recs_status make_successor(recs_world *world, const recs_table *table, recs_key tag,
                                  bool adds, recs_table **successor) {
    RECS_TRY(recs_keys_start(world, table->key_count + 1));
    uint32_t i = 0;
    for (; i < table->key_count && table->keys[i] < tag; i++) recs_keys_push(world, table->keys[i]);
    if (adds) recs_keys_push(world, tag);
    for (i += !adds; i < table->key_count; i++) recs_keys_push(world, table->keys[i]);
    *successor = recs_table_new(world, world->keys.items, world->keys.count);
    if (!*successor) return RECS_NO_MEMORY;
    (*successor)->place = table->place;
    return RECS_OK;
}

static recs_status prepare(recs_world *world, recs_table *table, recs_table *successor,
                           recs_key tag) {
    RECS_TRY(reserve_traces(world));
    RECS_TRY(recs_map_reserve(world, &world->tables_by_hash, 1));
    RECS_TRY(recs_queries_prepare_retag(world, table, tag));
    recs_link *gained = recs_table_link(successor, tag);
    if (!gained) return RECS_OK;
    RECS_TRY(recs_route_reserve(world, gained));
    return recs_ids_link(world, tag, gained);
}

static void hand_over(recs_world *world, recs_table *table, recs_table *successor, recs_key tag) {
    for (recs_link *link = table->links; link != table->links + table->link_count; link++) {
        recs_link *kept = recs_table_link(successor, link->record->key);
        if (kept) {
            recs_ids_relink(link, kept);
        } else {
            recs_route_leave(world, link);
        }
    }
    if (successor->key_count > table->key_count)
        recs_route_join(world, recs_table_link(successor, tag));
    memcpy(recs_table_lanes(successor), recs_table_lanes(table),
           table->lane_count * sizeof(recs_lane));
    successor->count = table->count;
    successor->block = table->block;
    successor->listings = table->listings;
    successor->listing_count = table->listing_count;
    successor->listing_room = table->listing_room;
    recs_edges_detach(world, table);
    recs_map_release(world, &table->edges);
    world->core.tables[recs_table_index(table)] = successor;
    world->core.layout++;
}

static recs_status retag(recs_world *world, recs_table *table, recs_key tag, bool adds,
                         uint64_t hash) {
    recs_table *successor;
    RECS_TRY(make_successor(world, table, tag, adds, &successor));
    recs_status status = prepare(world, table, successor, tag);
    if (status != RECS_OK) {
        recs_table_free(world, successor);
        return status;
    }
    *trace_for(world, table->hash) = trace_of(table->hash);
    recs_tables_unfile(world, table);
    recs_tables_file(world, successor, hash);
    hand_over(world, table, successor, tag);
    recs_table_free(world, table);
    recs_queries_follow_retag(world, successor, tag);
    return RECS_OK;
}

static bool may_change(const recs_table *table) {
    return table->count == 1 && table->key_count > 1 && table->block.rows <= MOST_ROWS &&
           !table->archetypes;
}

bool recs_retag(recs_world *world, recs_entity entity, recs_id id, bool adds, recs_status *status) {
    recs_location at;
    if (!recs_locate_movable(world, entity, &at) || !may_change(at.table) ||
        world->noticing.is_on || recs_table_count(world) <= RECS_SPARE_TABLES)
        return false;
    const recs_route *route = recs_route_for(world, id);
    if (!route || route->size != 0 || route->type->checked || !recs_id_lives(world, id) ||
        recs_route_reaches(route, at.table) == adds)
        return false;
    const recs_key tag = recs_key_of(id);
    const uint64_t hash = at.table->hash + (adds ? recs_key_hash(tag) : 0 - recs_key_hash(tag));
    if (!is_new(world, hash)) return false;
    *status = retag(world, at.table, tag, adds, hash);
    return true;
}
