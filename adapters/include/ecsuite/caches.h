/* Objects that a library keeps up to date as the world changes. */
#ifndef ECSUITE_CACHES_H
#define ECSUITE_CACHES_H

#include <ecsuite/types.h>

#define ECSUITE_CACHES "caches/1"

typedef struct ecsuite_query ecsuite_query;
typedef struct ecsuite_reference ecsuite_reference;

typedef struct ecsuite_caches {
    uint32_t size;

    /* Feature `cached-queries`. `world` in query_run is the query's world or a view of it. */
    ecsuite_status (*query_new)(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                                ecsuite_query **query);
    ecsuite_status (*query_run)(ecsuite_world *world, ecsuite_query *query,
                                const ecsuite_visitor *visitor);
    void (*query_free)(ecsuite_world *world, ecsuite_query *query);

    /* Feature `references`: a remembered way to one value, which the entity holds when it is made.
     * reference_get answers as `get` would. */
    ecsuite_status (*reference_new)(ecsuite_world *world, ecsuite_entity entity,
                                    const ecsuite_id *id, ecsuite_reference **reference);
    ecsuite_status (*reference_get)(ecsuite_world *world, ecsuite_reference *reference, void *data);
    void (*reference_free)(ecsuite_world *world, ecsuite_reference *reference);
} ecsuite_caches;

#endif
