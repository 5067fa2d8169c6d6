#include "transactions/put.h"

#include "notices/journal.h"
#include "storage/rows.h"

typedef enum put_mode { PUT_ADD, PUT_SET, PUT_SET_HELD, PUT_ENABLE } put_mode;

bool recs_tx_write_begin(recs_tx *tx, recs_id id) {
    recs_tx_read_begin(tx);
    if (!recs_type_of(tx->world, id)->in_place) return false;
    recs_tx_read_end(tx, RECS_OK);
    recs_write_begin(tx->world);
    return true;
}

recs_status recs_tx_write_end(recs_tx *tx, bool in_place, recs_status status) {
    return in_place ? recs_write_end(tx->world, status) : recs_tx_read_end(tx, status);
}

recs_version *recs_tx_revise(recs_tx *tx, const recs_layers *layers, recs_id id, recs_type *type,
                             recs_seen seen) {
    recs_version *own = recs_pending_write(tx, recs_pending_touch(tx, layers->at.entity), id, type);
    if (own->has_value) return own;
    own->has_value = true;
    recs_store(recs_version_value(own), seen.cell.value, type->size);
    if (type->element_size != 0) own->list = recs_list_retain(recs_view_list(layers, seen, type));
    return own;
}

static recs_status attach(recs_tx *tx, const recs_layers *layers, recs_id id, recs_type *type,
                          const void *value) {
    RECS_TRY(recs_tx_check_can_commit(tx));
    recs_need need = {.entities = 1};
    recs_need_writes(&need, type, type->exclusive ? 2 : 1);
    RECS_TRY(recs_pending_reserve(tx, need));
    recs_pending *pending = recs_pending_touch(tx, layers->at.entity);
    if (type->exclusive) {
        recs_view_walk walk = recs_view_walk_start(layers);
        recs_id any_target = recs_pair(id, RECS_ANY), displaced;
        if (recs_view_walk_next(&walk, &any_target, &displaced)) {
            recs_pending_remove(tx, pending, displaced, type);
        }
    }
    recs_pending_add(tx, pending, id, type, value);
    return RECS_OK;
}

static void store_bit(recs_tx *tx, recs_entity entity, recs_id id, recs_type *type, bool disabled) {
    recs_pending_write(tx, recs_pending_touch(tx, entity), id, type)->disabled = disabled;
}

/* The cell may be the world's, the transaction's own, or one that only older snapshots still have.
 */
static recs_status prepare_in_place(recs_tx *tx, const recs_layers *layers, recs_notice write,
                                    recs_seen *seen, const void *value) {
    recs_world *world = tx->world;
    if (!seen->holder) {
        if (!write.type->pool) RECS_TRY(recs_rows_unpin(world, layers->at.table));
        seen->cell.value = recs_cell_at(&layers->at, write.id, write.type).value;
        return world->noticing.is_on ? recs_notice_write(world, write, seen->cell.value, value)
                                     : RECS_OK;
    }
    if (!write.type->owner || seen->holder == recs_pending_version(layers->pending, write.id))
        return RECS_OK;
    /* Such a cell only borrows its value, so the new one is let go as the old one was. */
    write.kind = RECS_NOTICE_DROP;
    return recs_notice_keep(world, write, value);
}

static recs_status overwrite(recs_tx *tx, const recs_layers *layers, recs_id id, recs_type *type,
                             recs_seen seen, const void *value) {
    if (!type->in_place || seen.cell.disabled || type->owner)
        RECS_TRY(recs_pending_reserve_one(tx, type));
    if (type->in_place) {
        recs_notice write = {layers->at.entity, id, type, RECS_NOTICE_WRITE};
        RECS_TRY(prepare_in_place(tx, layers, write, &seen, value));
    }
    if (type->owner && seen.holder && seen.holder == recs_pending_version(layers->pending, id))
        recs_pending_supersede(tx, type, seen.cell.value);
    if (!type->in_place)
        seen.cell.value = recs_version_value(recs_tx_revise(tx, layers, id, type, seen));
    recs_store(seen.cell.value, value, type->size);
    if (seen.cell.disabled) store_bit(tx, layers->at.entity, id, type, false);
    return RECS_OK;
}

