#include "notices/listener.h"
#include "notices/owners.h"
#include "query/cache.h"
#include "query/iterations.h"
#include "storage/block.h"
#include "storage/growth.h"
#include "storage/tables.h"
#include "storage/types.h"
#include "transactions/tx.h"
#include <recs/memory.h>
#include <stdio.h>
#include <time.h>

/* The address tells live worlds apart, and the clock a world from an earlier one in its place. */
static uint64_t make_stamp(const recs_world *world) {
    uint64_t mixed = recs_hash((uintptr_t)world) + recs_hash((uint64_t)clock() << 1 | 1);
    uint64_t never_zero = 2;
    return ((mixed ^ mixed >> 32) & RECS_DETAIL_STAMP_MASK) | never_zero | RECS_DETAIL_HAS_DATA;
}

static recs_status init(recs_world *world) {
    world->core.stamp = make_stamp(world);
    recs_routes_init(world);
    RECS_TRY(recs_slots_init(world));
    return recs_tables_init(world);
}

recs_status recs_world_create(const recs_world_desc *desc, recs_world **created) {
    *created = NULL;
    recs_world_desc settings;
    RECS_TRY(recs_settings_resolve(desc, &settings));
    recs_allocator allocator =
        settings.allocator.allocate ? settings.allocator : recs_heap_allocator();
    recs_world *world = allocator.allocate(allocator.context, sizeof *world, RECS_WORD_ALIGNMENT);
    if (!world) return RECS_NO_MEMORY;
    *world = (recs_world){.settings = settings,
                          .allocator = allocator,
                          .may_map = !settings.allocator.allocate && !settings.heap_only,
                          .tag_type = {.alignment = 1},
                          .live_mark = RECS_LIVE_MARK,
                          .usage = {sizeof *world, sizeof *world, 1}};
    if (!recs_mutex_init(&world->mutex)) {
        allocator.release(allocator.context, world, sizeof *world, RECS_WORD_ALIGNMENT);
        return RECS_NO_MEMORY;
    }
    recs_status status = init(world);
    if (status == RECS_OK) {
        *created = world;
    } else {
        recs_world_free(world);
    }
    return status;
}

recs_world *recs_world_new(const recs_world_desc *desc) {
    recs_world *world;
    recs_world_create(desc, &world);
    return world;
}

void recs_world_release_if_unused(recs_world *world) {
    if (world->live_mark == RECS_LIVE_MARK || world->command_pool_count != 0) return;
    /* A pool needs them to drop the values in its buffers. */
    for (size_t i = 0; i < world->components.count; i++) {
        recs_component_free(world, recs_component_at(world, i));
    }
    recs_array_release(world, &world->components);
    recs_mutex_destroy(&world->mutex);
    world->allocator.release(world->allocator.context, world, sizeof *world, RECS_WORD_ALIGNMENT);
}

void recs_world_free(recs_world *world) {
    if (!world) return;
    if (world->live_mark != RECS_LIVE_MARK)
        recs_stop("recs_world_free of a world that was already freed");
    if (recs_iteration_site(world)) {
        fprintf(stderr,
                "recs: the loop at %s never ended, and has refused structural changes since: "
                "call recs_rows_end or recs_holders_end when you leave one early\n",
                recs_iteration_site(world));
    }
    recs_array_release(world, &world->iterations.more);
    world->frozen = false;
    recs_world_update_latch(world);
    recs_tx_free_all(world);
    recs_listeners_free(world);
    recs_owners_drop_all(world);
    recs_array_release(world, &world->noticing.journal);
    while (world->queries) recs_query_destroy(world->queries);
    recs_map_release(world, &world->queries_by_key);
    while (world->archetypes) recs_archetype_free(world->archetypes);
    recs_tables_free(world);
    for (size_t i = 0; i < world->components.count; i++) {
        recs_component_clear(world, recs_component_at(world, i), true);
    }
    recs_array_release(world, &world->pools);
    recs_array_release(world, &world->dormant);
    recs_block_release(world, &world->mark_block);
    recs_block_release(world, &world->pair_mark_block);
    recs_block_release(world, &world->record_block);
    world->live_mark = 0;
    recs_world_release_if_unused(world);
}

recs_world_desc recs_world_settings(const recs_world *world) {
    return world->settings;
}

recs_status recs_reserve(recs_world *world, size_t count) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_write_begin(world);
    return recs_write_end(world, recs_slots_reserve(world, count));
}

recs_status recs_freeze(recs_world *world) {
    if (world->shared || world->frozen || world->tx_count != 0) return RECS_BUSY;
    recs_iterations_freeze(world, true);
    return RECS_OK;
}

void recs_thaw(recs_world *world) {
    if (world->frozen) recs_iterations_freeze(world, false);
}

bool recs_is_iterating(const recs_world *world) {
    return recs_world_is_held(world);
}

static size_t retained_bytes(const recs_history *history) {
    if (!history->oldest) return history->bytes;
    return history->bytes + recs_map_bytes(&history->by_entity) +
           recs_map_bytes(&history->by_part) + recs_map_bytes(&history->by_home);
}

recs_stats recs_world_stats(const recs_world *world) {
    recs_lock(world);
    recs_stats stats = {
        .entities = recs_entity_count(world),
        .slots = recs_slots_in_use(world),
        .issued_slots = world->core.fresh_slot,
        .retired_slots = world->retired_count,
        .capacity = world->record_block.rows,
        .buckets = world->ids.capacity,
        .tables = recs_table_count(world),
        .ids = world->ids.count,
        .bytes = atomic_load(&world->usage.bytes),
        .peak_bytes = atomic_load(&world->usage.peak_bytes),
        .reserved_bytes = world->reserved_bytes,
        .retained_bytes = retained_bytes(&world->history),
        .allocations = atomic_load(&world->usage.allocations),
        .resizes = world->resizes,
        .array_resizes = world->array_resizes,
        .bytes_moved = world->bytes_moved,
    };
    recs_unlock(world);
    return stats;
}

size_t recs_pool_capacity(const recs_world *world, recs_id component) {
    recs_lock(world);
    const recs_pool *pool = recs_type_of(world, component)->pool;
    size_t capacity = pool ? pool->capacity : 0;
    recs_unlock(world);
    return capacity;
}
