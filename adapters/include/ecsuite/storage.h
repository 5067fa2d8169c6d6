/* Where and how an entity is stored. */
#ifndef ECSUITE_STORAGE_H
#define ECSUITE_STORAGE_H

#include <ecsuite/types.h>

#define ECSUITE_STORAGE "storage/1"

typedef struct ecsuite_storage {
    uint32_t size;

    /* Feature `list-ids`: every id that the entity holds, but for the library's own. */
    ecsuite_status (*list_ids)(ecsuite_world *world, ecsuite_entity entity,
                               const ecsuite_id_sink *sink);

    /* Feature `addresses`: the pointer that the library hands out for the value, or ABSENT. It is 0
     * for a tag that has none. */
    ecsuite_status (*address)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                              uint64_t *address);

    /* Feature `tables`: a number that is equal for two entities just when they share a table. */
    ecsuite_status (*table_of)(ecsuite_world *world, ecsuite_entity entity, uint64_t *table);
} ecsuite_storage;

#endif
