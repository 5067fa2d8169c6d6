/* Calls on many entities, or on many ids of one. Each is the library's own call, never a loop in
 * the adapter, and is claimed by the feature of its name. */
#ifndef ECSUITE_BULK_H
#define ECSUITE_BULK_H

#include <ecsuite/types.h>

#define ECSUITE_BULK "bulk/1"

/* New entities that hold the same ids. Each value's `data` has `count` adjacent values. */
typedef struct ecsuite_batch {
    size_t count; /* may be 0 */
    const ecsuite_value *values;
    size_t value_count;
    bool uniform; /* all entities get the same values, so a shared-value call will do */
} ecsuite_batch;

typedef struct ecsuite_bulk {
    uint32_t size;

    /* Live entities, without those that the library made for itself. */
    ecsuite_status (*count)(ecsuite_world *world, uint64_t *count);

    /* Removes every id and leaves the entity alive. */
    ecsuite_status (*clear)(ecsuite_world *world, ecsuite_entity entity);

    /* `entities` has room for the batch's count, and takes the handles in the values' order. */
    ecsuite_status (*spawn_many)(ecsuite_world *world, const ecsuite_batch *batch,
                                 ecsuite_entity *entities);
    ecsuite_status (*destroy_many)(ecsuite_world *world, const ecsuite_entity *entities,
                                   size_t count);

    /* A library whose call takes only some queries (one id, say) answers UNSUPPORTED to others. */
    ecsuite_status (*destroy_matching)(ecsuite_world *world, const ecsuite_term *terms,
                                       size_t count);
    ecsuite_status (*remove_matching)(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                                      const ecsuite_id *id);

    /* Adds each id, with the value that it gets if it is new. There is one at least, and they are
     * distinct, here and below. */
    ecsuite_status (*add_several)(ecsuite_world *world, ecsuite_entity entity,
                                  const ecsuite_value *values, size_t count);
    ecsuite_status (*remove_several)(ecsuite_world *world, ecsuite_entity entity,
                                     const ecsuite_id *ids, size_t count);
} ecsuite_bulk;

#endif
