/* The core calls on one entity. */
#ifndef ADAPTERS_FLECS_ENTITIES_H
#define ADAPTERS_FLECS_ENTITIES_H

#include "world.h"

ecsuite_status entity_spawn(ecsuite_world *world, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity);
ecsuite_status entity_destroy(ecsuite_world *world, ecsuite_entity entity);
ecsuite_status entity_alive(ecsuite_world *world, ecsuite_entity entity, bool *alive);
ecsuite_status entity_add(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id);
ecsuite_status entity_set(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data);
ecsuite_status entity_get(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          void *data);
ecsuite_status entity_has(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          bool *has);
ecsuite_status entity_remove(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id);

#endif
