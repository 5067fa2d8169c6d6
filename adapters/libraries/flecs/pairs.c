#include "extensions.h"
#include "ids.h"

static void list_targets(ecsuite_world *world, ecsuite_entity entity, ecs_entity_t relation,
                         const ecsuite_id_sink *sink) {
    ecs_entity_t target;
    for (int32_t index = 0; (target = ecs_get_target(world->ecs, entity, relation, index));
         index++) {
        id_report(world, ecs_pair(relation, target), sink);
    }
}

static ecsuite_status list_pairs(ecsuite_world *world, ecsuite_entity entity,
                                 const ecsuite_id *pattern, const ecsuite_id_sink *sink) {
    if (id_is_pooled(world, pattern)) {
        list_targets(world, entity, world->type_entities[pattern->type], sink);
        return ECSUITE_OK;
    }
    if (pattern->type == ECSUITE_ANY_RELATION &&
        world_has_types(world, ECSUITE_POOLED | ECSUITE_RELATION)) {
        return ECSUITE_UNSUPPORTED;
    }
    const ecs_table_t *table = ecs_get_table(world->ecs, entity);
    const ecs_id_t wildcard = id_to_flecs(world, pattern);
    ecs_id_t pair = 0;
    int32_t index = -1;
    while ((index = ecs_search_offset(world->ecs, table, index + 1, wildcard, &pair)) != -1) {
        id_report(world, pair, sink);
    }
    return ECSUITE_OK;
}

static ecsuite_status destroy_children(ecsuite_world *world, const ecsuite_id *pair) {
    ecs_delete_with(world->ecs, id_to_flecs(world, pair));
    return ECSUITE_OK;
}

static ecsuite_status destroy_type(ecsuite_world *world, uint32_t type) {
    if (type == ECSUITE_TYPE_CHILD_OF) return ECSUITE_UNSUPPORTED; /* built in, and protected */
    ecs_delete(world->ecs, world->type_entities[type]);
    world->types[type] = NULL;
    return ECSUITE_OK;
}

const ecsuite_pairs pairs_extension = {
    .size = sizeof(ecsuite_pairs),
    .list_pairs = list_pairs,
    .destroy_children = destroy_children,
    .destroy_type = destroy_type,
};
