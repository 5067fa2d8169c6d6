#include "storage/pair_pool.h"
#include "storage/pool.h"
#include "storage/rows.h"
#include "storage/slot_set.h"
#include "storage/sweep.h"
#include "storage/tables.h"
#include "transactions/latch.h"

/* These need no memory, and so come first. */
static void free_what_is_empty(recs_world *world) {
    for (size_t i = world->tables.count; --i > RECS_DETAIL_ROOT_TABLE;) {
        recs_table *table = world->core.tables[i];
        if (recs_table_index(table) == i && table->count == 0) recs_tables_delete(world, table);
    }
    recs_sweep_schedule(world);
    recs_routes_shrink(world);
    recs_tables_release_scratch(world);
    RECS_EACH_PAIR_POOL(pool, world) {
        recs_lineage_release(world, &pool->lineage);
        if (pool->count == 0) recs_pair_pool_clear(world, pool, true);
    }
}

static recs_status shrink_type(recs_world *world, recs_type *type) {
    if (type->switched && type->disabled.count == 0) {
        recs_slot_set_release(world, &type->disabled);
        type->switched = false;
        recs_route_refresh(world, type);
    }
    return type->pool ? recs_pool_shrink(world, type->pool) : RECS_OK;
}

static recs_status shrink(recs_world *world) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (world->tx_count != 0) return RECS_BUSY;
    free_what_is_empty(world);
    RECS_TRY(recs_slots_shrink(world));
    for (uint32_t i = 0; i < world->core.pool_count; i++) {
        recs_pool_update_bound(world, world->core.pools[i]);
    }
    for (size_t i = RECS_DETAIL_ROOT_TABLE; i < world->tables.count; i++) {
        recs_table *table = world->core.tables[i];
        if (recs_table_index(table) != i) continue;
        RECS_TRY(recs_rows_shrink(world, table));
        RECS_TRY(recs_map_shrink(world, &table->edges, 0));
    }
    for (size_t i = 0; i < world->components.count; i++) {
        RECS_TRY(shrink_type(world, &recs_component_at(world, i)->plain));
    }
    RECS_TRY(recs_map_shrink(world, &world->tables_by_hash, 0));
    return recs_map_shrink(world, &world->ids, world->settings.initial_buckets);
}

recs_status recs_shrink(recs_world *world) {
    recs_write_begin(world);
    return recs_write_end(world, shrink(world));
}
