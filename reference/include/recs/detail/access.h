/* The inline paths of recs/access.h. Each handles the common case, and hands all else, every
 * refusal included, to a checked function that handles any case. */
#ifndef RECS_DETAIL_ACCESS_H
#define RECS_DETAIL_ACCESS_H

#include <recs/detail/layout.h>
#include <recs/status.h>
#include <string.h>

RECS_API recs_status recs_detail_add(recs_world *world, recs_entity entity, recs_id id);
RECS_API recs_status recs_detail_set(recs_world *world, recs_entity entity, recs_id id,
                                     const void *value, size_t size);
RECS_API recs_status recs_detail_remove(recs_world *world, recs_entity entity, recs_id id);
RECS_API bool recs_detail_has(const recs_world *world, recs_entity entity, recs_id id);
/* Pure, so that a loop of gets need not read the world's fields again each time. */
RECS_API RECS_PURE const void *recs_detail_get(const recs_world *world, recs_entity entity,
                                               recs_id id);
RECS_API void *recs_detail_get_mut(recs_world *world, recs_entity entity, recs_id id);
RECS_API recs_status recs_detail_read(const recs_world *world, recs_entity entity, recs_id id,
                                      void *value, size_t size);

/* The id's pool, if the entity's slot in it needs no further check. */
RECS_INLINE bool recs_core_open_pool(const recs_core *core, size_t bound, recs_entity entity,
                                     recs_id id, recs_pool **pool) {
    return RECS_LIKELY(recs_slot_of(entity) < bound &&
                       recs_core_pool(core, recs_route_of(id), pool) &&
                       recs_slot_of(entity) < (*pool)->inline_capacity);
}

/* The same, if the entity also lives and may enter or leave the pool. */
RECS_INLINE bool recs_core_change_pool(const recs_core *core, recs_entity entity, recs_id id,
                                       recs_pool **pool) {
    recs_record record;
    return recs_route_of(id) >= RECS_DETAIL_FIRST_POOL_ROUTE && !recs_id_is_pair(id) &&
           recs_core_find(core, core->change_slots, entity, &record) &&
           RECS_LIKELY(recs_record_table(record) >= RECS_DETAIL_ROOT_TABLE) &&
           recs_core_open_pool(core, SIZE_MAX, entity, id, pool);
}

/* Finds a value that needs no further check. */
RECS_INLINE bool recs_core_value(const recs_core *core, size_t bound, recs_entity entity,
                                 recs_id id, unsigned char **value, size_t *size) {
    uint32_t route = recs_route_of(id);
    /* Worked out before any branch, so that a loop does it once. The bound covers the route too. */
    size_t direct_bound = bound & (0 - (size_t)(route < RECS_DETAIL_DIRECT_ROUTES));
    const recs_record *records = core->read_records;
    recs_table *const *tables = core->read_tables;
    if (RECS_LIKELY(recs_slot_of(entity) < direct_bound)) {
        recs_record record = records[recs_slot_of(entity)];
        if (RECS_UNLIKELY((uint16_t)record != (uint16_t)entity.bits)) return false;
        const recs_table *table = tables[recs_record_table(record)];
        ptrdiff_t number = (ptrdiff_t)table->direct[route];
        if (RECS_UNLIKELY(number <= 0)) return false;
        *size = recs_table_lanes(table)[number].size;
        *value = recs_table_lanes(table)[number].data + recs_record_row(record) * *size;
    } else {
        recs_pool *pool;
        if (!recs_core_open_pool(core, bound, entity, id, &pool)) return false;
        if (!recs_pool_is_held_by(pool, entity) || pool->values.size == 0) return false;
        *size = pool->values.size;
        *value = pool->values.data + recs_slot_of(entity) * *size;
    }
    RECS_ASSUME(*value != NULL);
    return true;
}

RECS_INLINE const void *recs_get(const recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    unsigned char *value;
    size_t size;
    if (RECS_LIKELY(recs_core_value(core, core->read_slots, entity, id, &value, &size))) {
        return value;
    }
    return recs_detail_get(world, entity, id);
}

RECS_INLINE void *recs_get_mut(recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    unsigned char *value;
    size_t size;
    if (RECS_LIKELY(recs_core_value(core, core->write_slots, entity, id, &value, &size))) {
        return value;
    }
    return recs_detail_get_mut(world, entity, id);
}

