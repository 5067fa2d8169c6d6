/* Pools. Their inline half is in recs/detail/layout.h. */
#ifndef RECS_POOL_H
#define RECS_POOL_H

#include "state.h"

/* Gives the type this pool, for which world->pools must have room. Returns its route. */
uint32_t recs_pool_register(recs_world *world, recs_pool *pool, recs_type *type);

recs_status recs_pool_reserve(recs_world *world, recs_pool *pool, size_t slot);
void recs_pool_clear(recs_world *world, recs_pool *pool, bool release);

/* The first slot from `slot` on that is in the pool, or else its capacity. */
size_t recs_pool_next(const recs_pool *pool, size_t slot);

static inline void recs_pool_erase(recs_core *core, recs_pool *pool, uint64_t slot) {
    if (recs_pool_holds(pool, slot)) recs_pool_vacate(core, pool, slot);
}

/* The address of a value that has no bytes. */
static inline unsigned char *recs_no_value(size_t alignment) {
    return (unsigned char *)alignment;
}

static inline unsigned char *recs_pool_value(const recs_pool *pool, size_t slot) {
    if (pool->values.size == 0) return recs_no_value(pool->values.alignment);
    return pool->values.data + slot * pool->values.size;
}

#endif
