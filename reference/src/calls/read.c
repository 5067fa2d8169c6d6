/* Reading one id of one entity, or of many. */
#include "storage/cell.h"
#include "transactions/latch.h"
#include <recs/access.h>
#include <recs/detail/copy.h>
#include <recs/entity.h>
#include <recs/ref.h>

/* How many entities ahead a batch asks the cache for a record, and how many values it finds before
 * it copies any. */
#define LOOKAHEAD 24
#define BATCH 64

bool recs_detail_is_alive(const recs_world *world, recs_entity entity) {
    recs_lock(world);
    bool alive = recs_lives(world, entity);
    recs_unlock(world);
    return alive;
}

recs_status recs_probe(const recs_world *world, recs_entity entity, recs_id id) {
    recs_lock(world);
    recs_location at;
    recs_status status = recs_locate(world, entity, &at) ? RECS_ABSENT : RECS_DEAD;
    if (status == RECS_ABSENT && recs_id_is_current(world, id)) {
        status = recs_cell_status(recs_cell_at(&at, id, recs_type_of(world, id)));
        if (recs_id_has_any_relation(id) && recs_pair_pools_hold(world, recs_slot_of(entity), id)) {
            status = RECS_OK;
        }
    }
    recs_unlock(world);
    return status;
}

bool recs_detail_has(const recs_world *world, recs_entity entity, recs_id id) {
    recs_status status = recs_probe(world, entity, id);
    return status == RECS_OK || status == RECS_DISABLED;
}

/* `size` may be null, to take any. */
static recs_status find_value(const recs_world *world, recs_entity entity, recs_id id,
                              const size_t *size, const void **value) {
    recs_location at;
    if (!recs_locate(world, entity, &at)) return RECS_DEAD;
    if (recs_id_is_wildcard(id)) return RECS_WILDCARD;
    if (!recs_id_lives(world, id)) return RECS_ABSENT;
    const recs_type *type = recs_type_of(world, id);
    if (type->size == 0 || (size && *size != type->size)) return RECS_INVALID;
    recs_cell cell = recs_cell_at(&at, id, type);
    RECS_TRY(recs_cell_status(cell));
    *value = cell.value;
    return RECS_OK;
}

static RECS_NOINLINE const void *get_checked(const recs_world *world, recs_entity entity,
                                             recs_id id) {
    const void *value = NULL;
    if (!world->shared) find_value(world, entity, id, NULL, &value);
    return value;
}

/* Asking for what is absent is common, and needs none of the checks. */
const void *recs_detail_get(const recs_world *world, recs_entity entity, recs_id id) {
    const recs_core *core = &world->core;
    recs_record record;
    if (!recs_core_find(core, core->read_slots, entity, &record) || recs_id_is_foreign(core, id))
        return get_checked(world, entity, id);
    uint64_t slot = recs_slot_of(entity);
    recs_pool *pool;
    if (recs_core_pool(core, core->read_pools, id, &pool)) {
        bool has_value = recs_pool_holds(pool, slot) && pool->values.size != 0;
        return has_value && !recs_is_disabled(pool->type, slot) ? recs_pool_value(pool, slot)
                                                                : NULL;
    }
    const recs_route *route = recs_route_for(world, id);
    if (!route) return get_checked(world, entity, id);
    const recs_table *table = core->tables[recs_record_table(record)];
    if (route->size == 0 || !recs_route_reaches(route, table) ||
        recs_is_disabled(route->type, slot))
        return NULL;
    return recs_table_value(table, recs_table_link(table, recs_key_of(id))->lane,
                            recs_record_row(record));
}

recs_status recs_detail_read(const recs_world *world, recs_entity entity, recs_id id, void *value,
                             size_t size) {
    recs_lock(world);
    const void *stored;
    recs_status status = find_value(world, entity, id, &size, &stored);
    if (status == RECS_OK && value) recs_store(value, stored, size);
    recs_unlock(world);
    return status;
}

/* Finds what the inline path can, leaves null for the rest, and returns how many those are.
 * Meanwhile it asks the cache for the values, and for records up to `known` entities on. */
RECS_INLINE size_t find_batch(const recs_core *core, const recs_entity *entities, size_t count,
                              size_t known, recs_id id, size_t *size, const void **values) {
    const recs_finder finder = recs_finder_of(core, core->read_slots, id);
    size_t missing = 0;
    *size = finder.route.size;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < known && recs_slot_of(entities[i + LOOKAHEAD]) < finder.slot_bound) {
            RECS_PREFETCH(&finder.records[recs_slot_of(entities[i + LOOKAHEAD])]);
        }
        unsigned char *value;
        if (RECS_LIKELY(recs_finder_value(&finder, entities[i], false, &value)) ||
            (finder.slot_bound == 0 &&
             recs_core_value(core, core->read_slots, entities[i], id, false, &value, size))) {
            RECS_PREFETCH(value);
            values[i] = value;
        } else {
            values[i] = NULL;
            missing++;
        }
    }
    return missing;
}

size_t recs_get_many(const recs_world *world, const recs_entity *entities, size_t count, recs_id id,
                     const void **values) {
    size_t size;
    if (find_batch(&world->core, entities, count, count, id, &size, values) == 0) return count;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (!values[i]) values[i] = recs_detail_get(world, entities[i], id);
        found += values[i] != NULL;
    }
    return found;
}

size_t recs_read_many(const recs_world *world, const recs_entity *entities, size_t count,
                      recs_id id, void *values, size_t size, recs_status *statuses) {
    size_t found = count, stored_size = 0;
    unsigned char *to = values;
    for (size_t first = 0; first < count; first += BATCH) {
        size_t length = count - first < BATCH ? count - first : BATCH;
        const void *stored[BATCH];
        find_batch(&world->core, entities + first, length, count - first, id, &stored_size, stored);
        for (size_t i = 0; i < length; i++, to += size) {
            recs_status status = RECS_OK;
            if (RECS_LIKELY(stored[i] && stored_size == size)) {
                recs_copy(to, stored[i], size);
            } else if ((status = recs_detail_read(world, entities[first + i], id, to, size))) {
                memset(to, 0, size);
                found--;
            }
            if (statuses) statuses[first + i] = status;
        }
    }
    return found;
}

const void *recs_ref_get(const recs_world *world, recs_ref *ref) {
    const recs_core *core = &world->core;
    uint64_t slot = recs_slot_of(ref->entity);
    if (slot >= core->read_slots) return NULL;
    /* The entity and the id are the caller's to change. */
    if (ref->value && ref->record == core->records[slot] && ref->layout == world->core.layout &&
        ref->stamp == core->stamp && (uint16_t)ref->record == (uint16_t)ref->entity.bits &&
        recs_id_equals(ref->id, ref->found_id)) {
        return ref->value;
    }
    const void *value = recs_get(world, ref->entity, ref->id);
    /* Leaving a pool, or being disabled, does not show in the record. */
    const recs_type *type = recs_type_of(world, ref->id);
    ref->value = recs_type_is_pooled(type) || type->switched ? NULL : value;
    ref->record = core->records[slot];
    ref->layout = world->core.layout;
    ref->stamp = core->stamp;
    ref->found_id = ref->id;
    return value;
}
