/* Point reads in a transaction. */
#include "transactions/view.h"
#include <recs/access.h>
#include <recs/detail/copy.h>

recs_status recs_tx_probe(const recs_tx *tx, recs_entity entity, recs_id id) {
    RECS_TRY(recs_tx_check_open(tx));
    recs_tx_read_begin(tx);
    recs_layers layers;
    bool lives = recs_view_find(tx, entity, &layers);
    return recs_tx_read_end(tx, lives ? recs_view_probe(&layers, id) : RECS_DEAD);
}

static RECS_NOINLINE recs_status read_layers(const recs_tx *tx, recs_entity entity, recs_id id,
                                             void *value, size_t size) {
    recs_layers layers;
    if (!recs_view_find(tx, entity, &layers)) return RECS_DEAD;
    if (recs_id_is_wildcard(id)) return RECS_WILDCARD;
    if (!recs_view_id_lives(tx, id)) return RECS_ABSENT;
    const recs_type *type = recs_type_of(tx->world, id);
    if (type->size == 0 || size != type->size) return RECS_INVALID;
    recs_cell cell = recs_view_cell(&layers, id, type).cell;
    RECS_TRY(recs_cell_status(cell));
    if (value) recs_store(value, cell.value, size);
    return RECS_OK;
}

/* The inline paths are closed in a shared world, but open to a reader that holds the latch. */
RECS_INLINE bool find_latched(const recs_world *world, recs_entity entity, recs_id id, size_t size,
                              unsigned char **value) {
    const recs_core *core = &world->core;
    const recs_route *route = recs_route_for(world, id);
    if (RECS_LIKELY(route)) {
        recs_finder finder = {core->records, core->fresh_slot, *route};
        return finder.route.size == size && recs_finder_value(&finder, entity, false, value);
    }
    recs_pool *pool;
    if (!recs_core_pool(core, core->pool_count, id, &pool) || !recs_pool_serves(pool, entity)) {
        return false;
    }
    *value = recs_pool_value(pool, recs_slot_of(entity));
    return size != 0 && size == pool->values.size;
}

recs_status recs_tx_read(const recs_tx *tx, recs_entity entity, recs_id id, void *value,
                         size_t size) {
    RECS_TRY(recs_tx_check_open(tx));
    recs_require_own_id(tx->world, id);
    recs_tx_read_begin(tx);
    unsigned char *stored;
    if (recs_view_is_plain(tx, entity) && value &&
        find_latched(tx->world, entity, id, size, &stored)) {
        recs_copy(value, stored, size);
        return recs_tx_read_end(tx, RECS_OK);
    }
    return recs_tx_read_end(tx, read_layers(tx, entity, id, value, size));
}

static recs_status list(const recs_tx *tx, recs_entity entity, const recs_id *pattern, recs_id *ids,
                        size_t capacity, size_t *count) {
    RECS_TRY(recs_tx_check_open(tx));
    recs_tx_read_begin(tx);
    recs_layers layers;
    size_t found = 0;
    bool lives = recs_view_find(tx, entity, &layers);
    recs_view_walk walk = recs_view_walk_start(&layers);
    for (recs_id id; lives && recs_view_walk_next(&walk, pattern, &id); found++) {
        if (ids && found < capacity) ids[found] = id;
    }
    if (count) *count = found;
    return recs_tx_read_end(tx, lives ? RECS_OK : RECS_DEAD);
}

recs_status recs_tx_ids(const recs_tx *tx, recs_entity entity, recs_id *ids, size_t capacity,
                        size_t *count) {
    return list(tx, entity, NULL, ids, capacity, count);
}

recs_status recs_tx_pairs(const recs_tx *tx, recs_entity entity, recs_id pattern, recs_id *pairs,
                          size_t capacity, size_t *count) {
    return list(tx, entity, &pattern, pairs, capacity, count);
}
