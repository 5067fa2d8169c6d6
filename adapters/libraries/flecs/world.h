/* A flecs world, and the ids that the catalogue's types have in it. */
#ifndef ADAPTERS_FLECS_WORLD_H
#define ADAPTERS_FLECS_WORLD_H

#include <ecsuite/adapter.h>

#include <flecs.h>

typedef struct system_stage {
    int32_t system;
    ecs_world_t *stage;
    bool has_commands;
} system_stage;

struct ecsuite_world {
    ecs_world_t *ecs;
    /* What each entity is spawned with: EcsOrderedChildren where order matters, or else 0. */
    ecs_id_t trait;
    size_t killers; /* observers whose reaction is a destroy */

    /* By catalogue number; null and 0 until the type is defined. */
    const ecsuite_type *types[ECSUITE_TYPE_END];
    ecs_entity_t type_entities[ECSUITE_TYPE_END];

    /* A system_stage for each system that has rented, in their order, and the entities that their
     * spawns have reserved. */
    ecs_vec_t stages;
    ecs_vec_t reserved;
};

bool world_offers(const ecsuite_type *type);
ecsuite_status world_new(const ecsuite_world_config *config, ecsuite_world **result);
void world_free(ecsuite_world *world);
ecsuite_status world_define(ecsuite_world *world, const ecsuite_type *type);

/* Whether a type with all of these traits is defined. */
bool world_has_types(const ecsuite_world *world, uint32_t traits);
/* Whether the table holds entities that flecs made for itself: types, modules and queries. */
bool world_owns_table(const ecsuite_world *world, const ecs_table_t *table);

#endif