static recs_status put(recs_tx *tx, recs_entity entity, recs_id id, const void *value, size_t size,
                       put_mode mode) {
    recs_type *type = recs_type_of(tx->world, id);
    if (!type->in_place || mode == PUT_ADD || mode == PUT_ENABLE) {
        RECS_TRY(recs_tx_check_can_commit(tx));
    }
    recs_layers layers;
    if (!recs_view_find(tx, entity, &layers)) return RECS_DEAD;
    RECS_TRY(recs_view_id_check(tx, id));
    if (layers.at.table && recs_is_component_at(&layers.at)) return RECS_INVALID;
    if (mode != PUT_ADD) RECS_TRY(recs_type_check_value(type, value, size));
    if (mode == PUT_ENABLE && !type->has_enabled_bit) return RECS_INVALID;

    recs_seen seen = recs_view_cell(&layers, id, type);
    if (!seen.cell.present) {
        return mode == PUT_SET_HELD ? RECS_ABSENT : attach(tx, &layers, id, type, value);
    }
    if (mode == PUT_ADD) return RECS_OK;
    if (seen.cell.disabled && mode != PUT_ENABLE) return RECS_DISABLED;
    return overwrite(tx, &layers, id, type, seen, value);
}

static recs_status put_latched(recs_tx *tx, recs_entity entity, recs_id id, const void *value,
                               size_t size, put_mode mode) {
    RECS_TRY(recs_tx_check_writable(tx));
    bool in_place = recs_tx_write_begin(tx, id);
    return recs_tx_write_end(tx, in_place, put(tx, entity, id, value, size, mode));
}

recs_status recs_tx_add(recs_tx *tx, recs_entity entity, recs_id id) {
    return put_latched(tx, entity, id, NULL, 0, PUT_ADD);
}

recs_status recs_tx_set(recs_tx *tx, recs_entity entity, recs_id id, const void *value,
                        size_t size) {
    return put_latched(tx, entity, id, value, size, PUT_SET);
}

recs_status recs_tx_set_held(recs_tx *tx, recs_entity entity, recs_id id, const void *value,
                             size_t size) {
    return put_latched(tx, entity, id, value, size, PUT_SET_HELD);
}

recs_status recs_tx_enable_with(recs_tx *tx, recs_entity entity, recs_id id, const void *value,
                                size_t size) {
    return put_latched(tx, entity, id, value, size, PUT_ENABLE);
}

static recs_status flip(recs_tx *tx, recs_entity entity, recs_id id, bool disabled) {
    recs_layers layers;
    if (!recs_view_find(tx, entity, &layers)) return RECS_DEAD;
    RECS_TRY(recs_id_check_enabled_bit(tx->world, id));
    recs_status state = recs_view_probe(&layers, id);
    if (state == RECS_ABSENT) return RECS_ABSENT;
    if ((state == RECS_DISABLED) == disabled) return RECS_OK;
    recs_type *type = recs_type_of(tx->world, id);
    RECS_TRY(recs_pending_reserve_one(tx, type));
    store_bit(tx, entity, id, type, disabled);
    return RECS_OK;
}

static recs_status flip_latched(recs_tx *tx, recs_entity entity, recs_id id, bool disabled) {
    RECS_TRY(recs_tx_check_can_commit(tx));
    recs_tx_read_begin(tx);
    return recs_tx_read_end(tx, flip(tx, entity, id, disabled));
}

recs_status recs_tx_enable(recs_tx *tx, recs_entity entity, recs_id id) {
    return flip_latched(tx, entity, id, false);
}

recs_status recs_tx_disable(recs_tx *tx, recs_entity entity, recs_id id) {
    return flip_latched(tx, entity, id, true);
}
