#include "extensions.h"
#include "ids.h"
#include "queries.h"

#include <stdlib.h>
#include <string.h>

struct ecsuite_reference {
    ecs_ref_t ecs;
    ecs_id_t id;
    size_t size;
};

static ecsuite_status query_new(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                                ecsuite_query **result) {
    ecsuite_query *query = malloc(sizeof *query);
    if (!query) return ECSUITE_NO_MEMORY;
    const ecsuite_status status = query_init(world, terms, count, EcsQueryCacheAuto, query);
    if (status == ECSUITE_OK) {
        *result = query;
    } else {
        free(query);
    }
    return status;
}

static void query_free(ecsuite_world *world, ecsuite_query *query) {
    (void)world;
    ecs_query_fini(query->ecs);
    free(query);
}

static ecsuite_status reference_new(ecsuite_world *world, ecsuite_entity entity,
                                    const ecsuite_id *id, ecsuite_reference **result) {
    ecsuite_reference *reference = malloc(sizeof *reference);
    if (!reference) return ECSUITE_NO_MEMORY;
    reference->id = id_to_flecs(world, id);
    reference->ecs = ecs_ref_init_id(world->ecs, entity, reference->id);
    reference->size = id_size(world, id);
    *result = reference;
    return ECSUITE_OK;
}

static ecsuite_status reference_get(ecsuite_world *world, ecsuite_reference *reference,
                                    void *data) {
    const void *value = ecs_ref_get_id(world->ecs, &reference->ecs, reference->id);
    if (!value) return ECSUITE_ABSENT;
    memcpy(data, value, reference->size);
    return ECSUITE_OK;
}

static void reference_free(ecsuite_world *world, ecsuite_reference *reference) {
    (void)world;
    free(reference);
}

const ecsuite_caches caches_extension = {
    .size = sizeof(ecsuite_caches),
    .query_new = query_new,
    .query_run = query_run,
    .query_free = query_free,
    .reference_new = reference_new,
    .reference_get = reference_get,
    .reference_free = reference_free,
};
