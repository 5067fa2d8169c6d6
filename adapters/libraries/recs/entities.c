/* Calls on entities, one at a time and in bulk, in any view. */
#include "parts.h"

#include <stdlib.h>

_Static_assert(sizeof(recs_entity) == sizeof(ecsuite_entity), "lists of handles pass as they are");

static recs_status spawn_one(ecsuite_world *view, const recs_value *values, size_t count,
                             recs_entity *entity) {
    if (view->kind == VIEW_LOAD)
        return recs_load_spawn_many((recs_load){view->tx}, 1, values, count, entity);
    if (count == 0) return IN_VIEW(view, spawn, entity);
    return IN_VIEW(view, spawn_with, values, count, entity);
}

ecsuite_status entity_spawn(ecsuite_world *view, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity) {
    recs_value *given = to_values(view, values, count, true);
    recs_entity spawned = RECS_NULL;
    ecsuite_status status = GIVING(view, values, count, 1, spawn_one(view, given, count, &spawned));
    free(given);
    *entity = spawned.bits;
    return status;
}

ecsuite_status entity_destroy(ecsuite_world *view, ecsuite_entity entity) {
    return from_status(IN_VIEW(view, destroy, to_entity(entity)));
}

ecsuite_status entity_alive(ecsuite_world *view, ecsuite_entity entity, bool *alive) {
    if (view->kind == VIEW_ACCESSOR)
        return from_status(recs_accessor_is_alive(view->accessor, to_entity(entity), alive));
    if (view->tx) return from_status(recs_tx_is_alive(view->tx, to_entity(entity), alive));
    *alive = recs_is_alive(world_of(view), to_entity(entity));
    return ECSUITE_OK;
}

ecsuite_status entity_add(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id) {
    return from_status(IN_VIEW(view, add, to_entity(entity), to_id(view, id)));
}

ecsuite_status entity_set(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data) {
    size_t size = size_of(view, id);
    if (view->kind == VIEW_HANDLE)
        return GIVING_ONE(view, id, data,
                          recs_handle_set(view->handle, to_id(view, id), data, size));
    return GIVING_ONE(view, id, data,
                      IN_VIEW(view, set, to_entity(entity), to_id(view, id), data, size));
}

ecsuite_status entity_get(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                          void *data) {
    size_t size = size_of(view, id);
    if (view->kind == VIEW_HANDLE)
        return from_status(recs_handle_read(view->handle, to_id(view, id), data, size));
    return from_status(IN_VIEW(view, read, to_entity(entity), to_id(view, id), data, size));
}

recs_status entity_probe(const ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id) {
    if (view->kind == VIEW_HANDLE) return recs_handle_probe(view->handle, to_id(view, id));
    return IN_VIEW(view, probe, to_entity(entity), to_id(view, id));
}

ecsuite_status entity_has(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                          bool *has) {
    recs_status status = entity_probe(view, entity, id);
    bool held = status == RECS_OK || status == RECS_DISABLED;
    /* The probe tells dead from absent, but recs_has is the call that games make. */
    *has = view->tx ? held : recs_has(world_of(view), to_entity(entity), to_id(view, id));
    return held || status == RECS_ABSENT || *has ? ECSUITE_OK : from_status(status);
}

ecsuite_status entity_remove(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id) {
    return from_status(IN_VIEW(view, remove, to_entity(entity), to_id(view, id)));
}

static ecsuite_status count_all(ecsuite_world *view, uint64_t *count) {
    static const recs_query_desc everything;
    size_t counted = view->tx ? 0 : recs_count_all(world_of(view));
    recs_status status =
        view->tx ? recs_tx_count_matching(view->tx, &everything, &counted) : RECS_OK;
    *count = counted;
    return from_status(status);
}

static ecsuite_status clear(ecsuite_world *view, ecsuite_entity entity) {
    return from_status(IN_VIEW(view, clear, to_entity(entity)));
}

static ecsuite_status spawn_many(ecsuite_world *view, const ecsuite_batch *batch,
                                 ecsuite_entity *entities) {
    recs_value *given = to_values(view, batch->values, batch->value_count, batch->uniform);
    ecsuite_status status = GIVING(view, batch->values, batch->value_count, batch->count,
                                   IN_VIEW(view, spawn_many, batch->count, given,
                                           batch->value_count, (recs_entity *)entities));
    free(given);
    return status;
}

static ecsuite_status destroy_many(ecsuite_world *view, const ecsuite_entity *entities,
                                   size_t count) {
    return from_status(IN_VIEW(view, destroy_many, (const recs_entity *)entities, count));
}

static ecsuite_status add_several(ecsuite_world *view, ecsuite_entity entity,
                                  const ecsuite_value *values, size_t count) {
    recs_value *given = to_values(view, values, count, true);
    ecsuite_status status = GIVING(view, values, count, 1,
                                   recs_add_ids(world_of(view), to_entity(entity), given, count));
    free(given);
    return status;
}

static ecsuite_status remove_several(ecsuite_world *view, ecsuite_entity entity,
                                     const ecsuite_id *ids, size_t count) {
    recs_id *given = allocate(count, sizeof *given);
    for (size_t i = 0; i < count; i++) given[i] = to_id(view, &ids[i]);
    recs_status status = recs_remove_ids(world_of(view), to_entity(entity), given, count);
    free(given);
    return from_status(status);
}

const ecsuite_bulk bulk_table = {sizeof bulk_table, count_all,    clear,
                                 spawn_many,        destroy_many, destroy_matching,
                                 remove_matching,   add_several,  remove_several};
