/* The inline paths of recs/access.h. Each handles the common case, and hands all else, every
 * refusal included, to a checked function that handles any case. */
#ifndef RECS_DETAIL_ACCESS_H
#define RECS_DETAIL_ACCESS_H

#include <recs/detail/layout.h>
#include <recs/status.h>
#include <string.h>

RECS_API recs_status recs_detail_add(recs_world *world, recs_entity entity, recs_id id);
/* The id comes in halves, which gcc then leaves alone until the call is made. */
RECS_API recs_status recs_detail_set(recs_world *world, recs_entity entity, uint64_t head,
                                     uint64_t target, const void *value, size_t size);
RECS_API recs_status recs_detail_remove(recs_world *world, recs_entity entity, recs_id id);
RECS_API bool recs_detail_has(const recs_world *world, recs_entity entity, recs_id id);
/* Pure, so that a loop of gets need not read the world's fields again each time. */
RECS_API RECS_PURE const void *recs_detail_get(const recs_world *world, recs_entity entity,
                                               recs_id id);
RECS_API void *recs_detail_get_mut(recs_world *world, recs_entity entity, recs_id id);
RECS_API recs_status recs_detail_read(const recs_world *world, recs_entity entity, recs_id id,
                                      void *value, size_t size);

/* What a lookup of one id needs. It is read before any branch, so that a loop reads it once. */
typedef struct recs_finder {
    const recs_record *records;
    size_t slot_bound; /* 0 unless the id is that of a table component */
    recs_route route;
} recs_finder;

RECS_INLINE recs_finder recs_finder_of(const recs_core *core, size_t bound, recs_id id) {
    recs_debug_check_id(core, id);
    uint32_t route = recs_route_of(id);
    recs_finder finder = {core->read_records, bound & (0 - (size_t)(route <= core->route_mask)),
                          core->read_routes[route & core->route_mask]};
    return finder;
}

/* Finds a value in a table, if it needs no further check. */
RECS_INLINE bool recs_finder_value(const recs_finder *finder, recs_entity entity, bool writes,
                                   unsigned char **value) {
    if (RECS_UNLIKELY(recs_slot_of(entity) >= finder->slot_bound)) return false;
    const recs_record *record = &finder->records[recs_slot_of(entity)];
    if (RECS_UNLIKELY((uint16_t)*record != (uint16_t)entity.bits)) return false;
    uint32_t table = recs_record_part(record, 32) >> (RECS_DETAIL_TABLE_SHIFT - 32);
    const recs_route_stop *stop = recs_route_home(&finder->route, table);
    const uint32_t *found = writes ? &stop->for_writes : &stop->for_reads;
    if (RECS_UNLIKELY(*found != table) &&
        (*found != (table | RECS_DETAIL_SWITCHED) ||
         recs_slot_set_has((const recs_slot_set *)(const void *)finder->route.type,
                           recs_slot_of(entity)))) {
        return false;
    }
    uintptr_t address = stop->origin + recs_route_offset(&finder->route, record);
    RECS_ASSUME(address != 0);
    *value = (unsigned char *)address;
    return true;
}

/* Whether the entity is in the pool, and needs no further check there. */
RECS_INLINE bool recs_pool_serves(const recs_pool *pool, recs_entity entity) {
    return RECS_LIKELY(recs_slot_of(entity) < pool->inline_capacity &&
                       recs_pool_is_held_by(pool, entity));
}

/* Finds a value in a table or a pool, if it needs no further check. */
RECS_INLINE bool recs_core_value(const recs_core *core, size_t bound, recs_entity entity,
                                 recs_id id, bool writes, unsigned char **value, size_t *size) {
    recs_finder finder = recs_finder_of(core, bound, id);
    *size = finder.route.size;
    if (RECS_LIKELY(recs_finder_value(&finder, entity, writes, value))) return true;
    recs_pool *pool;
    if (bound == 0 || !recs_core_pool(core, core->read_pools, id, &pool) ||
        !recs_pool_serves(pool, entity) || pool->values.size == 0) {
        return false;
    }
    *size = pool->values.size;
    *value = pool->values.data + recs_slot_of(entity) * *size;
    RECS_ASSUME(*value != NULL);
    return true;
}

/* Whether the entity lives, and may enter or leave the pool with no further check. */
RECS_INLINE bool recs_pool_admits(const recs_core *core, const recs_pool *pool,
                                  recs_entity entity) {
    if (RECS_UNLIKELY(recs_slot_of(entity) >= pool->inline_capacity)) return false;
    recs_record record = core->records[recs_slot_of(entity)];
    return RECS_LIKELY((uint16_t)record == (uint16_t)entity.bits &&
                       recs_record_table(record) >= RECS_DETAIL_ROOT_TABLE);
}

