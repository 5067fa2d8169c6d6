#include "storage/pool.h"

#include "storage/marks.h"
#include <string.h>

_Static_assert(RECS_MAX_POOLS <= RECS_DETAIL_POOL_ROUTES, "each pool needs a route");

uint32_t recs_pool_register(recs_world *world, recs_pool *pool, recs_type *type) {
    recs_core *core = &world->core;
    uint32_t number = core->pool_count++;
    world->pools.count++;
    core->pools[number] = type->pool = pool;
    *pool = (recs_pool){.values = {NULL, type->size, type->alignment}, .type = type};
    pool->mark = UINT32_C(1) << number % RECS_POOL_MARKS;
    pool->marks_kept = ~pool->mark;
    if (number >= RECS_POOL_MARKS) {
        pool->marks_kept = core->pools[number % RECS_POOL_MARKS]->marks_kept = UINT32_MAX;
    }
    recs_world_update_bounds(world);
    return RECS_DETAIL_FIRST_POOL_ROUTE + number;
}

static recs_status grow(recs_world *world, recs_pool *pool, size_t slot) {
    size_t capacity = recs_pool_capacity_for(slot);
    RECS_TRY(recs_marks_reserve(world, slot));

    recs_lane bits = {(unsigned char *)pool->present, sizeof *pool->present, 8};
    recs_block_shape shape = {&bits, 1, pool->capacity / 64, true};
    RECS_TRY(recs_block_grow(world, &pool->present_block, shape, capacity / 64));
    pool->present = (uint64_t *)(void *)bits.data;

    recs_lane owners = {(unsigned char *)pool->owners, sizeof *pool->owners, 2};
    shape = (recs_block_shape){&owners, 1, pool->capacity, true};
    RECS_TRY(recs_block_grow(world, &pool->owner_block, shape, capacity));
    pool->owners = (uint16_t *)(void *)owners.data;

    /* Last, so that a failure leaves the values where they were. */
    if (pool->values.size != 0) {
        shape = (recs_block_shape){&pool->values, 1, pool->capacity, false};
        RECS_TRY(recs_block_grow(world, &pool->value_block, shape, capacity));
    }
    pool->capacity = capacity;
    world->array_resizes++;
    return RECS_OK;
}

recs_status recs_pool_reserve(recs_world *world, recs_pool *pool, size_t slot) {
    if (slot >= pool->capacity) RECS_TRY(grow(world, pool, slot));
    size_t records = pool->type->checked ? 0 : world->record_block.rows;
    pool->inline_capacity = records < pool->capacity ? records : pool->capacity;
    return RECS_OK;
}

void recs_pool_clear(recs_world *world, recs_pool *pool, bool release) {
    if (release) {
        recs_block_release(world, &pool->value_block);
        recs_block_release(world, &pool->present_block);
        recs_block_release(world, &pool->owner_block);
        pool->owners = NULL;
        pool->values.data = NULL;
        pool->present = NULL;
        pool->capacity = pool->inline_capacity = 0;
    } else if (pool->count != 0) {
        memset(pool->present, 0, pool->capacity / 8);
        memset(pool->owners, 0, pool->capacity * sizeof *pool->owners);
    }
    pool->count = 0;
}

size_t recs_pool_next(const recs_pool *pool, size_t slot) {
    for (; slot < pool->capacity; slot = (slot | 63) + 1) {
        uint64_t bits = pool->present[slot / 64] >> slot % 64;
        if (bits != 0) return slot + recs_lowest_bit(bits);
    }
    return pool->capacity;
}
