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
RECS_API const void *recs_detail_get(const recs_world *world, recs_entity entity, recs_id id);
RECS_API void *recs_detail_get_mut(recs_world *world, recs_entity entity, recs_id id);
RECS_API recs_status recs_detail_read(const recs_world *world, recs_entity entity, recs_id id,
                                      void *value, size_t size);

/* Finds a value that needs no further check. */
RECS_INLINE bool recs_core_value(const recs_core *core, size_t bound, recs_entity entity,
                                 recs_id id, unsigned char **value, size_t *size) {
    recs_record record;
    if (!recs_core_find(core, bound, entity, &record)) return false;
    uint32_t route = recs_route_of(id);
    if (RECS_LIKELY(route < RECS_DETAIL_DIRECT_ROUTES)) {
        const recs_table *table = core->tables[recs_record_table(record)];
        ptrdiff_t number = (ptrdiff_t)table->direct[route];
        if (RECS_UNLIKELY(number <= 0)) return false;
        const recs_lane *lane = recs_table_lanes(table) + number;
        *size = lane->size;
        *value = lane->data + recs_record_row(record) * *size;
        return true;
    }
    const recs_pool *pool = recs_core_pool(core, route);
    uint64_t slot = recs_slot_of(entity);
    if (!pool || slot >= pool->inline_capacity || !recs_pool_holds(pool, slot)) return false;
    if (pool->values.size == 0) return false;
    *size = pool->values.size;
    *value = pool->values.data + slot * *size;
    return true;
}

/* The id's pool, if a live entity can enter or leave it with no further check. */
RECS_INLINE recs_pool *recs_core_open_pool(const recs_core *core, recs_entity entity, recs_id id) {
    uint32_t route = recs_route_of(id);
    recs_record record;
    if (route < RECS_DETAIL_FIRST_POOL_ROUTE) return NULL;
    if (!recs_core_find(core, core->change_slots, entity, &record)) return NULL;
    recs_pool *pool = recs_core_pool(core, route);
    if (RECS_UNLIKELY(!pool || recs_record_table(record) < RECS_DETAIL_ROOT_TABLE)) return NULL;
    return RECS_LIKELY(recs_slot_of(entity) < pool->inline_capacity) ? pool : NULL;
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

RECS_INLINE bool recs_has(const recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    recs_record record;
    if (!recs_core_find(core, core->read_slots, entity, &record)) {
        return recs_detail_has(world, entity, id);
    }
    const recs_table *table = core->tables[recs_record_table(record)];
    uint32_t route = recs_route_of(id);
    if (RECS_LIKELY(route - 1 < RECS_DETAIL_DIRECT_ROUTES - 1)) return table->direct[route] != 0;
    if (recs_id_is_pair(id)) {
        /* No table has the key of a free slot, so matching generations are enough. */
        if (RECS_LIKELY(recs_core_find(core, core->read_slots, recs_id_entity(id), &record) &&
                        recs_core_find(core, core->read_slots, recs_pair_target(id), &record) &&
                        id.target != 0 && !table->crowded)) {
            recs_key key = recs_key_of(id);
            return table->lookup[recs_table_home(table, key)] == key;
        }
        return recs_detail_has(world, entity, id);
    }
    const recs_pool *pool = recs_core_pool(core, route);
    return pool ? recs_pool_holds(pool, recs_slot_of(entity)) : recs_detail_has(world, entity, id);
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
        recs_pool *pool = recs_core_open_pool(core, entity, id);
        if (pool && RECS_LIKELY(pool->values.size == size && size != 0 && value)) {
            recs_pool_insert(core, pool, recs_slot_of(entity));
            memmove(pool->values.data + recs_slot_of(entity) * size, value, size);
            return RECS_OK;
        }
    }
    return recs_detail_set(world, entity, id, value, size);
}

RECS_INLINE recs_status recs_add(recs_world *world, recs_entity entity, recs_id id) {
    recs_core *core = (recs_core *)(void *)world;
    recs_pool *pool = recs_core_open_pool(core, entity, id);
    if (!pool) return recs_detail_add(world, entity, id);
    uint64_t slot = recs_slot_of(entity);
    if (pool->values.size != 0 && !recs_pool_holds(pool, slot)) {
        memset(pool->values.data + slot * pool->values.size, 0, pool->values.size);
    }
    recs_pool_insert(core, pool, slot);
    return RECS_OK;
}

RECS_INLINE recs_status recs_remove(recs_world *world, recs_entity entity, recs_id id) {
    recs_core *core = (recs_core *)(void *)world;
    recs_pool *pool = recs_core_open_pool(core, entity, id);
    if (!pool) return recs_detail_remove(world, entity, id);
    recs_pool_erase(core, pool, recs_slot_of(entity));
    return RECS_OK;
}

#endif
