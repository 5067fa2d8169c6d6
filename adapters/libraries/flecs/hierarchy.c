/* flecs orders the children of a parent that has the trait OrderedChildren, by ChildOf alone. */
#include "extensions.h"
#include "ids.h"
#include "queries.h"

static ecsuite_status children(ecsuite_world *world, const ecsuite_id *pair,
                               const ecsuite_entity_sink *sink) {
    if (pair->type != ECSUITE_TYPE_CHILD_OF) return ECSUITE_UNSUPPORTED;
    ecs_iter_t rows = ecs_children(world->ecs, pair->target);
    while (ecs_children_next(&rows)) rows_report(&rows, sink);
    return ECSUITE_OK;
}

/* ecs_set_child_order takes the whole of the new order. */
static ecsuite_status place(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *pair,
                            uint64_t index) {
    if (pair->type != ECSUITE_TYPE_CHILD_OF) return ECSUITE_UNSUPPORTED;
    ecs_add_id(world->ecs, entity, ecs_childof(pair->target));
    const ecs_entities_t before = ecs_get_ordered_children(world->ecs, pair->target);
    ecs_entity_t *order = ecs_os_malloc_n(ecs_entity_t, before.count + 1);
    int32_t count = 0;
    for (int32_t i = 0; i < before.count; i++) {
        if (before.ids[i] != entity) order[count++] = before.ids[i];
    }
    int32_t at = count++;
    for (; (uint64_t)at > index; at--) order[at] = order[at - 1];
    order[at] = entity;
    ecs_set_child_order(world->ecs, pair->target, order, count);
    ecs_os_free(order);
    return ECSUITE_OK;
}

/* An optional cascade term sorts a cached query by depth, whatever its id. */
static ecsuite_status walk(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                           const ecsuite_entity_sink *sink) {
    if (count == FLECS_TERM_COUNT_MAX) return ECSUITE_UNSUPPORTED;
    ecs_query_desc_t description = {.cache_kind = EcsQueryCacheAuto};
    const ecsuite_status status = query_describe(world, terms, count, &description);
    if (status != ECSUITE_OK) return status;
    description.terms[count] = (ecs_term_t){
        .id = EcsOrderedChildren, .src.id = EcsCascade, .trav = EcsChildOf, .oper = EcsOptional};
    ecs_query_t *query = ecs_query_init(world->ecs, &description);
    if (!query) return ECSUITE_REFUSED;
    ecs_iter_t rows = ecs_query_iter(world->ecs, query);
    while (ecs_query_next(&rows)) {
        if (!rows.table || !world_owns_table(world, rows.table)) rows_report(&rows, sink);
    }
    ecs_query_fini(query);
    return ECSUITE_OK;
}

const ecsuite_hierarchy hierarchy_extension = {
    .size = sizeof(ecsuite_hierarchy),
    .children = children,
    .place = place,
    .walk = walk,
};