RECS_INLINE const void *recs_get(const recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    unsigned char *value;
    size_t size;
    if (RECS_LIKELY(recs_core_value(core, core->read_slots, entity, id, false, &value, &size))) {
        return value;
    }
    return recs_detail_get(world, entity, id);
}

RECS_INLINE void *recs_get_mut(recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    unsigned char *value;
    size_t size;
    if (RECS_LIKELY(recs_core_value(core, core->write_slots, entity, id, true, &value, &size))) {
        return value;
    }
    return recs_detail_get_mut(world, entity, id);
}

RECS_INLINE recs_status recs_read(const recs_world *world, recs_entity entity, recs_id id,
                                  void *value, size_t size) {
    const recs_core *core = recs_core_of(world);
    unsigned char *stored;
    size_t stored_size;
    if (RECS_LIKELY(
            recs_core_value(core, core->read_slots, entity, id, false, &stored, &stored_size) &&
            stored_size == size && value)) {
        memcpy(value, stored, size);
        return RECS_OK;
    }
    return recs_detail_read(world, entity, id, value, size);
}

/* No branch hangs on the answer, which is hard to predict. */
RECS_INLINE bool recs_table_has_pair(const recs_world *world, const recs_table *table,
                                     recs_entity entity, recs_id pair) {
    if (RECS_LIKELY(pair.target != RECS_DETAIL_ANY)) {
        if (RECS_LIKELY(pair.head == table->sole_pair.head)) {
            return pair.target == table->sole_pair.target;
        }
        const recs_id *home = &table->pairs[recs_pair_home(table, pair)];
        bool found = ((home->head ^ pair.head) | (home->target ^ pair.target)) == 0;
        if (RECS_LIKELY(!table->may_omit_pairs && !recs_id_is_wildcard(pair)) || found)
            return found;
    }
    return recs_detail_has(world, entity, pair);
}

RECS_INLINE bool recs_has(const recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    uint32_t route = recs_route_of(id);
    recs_record record;
    recs_pool *pool;
    if (recs_core_pool(core, core->read_pools, id, &pool)) {
        return RECS_LIKELY(recs_slot_of(entity) < pool->capacity) &&
               recs_pool_is_held_by(pool, entity);
    }
    if (recs_core_find(core, core->read_slots, entity, &record)) {
        uint32_t table = (uint32_t)recs_record_table(record);
        if (recs_id_is_pair(id)) return recs_table_has_pair(world, core->tables[table], entity, id);
        if (RECS_LIKELY((size_t)route - 1 < core->route_mask)) {
            const recs_route *own = &core->read_routes[route];
            bool found = (recs_route_home(own, table)->for_reads & RECS_DETAIL_TABLE_BITS) == table;
            if (RECS_LIKELY(own->omitted == 0) || found) return found;
        }
    }
    return recs_detail_has(world, entity, id);
}

RECS_INLINE recs_status recs_set(recs_world *world, recs_entity entity, recs_id id,
                                 const void *value, size_t size) {
    recs_core *core = (recs_core *)(void *)world;
    recs_pool *pool;
    if (RECS_LIKELY(recs_core_pool(core, core->change_pools, id, &pool))) {
        if (recs_pool_admits(core, pool, entity) &&
            RECS_LIKELY(pool->values.size == size && size != 0 && value)) {
            memmove(pool->values.data + recs_slot_of(entity) * size, value, size);
            recs_pool_insert(core, pool, entity);
            return RECS_OK;
        }
    } else {
        recs_finder finder = recs_finder_of(core, core->write_slots, id);
        unsigned char *stored;
        if (recs_finder_value(&finder, entity, true, &stored) && finder.route.size == size &&
            value) {
            memmove(stored, value, size);
            return RECS_OK;
        }
    }
    return recs_detail_set(world, entity, id.head, id.target, value, size);
}

RECS_INLINE recs_status recs_add(recs_world *world, recs_entity entity, recs_id id) {
    recs_core *core = (recs_core *)(void *)world;
    recs_pool *pool;
    if (!recs_core_pool(core, core->change_pools, id, &pool) ||
        !recs_pool_admits(core, pool, entity)) {
        return recs_detail_add(world, entity, id);
    }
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
    if (RECS_LIKELY(recs_core_pool(core, core->change_pools, id, &pool))) {
        if (recs_pool_serves(pool, entity)) {
            recs_pool_vacate(core, pool, recs_slot_of(entity));
            return RECS_OK;
        }
        if (recs_pool_admits(core, pool, entity)) return RECS_OK;
    }
    return recs_detail_remove(world, entity, id);
}

#endif
