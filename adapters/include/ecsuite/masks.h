/* Feature `masks`. A mask crosses the ABI as a list of catalogue numbers, from which the adapter
 * builds the library's own. A type that has no bit gives LIMIT. */
#ifndef ECSUITE_MASKS_H
#define ECSUITE_MASKS_H

#include <ecsuite/types.h>

#define ECSUITE_MASKS "masks/1"

typedef struct ecsuite_masks {
    uint32_t size;

    /* Spawns `count` entities with these types. `entities` has room for their handles. */
    ecsuite_status (*spawn)(ecsuite_world *world, const uint32_t *types, size_t type_count,
                            size_t count, ecsuite_entity *entities);

    /* The types whose bits are set in the entity's mask. */
    ecsuite_status (*read)(ecsuite_world *world, ecsuite_entity entity,
                           const ecsuite_id_sink *sink);
    ecsuite_status (*test)(ecsuite_world *world, ecsuite_entity entity, const uint32_t *types,
                           size_t type_count, bool *has_all);

    /* The visitor reads no columns. */
    ecsuite_status (*query)(ecsuite_world *world, const uint32_t *types, size_t type_count,
                            const ecsuite_visitor *visitor);
} ecsuite_masks;

#endif
