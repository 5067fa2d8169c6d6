/* Translates ids between the suite and flecs. Handles need no translation. */
#ifndef ADAPTERS_FLECS_IDS_H
#define ADAPTERS_FLECS_IDS_H

#include "world.h"

/* A `*` becomes EcsWildcard. */
ecs_id_t id_to_flecs(const ecsuite_world *world, const ecsuite_id *id);

/* A `*` becomes EcsAny, with which a query yields an entity once, and not once for each pair. */
ecs_id_t id_to_flecs_term(const ecsuite_world *world, const ecsuite_id *id);

ecsuite_id id_from_flecs(const ecsuite_world *world, ecs_id_t id);

/* Whether flecs keeps it on an entity for its own purposes. */
bool id_is_built_in(const ecsuite_world *world, ecs_id_t id);
bool id_is_alive(const ecsuite_world *world, const ecsuite_id *id);

/* Null for an entity that serves as an id, and for any relation. */
const ecsuite_type *id_type(const ecsuite_world *world, const ecsuite_id *id);

/* Passes a flecs id that an entity holds to the sink. */
void id_report(const ecsuite_world *world, ecs_id_t id, const ecsuite_id_sink *sink);

/* The size of the id's value: 0 for a tag or a wildcard. */
size_t id_size(const ecsuite_world *world, const ecsuite_id *id);

bool id_is_pooled(const ecsuite_world *world, const ecsuite_id *id);

/* Only a component registered with the CanToggle trait has an enabled bit. The trait takes its
 * queries off flecs's usual path, so G and H have it and the other types do not. */
static inline bool id_can_toggle(const ecsuite_id *id) {
    return id->type == ECSUITE_TYPE_G || id->type == ECSUITE_TYPE_H;
}

#endif
