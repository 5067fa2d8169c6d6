#ifndef ADAPTERS_ENTT_ENTITIES_HPP
#define ADAPTERS_ENTT_ENTITIES_HPP

#include "world.hpp"

/* registry.get_or_emplace and registry.emplace_or_replace, for a named storage. */
ecsuite_status entity_add(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id);
ecsuite_status entity_set(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                          const void *data);

#endif
