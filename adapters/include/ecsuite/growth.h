/* Capacity, memory and reset. */
#ifndef ECSUITE_GROWTH_H
#define ECSUITE_GROWTH_H

#include <ecsuite/types.h>

#define ECSUITE_GROWTH "growth/1"

typedef struct ecsuite_capacity {
    uint64_t capacity; /* entity slots */
    uint64_t slots;    /* slots handed out so far, the library's own and freed ones included */
    uint64_t pool_buckets;
} ecsuite_capacity;

typedef struct ecsuite_growth {
    uint32_t size;

    /* Feature `capacity`. */
    ecsuite_status (*capacity)(ecsuite_world *world, ecsuite_capacity *capacity);

    /* Feature `pool-capacity`, which needs `capacity` too. */
    ecsuite_status (*pool_capacity)(ecsuite_world *world, uint32_t type, uint64_t *capacity);

    /* Feature `memory`: bytes allocated, without address space that is only reserved. */
    ecsuite_status (*bytes)(ecsuite_world *world, uint64_t *bytes);

    /* Feature `reserve`. */
    ecsuite_status (*reserve)(ecsuite_world *world, uint64_t more_entities);

    /* Feature `reset`; `shrink` is true only under `reset-shrink`. Types stay defined. */
    ecsuite_status (*reset)(ecsuite_world *world, bool shrink);
} ecsuite_growth;

#endif
