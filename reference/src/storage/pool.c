#include "storage/pool.h"

#include "storage/marks.h"
#include "storage/slots.h"
#include <string.h>

/* Values by slot are the quickest to reach. They are packed only where that would waste more than
 * a slot costs anyway, and much more than the holders need. */
#define SMALL_VALUE 8U
#define SMALL_POOL ((uint64_t)64 << 10)
#define SLOTS_A_PACKED_HOLDER 16U
#define FEWEST_PLACES ((size_t)16)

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

static recs_status grow_slots(recs_world *world, recs_pool *pool, size_t capacity) {
    RECS_TRY(recs_marks_reserve(world, capacity - 1));

    recs_lane bits = {(unsigned char *)pool->present, sizeof *pool->present, 8};
    recs_block_shape shape = {&bits, 1, pool->capacity / 64, true};
    RECS_TRY(recs_block_grow(world, &pool->present_block, shape, capacity / 64));
    pool->present = (uint64_t *)(void *)bits.data;

    recs_lane owners = {(unsigned char *)pool->owners, sizeof *pool->owners, 2};
    shape = (recs_block_shape){&owners, 1, pool->capacity, true};
    RECS_TRY(recs_block_grow(world, &pool->owner_block, shape, capacity));
    pool->owners = (uint16_t *)(void *)owners.data;
    return RECS_OK;
}

static void release_values(recs_world *world, recs_pool *pool) {
    recs_block_release(world, &pool->value_block);
    recs_slot_set_release(world, &pool->taken);
    recs_map_release(world, &pool->places);
    pool->values.data = NULL;
    pool->holders = NULL;
    pool->first_free = pool->fresh_place = 0;
}

void recs_packed_insert(recs_pool *pool, recs_entity entity) {
    uint32_t place = pool->first_free != 0 ? pool->first_free - 1 : pool->fresh_place++;
    if (pool->first_free != 0) pool->first_free = (uint32_t)pool->holders[place].bits;
    pool->holders[place] = entity;
    recs_slot_set_flip(&pool->taken, place, true);
    recs_map_insert(&pool->places, recs_slot_of(entity))->number = place;
}

void recs_packed_erase(recs_pool *pool, uint64_t slot) {
    uint32_t place = (uint32_t)recs_map_probe(&pool->places, slot)->number;
    recs_map_remove(&pool->places, slot);
    recs_slot_set_flip(&pool->taken, place, false);
    pool->holders[place].bits = pool->first_free;
    pool->first_free = place + 1;
}

static recs_status allocate_places(recs_world *world, recs_pool *pool, bool packs, size_t places) {
    recs_lane lanes[] = {pool->values, {NULL, sizeof(recs_entity), 8}};
    if (packs) {
        RECS_TRY(recs_slot_set_reserve(world, &pool->taken, places - 1));
        RECS_TRY(recs_map_reserve(world, &pool->places, places));
    }
    recs_block_shape shape = {lanes, packs ? 2 : 1, 0, false};
    RECS_TRY(recs_block_move(world, &pool->value_block, shape, places, NULL));
    pool->values = lanes[0];
    pool->holders = (recs_entity *)(void *)lanes[1].data;
    return RECS_OK;
}

/* Copies the values to new places, which are packed or not. */
static recs_status lay_out(recs_world *world, recs_pool *pool, bool packs, size_t places) {
    recs_pool moved = *pool;
    moved.value_block = (recs_block){0};
    moved.taken = (recs_slot_set){0};
    moved.places = (recs_map){0};
    moved.first_free = moved.fresh_place = 0;
    recs_status status = allocate_places(world, &moved, packs, places);
    if (status != RECS_OK) {
        release_values(world, &moved);
        return status;
    }
    size_t size = pool->values.size;
    for (size_t slot = 0; (slot = recs_pool_next(pool, slot)) < pool->capacity; slot++) {
        if (packs) recs_packed_insert(&moved, recs_entity_in(world, slot));
        memcpy(recs_pool_value(&moved, slot), recs_pool_value(pool, slot), size);
    }
    world->bytes_moved += pool->count * size;
    release_values(world, pool);
    *pool = moved;
    return RECS_OK;
}

static bool is_sparse(const recs_pool *pool, size_t capacity, size_t holders) {
    return pool->values.size > SMALL_VALUE && (uint64_t)capacity * pool->values.size > SMALL_POOL &&
           holders < capacity / SLOTS_A_PACKED_HOLDER;
}

static size_t places_for(size_t holders) {
    size_t places = FEWEST_PLACES;
    while (places < holders) places *= 2;
    return places;
}

/* A commit that is taken back puts back what it removed, for which only the places that the pool
 * had are sure to have room. So none is packed under a transaction. */
static recs_status grow_values(recs_world *world, recs_pool *pool, size_t capacity,
                               size_t holders) {
    bool may_pack = pool->holders || pool->capacity == 0 || world->tx_count == 0;
    if (may_pack && is_sparse(pool, capacity, holders)) {
        if (pool->holders && holders <= pool->value_block.rows) return RECS_OK;
        return lay_out(world, pool, true, places_for(holders));
    }
    if (pool->holders) return lay_out(world, pool, false, capacity);
    recs_block_shape shape = {&pool->values, 1, pool->capacity, false};
    return recs_block_grow(world, &pool->value_block, shape, capacity);
}

static recs_status grow(recs_world *world, recs_pool *pool, size_t slot, size_t holders) {
    size_t capacity = slot < pool->capacity ? pool->capacity : recs_pool_capacity_for(slot);
    RECS_TRY(grow_slots(world, pool, capacity));
    /* Last, so that a failure leaves the values where they were. */
    if (pool->values.size != 0) RECS_TRY(grow_values(world, pool, capacity, holders));
    pool->capacity = capacity;
    world->array_resizes++;
    return RECS_OK;
}

recs_status recs_pool_reserve(recs_world *world, recs_pool *pool, size_t slot, size_t count) {
    size_t holders = pool->count + count;
    if (slot >= pool->capacity || (pool->holders && holders > pool->value_block.rows))
        RECS_TRY(grow(world, pool, slot, holders));
    recs_pool_update_bound(world, pool);
    return RECS_OK;
}

recs_status recs_pool_shrink(recs_world *world, recs_pool *pool) {
    size_t places = places_for(pool->count);
    if (pool->count == 0) {
        recs_pool_clear(world, pool, true);
    } else if (is_sparse(pool, pool->capacity, pool->count) && places < pool->value_block.rows) {
        RECS_TRY(lay_out(world, pool, true, places));
    }
    recs_pool_update_bound(world, pool);
    return RECS_OK;
}

void recs_pool_clear(recs_world *world, recs_pool *pool, bool release) {
    if (release) {
        release_values(world, pool);
        recs_block_release(world, &pool->present_block);
        recs_block_release(world, &pool->owner_block);
        pool->owners = NULL;
        pool->present = NULL;
        pool->capacity = pool->inline_capacity = 0;
    } else if (pool->count != 0) {
        memset(pool->present, 0, pool->capacity / 8);
        memset(pool->owners, 0, pool->capacity * sizeof *pool->owners);
        recs_slot_set_clear(&pool->taken);
        recs_map_clear(&pool->places);
        pool->first_free = pool->fresh_place = 0;
    }
    pool->count = 0;
}

size_t recs_pool_next(const recs_pool *pool, size_t slot) {
    const recs_slot_set held = recs_pool_slots(pool);
    return recs_slot_set_next(&held, slot);
}
