/* Entity handles inside a transaction. A handle is two words that name an entity: it survives any
 * move, and values go in and out of it by copy. It must stay with its transaction and its thread.
 * Where it does not, calls are RECS_INVALID; only a debug build checks the thread. */
#ifndef RECS_OPEN_H
#define RECS_OPEN_H

#include <recs/transaction.h>

typedef struct recs_handle {
    recs_tx *tx; /* private, as is `bits` */
    uint64_t bits;
} recs_handle;

/* The calls that take a recs_handle take this too. In C, pass `.read_only` to your own. */
typedef struct recs_handle_mut {
    recs_handle read_only;
#ifdef __cplusplus
    operator recs_handle() const {
        return read_only;
    }
#endif
} recs_handle_mut;

/* The five entry points, on a transaction or a worker. For an entity that the view does not have,
 * the open forms are RECS_DEAD, and the others are RECS_OK with false. The mut forms are first of
 * all RECS_READ_ONLY on a read-only transaction. */
RECS_API recs_status recs_tx_open(recs_tx *tx, recs_entity entity, recs_handle *handle);
RECS_API recs_status recs_tx_open_mut(recs_tx *tx, recs_entity entity, recs_handle_mut *handle);
RECS_API recs_status recs_tx_try_open(recs_tx *tx, recs_entity entity, recs_handle *handle,
                                      bool *found);
RECS_API recs_status recs_tx_try_open_mut(recs_tx *tx, recs_entity entity, recs_handle_mut *handle,
                                          bool *found);
RECS_API recs_status recs_tx_is_alive(const recs_tx *tx, recs_entity entity, bool *alive);

/* The same five, for work on committed entities: the transaction's pending spawns and destroys
 * are hidden, which saves looking through its pending changes unless it has destroyed something. */
typedef struct recs_accessor {
    recs_tx *tx; /* private, as is `archetype` */
    const recs_archetype *archetype;
} recs_accessor;

RECS_API recs_status recs_tx_accessor(recs_tx *tx, const recs_archetype *archetype,
                                      recs_accessor *accessor);
RECS_API recs_status recs_accessor_open(recs_accessor accessor, recs_entity entity,
                                        recs_handle *handle);
RECS_API recs_status recs_accessor_open_mut(recs_accessor accessor, recs_entity entity,
                                            recs_handle_mut *handle);
RECS_API recs_status recs_accessor_try_open(recs_accessor accessor, recs_entity entity,
                                            recs_handle *handle, bool *found);
RECS_API recs_status recs_accessor_try_open_mut(recs_accessor accessor, recs_entity entity,
                                                recs_handle_mut *handle, bool *found);
RECS_API recs_status recs_accessor_is_alive(recs_accessor accessor, recs_entity entity,
                                            bool *alive);

RECS_API recs_entity recs_handle_entity(recs_handle handle);
RECS_API recs_status recs_handle_probe(recs_handle handle, recs_id id);
RECS_API recs_status recs_handle_read(recs_handle handle, recs_id id, void *value, size_t size);

/* Never adds: RECS_ABSENT if the id is not held. */
RECS_API recs_status recs_handle_set(recs_handle_mut handle, recs_id id, const void *value,
                                     size_t size);
RECS_API recs_status recs_handle_enable(recs_handle_mut handle, recs_id id);
RECS_API recs_status recs_handle_disable(recs_handle_mut handle, recs_id id);
RECS_API recs_status recs_handle_enable_with(recs_handle_mut handle, recs_id id, const void *value,
                                             size_t size);

#ifndef __cplusplus
RECS_INLINE recs_handle recs_detail_same_handle(recs_handle handle) {
    return handle;
}

RECS_INLINE recs_handle recs_detail_inner_handle(recs_handle_mut handle) {
    return handle.read_only;
}

/* Either kind of handle, as a recs_handle. */
#define RECS_HANDLE(handle)                                                                        \
    _Generic((handle), recs_handle_mut                                                             \
             : recs_detail_inner_handle, default                                                   \
             : recs_detail_same_handle)(handle)

#define recs_handle_entity(handle) recs_handle_entity(RECS_HANDLE(handle))
#define recs_handle_probe(handle, ...) recs_handle_probe(RECS_HANDLE(handle), __VA_ARGS__)
#define recs_handle_read(handle, ...) recs_handle_read(RECS_HANDLE(handle), __VA_ARGS__)
#endif

#endif