RECS_INLINE recs_status recs_read(const recs_world *world, recs_entity entity, recs_id id,
                                  void *value, size_t size) {
    const recs_core *core = recs_core_of(world);
    unsigned char *stored;
    size_t stored_size;
    if (RECS_LIKELY(recs_core_value(core, core->read_slots, entity, id, &stored, &stored_size) &&
                    stored_size == size && value)) {
        memcpy(value, stored, size);
        return RECS_OK;
    }
    return recs_detail_read(world, entity, id, value, size);
}

/* Most tests of a pair fail, and need not ask whether its parts still live. */
RECS_INLINE bool recs_table_has_pair(const recs_world *world, const recs_table *table,
                                     recs_entity entity, recs_id pair) {
    const recs_core *core = recs_core_of(world);
    recs_key key = recs_key_of(pair);
    bool may_be_wildcard = ((pair.head | pair.target) & RECS_DETAIL_ANY_BIT) != 0;
    recs_record record;
    if (table->lookup[recs_table_home(table, key)] != key) {
        if (RECS_LIKELY(!table->crowded && !may_be_wildcard)) return false;
    } else if (RECS_LIKELY(
                   pair.target != 0 &&
                   recs_core_find(core, core->read_slots, recs_id_entity(pair), &record) &&
                   recs_core_find(core, core->read_slots, recs_pair_target(pair), &record))) {
        /* No table has the key of a free slot, so matching generations are enough. */
        return true;
    }
    return recs_detail_has(world, entity, pair);
}

RECS_INLINE bool recs_has(const recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    uint32_t route = recs_route_of(id);
    recs_record record;
    recs_pool *pool;
    if (recs_core_pool(core, route, &pool)) {
        return RECS_LIKELY(recs_slot_of(entity) < pool->capacity) &&
               recs_pool_is_held_by(pool, entity);
    }
    if (recs_core_find(core, core->read_slots, entity, &record)) {
        const recs_table *table = core->tables[recs_record_table(record)];
        if (recs_id_is_pair(id)) return recs_table_has_pair(world, table, entity, id);
        if (RECS_LIKELY(route - 1 < RECS_DETAIL_DIRECT_ROUTES - 1))
            return table->direct[route] != 0;
    }
    return recs_detail_has(world, entity, id);
}

RECS_INLINE recs_status recs_set(recs_world *world, recs_entity entity, recs_id id,
                                 const void *value, size_t size) {
    recs_core *core = (recs_core *)(void *)world;
    if (recs_route_of(id) < RECS_DETAIL_DIRECT_ROUTES) {
        unsigned char *stored;
        size_t stored_size;
        if (recs_core_value(core, core->write_slots, entity, id, &stored, &stored_size) &&
            stored_size == size && value) {
            memmove(stored, value, size);
            return RECS_OK;
        }
    } else {
        recs_pool *pool;
        if (recs_core_change_pool(core, entity, id, &pool) &&
            RECS_LIKELY(pool->values.size == size && size != 0 && value)) {
            recs_pool_insert(core, pool, entity);
            memmove(pool->values.data + recs_slot_of(entity) * size, value, size);
            return RECS_OK;
        }
    }
    return recs_detail_set(world, entity, id, value, size);
}

RECS_INLINE recs_status recs_add(recs_world *world, recs_entity entity, recs_id id) {
    recs_core *core = (recs_core *)(void *)world;
    recs_pool *pool;
    if (!recs_core_change_pool(core, entity, id, &pool)) return recs_detail_add(world, entity, id);
    uint64_t slot = recs_slot_of(entity);
    if (pool->values.size != 0 && pool->owners[slot] == 0) {
        memset(pool->values.data + slot * pool->values.size, 0, pool->values.size);
    }
    recs_pool_insert(core, pool, entity);
    return RECS_OK;
}

RECS_INLINE recs_status recs_remove(recs_world *world, recs_entity entity, recs_id id) {
    recs_core *core = (recs_core *)(void *)world;
    recs_pool *pool;
    if (!recs_core_change_pool(core, entity, id, &pool))
        return recs_detail_remove(world, entity, id);
    recs_pool_erase(core, pool, recs_slot_of(entity));
    return RECS_OK;
}

#endif
