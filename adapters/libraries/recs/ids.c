/* Which ids an entity holds and where, and the calls on relations. */
#include "parts.h"

#include <stdlib.h>

/* All ids for a null pattern. */
static recs_status read_ids(ecsuite_world *view, recs_entity entity, const ecsuite_id *pattern,
                            recs_id *ids, size_t capacity, size_t *count) {
    if (!pattern) return IN_VIEW(view, ids, entity, ids, capacity, count);
    return IN_VIEW(view, pairs, entity, to_id(view, pattern), ids, capacity, count);
}

static ecsuite_status list_pairs(ecsuite_world *view, ecsuite_entity entity,
                                 const ecsuite_id *pattern, const ecsuite_id_sink *sink) {
    size_t count;
    recs_status status = read_ids(view, to_entity(entity), pattern, NULL, 0, &count);
    if (status != RECS_OK) return from_status(status);
    recs_id *ids = allocate(count, sizeof *ids);
    status = read_ids(view, to_entity(entity), pattern, ids, count, &count);
    for (size_t i = 0; status == RECS_OK && i < count; i++) {
        ecsuite_id id = from_id(view, ids[i]);
        sink->id(sink->context, &id);
    }
    free(ids);
    return from_status(status);
}

static ecsuite_status list_ids(ecsuite_world *view, ecsuite_entity entity,
                               const ecsuite_id_sink *sink) {
    return list_pairs(view, entity, NULL, sink);
}

static ecsuite_status address(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                              uint64_t *out) {
    *out = (uintptr_t)recs_get(world_of(view), to_entity(entity), to_id(view, id));
    return from_status(recs_probe(world_of(view), to_entity(entity), to_id(view, id)));
}

static ecsuite_status table_of(ecsuite_world *view, ecsuite_entity entity, uint64_t *out) {
    uint32_t table = 0;
    recs_status status = recs_table_of(world_of(view), to_entity(entity), &table);
    *out = table;
    return from_status(status);
}

static ecsuite_status destroy_children(ecsuite_world *view, const ecsuite_id *pair) {
    recs_id id = to_id(view, pair);
    if (view->tx) return ECSUITE_UNSUPPORTED;
    return from_status(
        recs_destroy_children(world_of(view), recs_pair_relation(id), recs_pair_target(id)));
}

static ecsuite_status destroy_type(ecsuite_world *view, uint32_t type) {
    former_type *former = allocate(1, sizeof *former);
    *former =
        (former_type){recs_id_entity(view->state->ids[type]), type, view->state->former_types};
    view->state->former_types = former;
    return from_status(recs_destroy(world_of(view), former->entity));
}

const ecsuite_storage storage_table = {sizeof storage_table, list_ids, address, table_of};
const ecsuite_pairs pairs_table = {sizeof pairs_table, list_pairs, destroy_children, destroy_type};
