/* Pools. Their inline half is in recs/detail/layout.h. */
#ifndef RECS_POOL_H
#define RECS_POOL_H

#include "storage/slot_set.h"

/* Gives the type this pool, for which world->pools must have room. Returns its route. */
uint32_t recs_pool_register(recs_world *world, recs_pool *pool, recs_type *type);

/* Makes room for `count` more holders, up to this slot. Values may move. */
recs_status recs_pool_reserve(recs_world *world, recs_pool *pool, size_t slot, size_t count);
/* Packs the pool if its holders have become few, and frees one that has none. */
recs_status recs_pool_shrink(recs_world *world, recs_pool *pool);
void recs_pool_clear(recs_world *world, recs_pool *pool, bool release);

/* The first slot from `slot` on that is in the pool, or else its capacity. */
size_t recs_pool_next(const recs_pool *pool, size_t slot);

/* Whether an entity may enter or leave it, and be written, with no more said. */
static inline bool recs_pool_is_unchecked(const recs_pool *pool) {
    return !pool->type->checked && pool->type->disabled.count == 0;
}

/* Opens or closes the inline paths. */
static inline void recs_pool_update_bound(const recs_world *world, recs_pool *pool) {
    size_t records = recs_pool_is_unchecked(pool) && !pool->holders ? world->record_block.rows : 0;
    pool->inline_capacity = records < pool->capacity ? records : pool->capacity;
}

static inline recs_slot_set recs_pool_slots(const recs_pool *pool) {
    return (recs_slot_set){pool->present, (uint32_t)(pool->capacity / 64), pool->count};
}

/* Those that are taken. */
static inline recs_slot_set recs_pool_places(const recs_pool *pool) {
    return pool->holders ? pool->taken : recs_pool_slots(pool);
}

void recs_packed_insert(recs_pool *pool, recs_entity entity);
void recs_packed_erase(recs_pool *pool, uint64_t slot);

/* There must be room. A new holder's value is unset. */
static inline void recs_pool_add(recs_core *core, recs_pool *pool, recs_entity entity) {
    if (pool->holders && !recs_pool_holds(pool, recs_slot_of(entity)))
        recs_packed_insert(pool, entity);
    recs_pool_insert(core, pool, entity);
}

static inline void recs_pool_erase(recs_core *core, recs_pool *pool, uint64_t slot) {
    if (!recs_pool_holds(pool, slot)) return;
    if (pool->holders) recs_packed_erase(pool, slot);
    recs_pool_vacate(core, pool, slot);
}

/* The address of a value that has no bytes. */
static inline unsigned char *recs_no_value(size_t alignment) {
    return (unsigned char *)alignment;
}

/* The slot must be held. */
static inline unsigned char *recs_pool_value(const recs_pool *pool, size_t slot) {
    if (pool->values.size == 0) return recs_no_value(pool->values.alignment);
    size_t place = pool->holders ? (size_t)recs_map_probe(&pool->places, slot)->number : slot;
    return pool->values.data + place * pool->values.size;
}

#endif
