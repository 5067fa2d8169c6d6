/* Relations. Under feature `pairs` the core table takes pairs as ids; these calls are the rest, and
 * each is claimed by the feature of its name. */
#ifndef ECSUITE_PAIRS_H
#define ECSUITE_PAIRS_H

#include <ecsuite/types.h>

#define ECSUITE_PAIRS "pairs/1"

typedef struct ecsuite_pairs {
    uint32_t size;

    /* The entity's pairs that match a claimed wildcard, with their targets' whole handles. */
    ecsuite_status (*list_pairs)(ecsuite_world *world, ecsuite_entity entity,
                                 const ecsuite_id *pattern, const ecsuite_id_sink *sink);

    /* Destroys every holder of the pair. Its target is not destroyed for being the target. */
    ecsuite_status (*destroy_children)(ecsuite_world *world, const ecsuite_id *pair);

    /* Destroys a component or relation. The suite defines it anew before any later use. */
    ecsuite_status (*destroy_type)(ecsuite_world *world, uint32_t type);
} ecsuite_pairs;

#endif
