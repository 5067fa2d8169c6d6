/* Lists of ids with their values, as the calls that spawn and recs_add_ids take them. */
#ifndef RECS_VALUES_H
#define RECS_VALUES_H

#include "storage/pair_pool.h"
#include "storage/pool.h"
#include <recs/detail/copy.h>

typedef struct recs_values {
    const recs_value *items;
    size_t count;
} recs_values;

/* Whether the value fits the type, and may be given to a spawn of `count` entities. */
static inline bool recs_value_fits(const recs_value *value, const recs_type *type, size_t count) {
    bool overlaps = count > 1 && value->stride != 0 && value->stride < value->size;
    bool shares_an_owner = count > 1 && value->stride == 0 && type->owner;
    return !value->data || (value->size == type->size && !overlaps && !shares_an_owner);
}

/* Whether a later value displaces this one's pair. */
bool recs_value_is_replaced(recs_values values, size_t position, const recs_type *type);

/* Checks the values in order. */
recs_status recs_values_check(const recs_world *world, recs_values values, size_t count);

/* Makes room in every pool that the values go to, for `count` holders up to this slot. */
recs_status recs_values_reserve_pools(recs_world *world, recs_values values, size_t count,
                                      uint64_t highest_slot);

/* Gives an entity a value of a type that is stored outside the tables. There must be room. */
static inline void recs_value_store_pooled(recs_world *world, recs_entity entity, recs_id id,
                                           const recs_type *type, const void *data) {
    uint64_t slot = recs_slot_of(entity);
    if (type->pool) recs_pool_add(&world->core, type->pool, entity);
    recs_store(type->pool ? recs_pool_value(type->pool, slot)
                          : recs_pair_pool_insert(world, type->pair_pool, slot, id),
               data, type->size);
}

/* A value may be read from another entity, out of the very array that the call makes grow. */
bool recs_values_lie_in_storage(const recs_world *world, const recs_table *table,
                                recs_values values);

/* The values and their data for `count` entities, in one allocation of `*bytes`, or null. */
recs_value *recs_values_copy(recs_world *world, recs_values values, size_t count, size_t *bytes);

#endif
