#include "transactions/handle.h"

#include "transactions/put.h"

/* The accessor's flavour looks at the snapshot, and at pending changes only for destroys. */
typedef enum flavour { BY_TRANSACTION, BY_ACCESSOR } flavour;

static RECS_NOINLINE bool lives_in_layers(const recs_tx *tx, recs_entity entity, flavour by) {
    recs_layers layers;
    if (by == BY_TRANSACTION) return recs_view_find(tx, entity, &layers);
    if (!recs_snapshot_find(tx, entity, &layers)) return false;
    const recs_pending *pending = recs_pending_find(tx, entity);
    return !pending || !pending->destroyed;
}

RECS_INLINE recs_status look_up(const recs_tx *tx, recs_entity entity, flavour by, bool *alive) {
    *alive = false;
    RECS_TRY(recs_tx_check_open(tx));
    recs_tx_read_begin(tx);
    bool own_changes_matter = by == BY_ACCESSOR ? tx->has_destroyed : tx->pending.count != 0;
    if (!own_changes_matter && tx->world->history.by_entity.count == 0) {
        *alive = recs_lives(tx->world, entity);
    } else {
        *alive = lives_in_layers(tx, entity, by);
    }
    return recs_tx_read_end(tx, RECS_OK);
}

/* With a null `found`, a missing entity is an error. */
RECS_INLINE recs_status open_entity(recs_tx *tx, recs_entity entity, flavour by,
                                    recs_handle *handle, bool *found) {
    bool alive;
    recs_status status = look_up(tx, entity, by, &alive);
    *handle = alive ? (recs_handle){tx, entity.bits | recs_seal_of(tx)} : (recs_handle){0};
    if (found) *found = alive;
    return status == RECS_OK && !alive && !found ? RECS_DEAD : status;
}

RECS_INLINE recs_status open_mut(recs_tx *tx, recs_entity entity, flavour by,
                                 recs_handle_mut *handle, bool *found) {
    recs_status status = recs_tx_check_writable(tx);
    if (status == RECS_OK) return open_entity(tx, entity, by, &handle->read_only, found);
    *handle = (recs_handle_mut){{0}};
    if (found) *found = false;
    return status;
}

recs_status recs_tx_open(recs_tx *tx, recs_entity entity, recs_handle *handle) {
    return open_entity(tx, entity, BY_TRANSACTION, handle, NULL);
}

recs_status recs_tx_open_mut(recs_tx *tx, recs_entity entity, recs_handle_mut *handle) {
    return open_mut(tx, entity, BY_TRANSACTION, handle, NULL);
}

recs_status recs_tx_try_open(recs_tx *tx, recs_entity entity, recs_handle *handle, bool *found) {
    return open_entity(tx, entity, BY_TRANSACTION, handle, found);
}

recs_status recs_tx_try_open_mut(recs_tx *tx, recs_entity entity, recs_handle_mut *handle,
                                 bool *found) {
    return open_mut(tx, entity, BY_TRANSACTION, handle, found);
}

recs_status recs_tx_is_alive(const recs_tx *tx, recs_entity entity, bool *alive) {
    return look_up(tx, entity, BY_TRANSACTION, alive);
}

recs_status recs_tx_accessor(recs_tx *tx, const recs_archetype *archetype,
                             recs_accessor *accessor) {
    *accessor = (recs_accessor){tx, archetype};
    RECS_TRY(recs_tx_check_open(tx));
    return archetype && archetype->world == tx->world ? RECS_OK : RECS_INVALID;
}

recs_status recs_accessor_open(recs_accessor accessor, recs_entity entity, recs_handle *handle) {
    return open_entity(accessor.tx, entity, BY_ACCESSOR, handle, NULL);
}

recs_status recs_accessor_open_mut(recs_accessor accessor, recs_entity entity,
                                   recs_handle_mut *handle) {
    return open_mut(accessor.tx, entity, BY_ACCESSOR, handle, NULL);
}

recs_status recs_accessor_try_open(recs_accessor accessor, recs_entity entity, recs_handle *handle,
                                   bool *found) {
    return open_entity(accessor.tx, entity, BY_ACCESSOR, handle, found);
}

recs_status recs_accessor_try_open_mut(recs_accessor accessor, recs_entity entity,
                                       recs_handle_mut *handle, bool *found) {
    return open_mut(accessor.tx, entity, BY_ACCESSOR, handle, found);
}

recs_status recs_accessor_is_alive(recs_accessor accessor, recs_entity entity, bool *alive) {
    return look_up(accessor.tx, entity, BY_ACCESSOR, alive);
}

/* The brackets keep out the macros that accept either kind of handle. */
recs_entity(recs_handle_entity)(recs_handle handle) {
    return recs_entity_behind(handle);
}

recs_status(recs_handle_probe)(recs_handle handle, recs_id id) {
    RECS_TRY(recs_handle_check(handle));
    return recs_tx_probe(handle.tx, recs_entity_behind(handle), id);
}

recs_status(recs_handle_read)(recs_handle handle, recs_id id, void *value, size_t size) {
    RECS_TRY(recs_handle_check(handle));
    return recs_tx_read(handle.tx, recs_entity_behind(handle), id, value, size);
}

recs_status recs_handle_set(recs_handle_mut handle, recs_id id, const void *value, size_t size) {
    recs_handle inner = handle.read_only;
    RECS_TRY(recs_handle_check(inner));
    return recs_tx_set_held(inner.tx, recs_entity_behind(inner), id, value, size);
}

recs_status recs_handle_enable(recs_handle_mut handle, recs_id id) {
    RECS_TRY(recs_handle_check(handle.read_only));
    return recs_tx_enable(handle.read_only.tx, recs_entity_behind(handle.read_only), id);
}

recs_status recs_handle_disable(recs_handle_mut handle, recs_id id) {
    RECS_TRY(recs_handle_check(handle.read_only));
    return recs_tx_disable(handle.read_only.tx, recs_entity_behind(handle.read_only), id);
}

recs_status recs_handle_enable_with(recs_handle_mut handle, recs_id id, const void *value,
                                    size_t size) {
    recs_handle inner = handle.read_only;
    RECS_TRY(recs_handle_check(inner));
    return recs_tx_enable_with(inner.tx, recs_entity_behind(inner), id, value, size);
}
