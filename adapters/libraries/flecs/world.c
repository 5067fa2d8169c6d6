#include "world.h"

#include "ids.h"
#include "ownership.h"

#include <stdlib.h>

bool world_offers(const ecsuite_type *type) {
    const uint32_t known = ECSUITE_POOLED | ECSUITE_STABLE | ECSUITE_RELATION | ECSUITE_CASCADING |
                           ECSUITE_EXCLUSIVE | ECSUITE_OWNING;
    const bool aligned_tag = type->size == 0 && type->alignment > 1;
    return (type->traits & ~known) == 0 && !aligned_tag;
}

ecsuite_status world_new(const ecsuite_world_config *config, ecsuite_world **result) {
    ecsuite_world *world = calloc(1, sizeof *world);
    if (!world) return ECSUITE_NO_MEMORY;
    world->ecs = ecs_mini();
    if (ecsuite_orders_children(config)) world->trait = EcsOrderedChildren;
    ecs_vec_init_t(NULL, &world->stages, system_stage, 0);
    ecs_vec_init_t(NULL, &world->reserved, ecs_entity_t, 0);
    *result = world;
    return ECSUITE_OK;
}

void world_free(ecsuite_world *world) {
    const system_stage *stages = ecs_vec_first(&world->stages);
    for (int32_t i = 0; i < ecs_vec_count(&world->stages); i++) {
#ifdef FLECS_DEBUG
        /* A debug build refuses to free a queue that was never flushed, and no call discards one.
         */
        if (stages[i].has_commands) continue;
#endif
        ecs_stage_free(stages[i].stage);
    }
    ecs_vec_fini_t(NULL, &world->stages, system_stage);
    ecs_vec_fini_t(NULL, &world->reserved, ecs_entity_t);
    ecs_fini(world->ecs);
    free(world);
}

/* Does what ECS_COMPONENT and ECS_TAG do, for a type that is known only at run time. */
static ecs_entity_t register_type(ecs_world_t *ecs, const ecsuite_type *type) {
    const ecs_entity_t entity = ecs_entity(ecs, {.name = type->name, .use_low_id = true});
    if (type->size > 0) {
        ecs_component(ecs, {.entity = entity,
                            .type.size = (ecs_size_t)type->size,
                            .type.alignment = (ecs_size_t)type->alignment});
    }
    if (type->traits & ECSUITE_OWNING) ecs_set_hooks_id(ecs, entity, &owning_hooks);
    if (id_can_toggle(&(ecsuite_id){.type = type->number})) ecs_add_id(ecs, entity, EcsCanToggle);
    if (type->traits & ECSUITE_POOLED) ecs_add_id(ecs, entity, EcsDontFragment);
    if (type->traits & ECSUITE_EXCLUSIVE) ecs_add_id(ecs, entity, EcsExclusive);
    if (type->traits & ECSUITE_CASCADING) ecs_add_pair(ecs, entity, EcsOnDeleteTarget, EcsDelete);
    return entity;
}

ecsuite_status world_define(ecsuite_world *world, const ecsuite_type *type) {
    world->types[type->number] = type;
    world->type_entities[type->number] =
        type->number == ECSUITE_TYPE_CHILD_OF ? EcsChildOf : register_type(world->ecs, type);
    return ECSUITE_OK;
}

bool world_has_types(const ecsuite_world *world, uint32_t traits) {
    for (uint32_t number = 0; number < ECSUITE_NAMED_TYPE_COUNT; number++) {
        if (world->types[number] && (world->types[number]->traits & traits) == traits) return true;
    }
    return false;
}

/* Each of flecs's own entities has a name or is a query or an observer. The suite's never are. */
bool world_owns_table(const ecsuite_world *world, const ecs_table_t *table) {
    return ecs_table_has_id(world->ecs, table, ecs_pair_t(EcsIdentifier, EcsName)) ||
           ecs_table_has_id(world->ecs, table, ecs_pair_t(EcsPoly, EcsWildcard));
}
