/* Ordered children and walks. Each call is claimed by the feature of its name. `pair` is
 * (ChildOf,parent), or under `pooled-pairs` (PoolChildOf,parent). */
#ifndef ECSUITE_HIERARCHY_H
#define ECSUITE_HIERARCHY_H

#include <ecsuite/types.h>

#define ECSUITE_HIERARCHY "hierarchy/1"

typedef struct ecsuite_hierarchy {
    uint32_t size;

    ecsuite_status (*children)(ecsuite_world *world, const ecsuite_id *pair,
                               const ecsuite_entity_sink *sink);
    /* Makes the entity a child if it is none, and puts it at the index. */
    ecsuite_status (*place)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *pair,
                            uint64_t index);
    ecsuite_status (*descendants)(ecsuite_world *world, const ecsuite_id *pair,
                                  const ecsuite_entity_sink *sink);
    /* The matches of a query, each after its ancestors by ChildOf. */
    ecsuite_status (*walk)(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                           const ecsuite_entity_sink *sink);
} ecsuite_hierarchy;

#endif
