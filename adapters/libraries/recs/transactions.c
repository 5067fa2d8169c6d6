/* Making and ending views, and the calls that the transactions profile adds. */
#include "parts.h"

#include <stdlib.h>

static ecsuite_status hand_out(recs_status status, ecsuite_world made, ecsuite_world **view) {
    if (status != RECS_OK) return from_status(status);
    *view = allocate(1, sizeof made);
    **view = made;
    return ECSUITE_OK;
}

static ecsuite_status begin(ecsuite_world *world, uint32_t kind, ecsuite_world **view) {
    ecsuite_world made = {.state = world->state, .kind = VIEW_TRANSACTION};
    recs_status status;
    if (kind == ECSUITE_BEGIN_BULK_LOAD) {
        recs_load load = {0};
        status = recs_load_begin(world_of(world), &load);
        made.kind = VIEW_LOAD;
        made.tx = load.tx;
    } else if (kind == ECSUITE_BEGIN_READ_WRITE) {
        status = recs_tx_begin(world_of(world), &made.tx);
    } else {
        status = recs_tx_begin_read_only(world_of(world), &made.tx);
    }
    return hand_out(status, made, view);
}

static ecsuite_status worker(ecsuite_world *point_in_time, ecsuite_world **view) {
    ecsuite_world made = {.state = point_in_time->state, .kind = VIEW_TRANSACTION};
    recs_status status = recs_tx_begin_worker(point_in_time->tx, &made.tx);
    return hand_out(status, made, view);
}

static ecsuite_status commit(ecsuite_world *view) {
    if (view->kind == VIEW_LOAD) return from_status(recs_load_commit((recs_load){view->tx}));
    return from_status(recs_tx_commit(view->tx));
}

static ecsuite_status rollback(ecsuite_world *view) {
    if (view->kind == VIEW_LOAD) return from_status(recs_load_rollback((recs_load){view->tx}));
    return from_status(recs_tx_rollback(view->tx));
}

static void release(ecsuite_world *view) {
    if (view->kind == VIEW_TRANSACTION) recs_tx_free(view->tx);
    if (view->kind == VIEW_LOAD) recs_load_free((recs_load){view->tx});
    if (view->kind == VIEW_ACCESSOR) recs_archetype_free(view->archetype);
    free(view);
}

static ecsuite_status enable(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                             const void *data) {
    recs_id which = to_id(view, id);
    size_t size = size_of(view, id);
    if (view->kind == VIEW_HANDLE)
        return GIVING_ONE(view, id, data,
                          data ? recs_handle_enable_with(view->handle, which, data, size)
                               : recs_handle_enable(view->handle, which));
    if (data)
        return GIVING_ONE(view, id, data,
                          IN_VIEW(view, enable_with, to_entity(entity), which, data, size));
    return from_status(IN_VIEW(view, enable, to_entity(entity), which));
}

static ecsuite_status disable(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id) {
    if (view->kind == VIEW_HANDLE)
        return from_status(recs_handle_disable(view->handle, to_id(view, id)));
    return from_status(IN_VIEW(view, disable, to_entity(entity), to_id(view, id)));
}

static ecsuite_status state(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id) {
    return from_status(entity_probe(view, entity, id));
}

static recs_status open_in_transaction(recs_tx *tx, recs_entity entity, uint32_t mode,
                                       recs_handle_mut *handle, bool *found) {
    switch (mode) {
    case ECSUITE_OPEN_WRITABLE: return recs_tx_open_mut(tx, entity, handle);
    case ECSUITE_OPEN_TRY: return recs_tx_try_open(tx, entity, &handle->read_only, found);
    case ECSUITE_OPEN_WRITABLE | ECSUITE_OPEN_TRY:
        return recs_tx_try_open_mut(tx, entity, handle, found);
    default: return recs_tx_open(tx, entity, &handle->read_only);
    }
}

static recs_status open_in_accessor(recs_accessor accessor, recs_entity entity, uint32_t mode,
                                    recs_handle_mut *handle, bool *found) {
    switch (mode) {
    case ECSUITE_OPEN_WRITABLE: return recs_accessor_open_mut(accessor, entity, handle);
    case ECSUITE_OPEN_TRY:
        return recs_accessor_try_open(accessor, entity, &handle->read_only, found);
    case ECSUITE_OPEN_WRITABLE | ECSUITE_OPEN_TRY:
        return recs_accessor_try_open_mut(accessor, entity, handle, found);
    default: return recs_accessor_open(accessor, entity, &handle->read_only);
    }
}

