/* A bulk load: a transaction that offers only spawning and the two mut forms of open. It publishes
 * all of its entities or none. Each call is the recs_tx_ call of the same name. */
#ifndef RECS_LOAD_H
#define RECS_LOAD_H

#include <recs/open.h>

typedef struct recs_load {
    recs_tx *tx; /* private */
} recs_load;

RECS_INLINE recs_status recs_load_begin(recs_world *world, recs_load *load) {
    return recs_tx_begin(world, &load->tx);
}

RECS_INLINE recs_status recs_load_spawn_many(recs_load load, size_t count, const recs_value *values,
                                             size_t value_count, recs_entity *entities) {
    return recs_tx_spawn_many(load.tx, count, values, value_count, entities);
}

RECS_INLINE recs_status recs_load_spawn_as(recs_load load, const recs_archetype *archetype,
                                           size_t count, const recs_value *values,
                                           size_t value_count, recs_entity *entities) {
    return recs_tx_spawn_as(load.tx, archetype, count, values, value_count, entities);
}

RECS_INLINE recs_status recs_load_open_mut(recs_load load, recs_entity entity,
                                           recs_handle_mut *handle) {
    return recs_tx_open_mut(load.tx, entity, handle);
}

RECS_INLINE recs_status recs_load_try_open_mut(recs_load load, recs_entity entity,
                                               recs_handle_mut *handle, bool *found) {
    return recs_tx_try_open_mut(load.tx, entity, handle, found);
}

RECS_INLINE recs_status recs_load_commit(recs_load load) {
    return recs_tx_commit(load.tx);
}

RECS_INLINE recs_status recs_load_rollback(recs_load load) {
    return recs_tx_rollback(load.tx);
}

RECS_INLINE void recs_load_free(recs_load load) {
    recs_tx_free(load.tx);
}

#endif