static ecsuite_status open_entity(ecsuite_world *view, ecsuite_entity entity, uint32_t mode,
                                  ecsuite_world **handle) {
    ecsuite_world made = {.state = view->state, .kind = VIEW_HANDLE, .tx = view->tx};
    recs_entity which = to_entity(entity);
    bool found = true;
    recs_status status;
    if (view->kind == VIEW_ACCESSOR)
        status = open_in_accessor(view->accessor, which, mode, &made.handle, &found);
    else if (view->kind != VIEW_LOAD)
        status = open_in_transaction(view->tx, which, mode, &made.handle, &found);
    else if (mode & ECSUITE_OPEN_TRY)
        status = recs_load_try_open_mut((recs_load){view->tx}, which, &made.handle, &found);
    else
        status = recs_load_open_mut((recs_load){view->tx}, which, &made.handle);
    *handle = NULL;
    return found ? hand_out(status, made, handle) : from_status(status);
}

static recs_status declare(const ecsuite_world *view, const uint32_t *types, size_t count,
                           recs_archetype **archetype) {
    recs_id *ids = allocate(count, sizeof *ids);
    for (size_t i = 0; i < count; i++) ids[i] = view->state->ids[types[i]];
    recs_status status = recs_archetype_create(world_of(view), ids, count, archetype);
    free(ids);
    return status;
}

static ecsuite_status spawn_as(ecsuite_world *view, const uint32_t *types, size_t type_count,
                               const ecsuite_batch *batch, ecsuite_entity *entities) {
    if (!view->tx) return ECSUITE_UNSUPPORTED;
    recs_archetype *archetype;
    recs_status status = declare(view, types, type_count, &archetype);
    if (status != RECS_OK) return from_status(status);
    recs_value *given = to_values(view, batch->values, batch->value_count, batch->uniform);
    ecsuite_status answer = GIVING(view, batch->values, batch->value_count, batch->count,
                                   recs_tx_spawn_as(view->tx, archetype, batch->count, given,
                                                    batch->value_count, (recs_entity *)entities));
    free(given);
    recs_archetype_free(archetype);
    return answer;
}

static ecsuite_status accessor(ecsuite_world *transaction, const uint32_t *types, size_t type_count,
                               ecsuite_world **view) {
    ecsuite_world made = {
        .state = transaction->state, .kind = VIEW_ACCESSOR, .tx = transaction->tx};
    recs_status status = declare(transaction, types, type_count, &made.archetype);
    if (status != RECS_OK) return from_status(status);
    status = recs_tx_accessor(made.tx, made.archetype, &made.accessor);
    if (status != RECS_OK) recs_archetype_free(made.archetype);
    return hand_out(status, made, view);
}

static ecsuite_status append(ecsuite_world *handle, ecsuite_entity entity, const ecsuite_id *id,
                             int32_t item) {
    (void)entity;
    recs_editor editor;
    recs_status status = recs_editor_open(handle->handle, to_id(handle, id), &editor);
    if (status != RECS_OK) return from_status(status);
    status = recs_editor_append(&editor, &item, 1);
    recs_editor_close(&editor);
    return from_status(status);
}

static ecsuite_status items(ecsuite_world *handle, ecsuite_entity entity, const ecsuite_id *id,
                            const ecsuite_item_sink *sink) {
    (void)entity;
    enum { PIECE = 16 };
    int32_t piece[PIECE];
    size_t at = 0, length;
    do {
        recs_status status =
            recs_collection_read(handle->handle, to_id(handle, id), at, piece, PIECE, &length);
        if (status != RECS_OK) return from_status(status);
        for (size_t i = 0; i < PIECE && at < length; i++, at++) sink->item(sink->context, piece[i]);
    } while (at < length);
    return ECSUITE_OK;
}

static ecsuite_status retained_bytes(ecsuite_world *world, uint64_t *bytes) {
    *bytes = recs_world_stats(world_of(world)).retained_bytes;
    return ECSUITE_OK;
}

static ecsuite_status share(ecsuite_world *world, bool shared) {
    return from_status(recs_share(world_of(world), shared));
}

const ecsuite_transactions transactions_table = {
    .size = sizeof transactions_table,
    .begin = begin,
    .commit = commit,
    .rollback = rollback,
    .release = release,
    .enable = enable,
    .disable = disable,
    .state = state,
    .open = open_entity,
    .spawn_as = spawn_as,
    .accessor = accessor,
    .worker = worker,
    .append = append,
    .items = items,
    .retained_bytes = retained_bytes,
    .share = share,
};
