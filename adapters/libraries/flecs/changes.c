/* A tracker is a cached query that detects changes, table by table. */
#include "extensions.h"
#include "ids.h"
#include "queries.h"

struct ecsuite_tracker {
    ecs_query_t *ecs;
};

/* The query for an id, which is its first field, and further terms. */
static ecsuite_status describe(ecsuite_world *world, const ecsuite_id *id,
                               const ecsuite_term *terms, size_t count,
                               ecs_query_desc_t *description) {
    if (count >= FLECS_TERM_COUNT_MAX) return ECSUITE_UNSUPPORTED;
    ecsuite_term all[FLECS_TERM_COUNT_MAX] = {{.id = *id}};
    for (size_t i = 0; i < count; i++) all[i + 1] = terms[i];
    return query_describe(world, all, count + 1, description);
}

/* ecs_query_changed: changes are not detected for terms that are not cached. */
static bool is_cached(const ecsuite_world *world, const ecsuite_id *id) {
    return !id_is_pooled(world, id) && !id_can_toggle(id);
}

static ecsuite_status track(ecsuite_world *world, uint32_t kind, const ecsuite_id *id,
                            const ecsuite_term *terms, size_t count, ecsuite_tracker **result) {
    (void)kind;
    if (!is_cached(world, id)) return ECSUITE_UNSUPPORTED;
    ecs_query_desc_t description = {.cache_kind = EcsQueryCacheAuto,
                                    .flags = EcsQueryDetectChanges};
    const ecsuite_status status = describe(world, id, terms, count, &description);
    if (status != ECSUITE_OK) return status;
    for (size_t i = 0; i < count; i++) {
        /* A table that comes to match through its ancestors counts as changed. */
        if (!is_cached(world, &terms[i].id) || term_looks_up(&terms[i])) return ECSUITE_UNSUPPORTED;
        description.terms[i + 1].inout = EcsInOutNone;
    }
    ecs_query_t *query = ecs_query_init(world->ecs, &description);
    if (!query) return ECSUITE_REFUSED;
    *result = malloc(sizeof **result);
    if (!*result) {
        ecs_query_fini(query);
        return ECSUITE_NO_MEMORY;
    }
    (*result)->ecs = query;
    return ECSUITE_OK;
}

static ecsuite_status poll(ecsuite_world *world, ecsuite_tracker *tracker,
                           const ecsuite_entity_sink *sink) {
    ecs_iter_t rows = ecs_query_iter(world->ecs, tracker->ecs);
    while (ecs_query_next(&rows)) {
        if (ecs_iter_changed(&rows)) rows_report(&rows, sink);
    }
    return ECSUITE_OK;
}

static void untrack(ecsuite_world *world, ecsuite_tracker *tracker) {
    (void)world;
    ecs_query_fini(tracker->ecs);
    free(tracker);
}

static ecsuite_status write_first_field(ecsuite_world *world, ecs_query_desc_t *description,
                                        size_t size, const void *data) {
    description->cache_kind = EcsQueryCacheNone;
    description->terms[0].inout = EcsOut;
    ecs_query_t *query = ecs_query_init(world->ecs, description);
    if (!query) return ECSUITE_REFUSED;
    ecs_iter_t rows = ecs_query_iter(world->ecs, query);
    while (ecs_query_next(&rows)) {
        const int32_t count = ecs_field_is_self(&rows, 0) ? rows.count : 1;
        for (int32_t row = 0; row < count; row++) memcpy(field_at(&rows, 0, size, row), data, size);
    }
    ecs_query_fini(query);
    return ECSUITE_OK;
}

static ecsuite_status write_matching(ecsuite_world *world, const ecsuite_id *id, const void *data,
                                     const ecsuite_term *terms, size_t count) {
    ecs_query_desc_t description = {0};
    const ecsuite_status status = describe(world, id, terms, count, &description);
    if (status != ECSUITE_OK) return status;
    return write_first_field(world, &description, id_size(world, id), data);
}

static ecsuite_status write_named(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                                  const void *data) {
    ecs_query_desc_t description = {.terms = {{.id = id_to_flecs(world, id), .src.id = entity}}};
    return write_first_field(world, &description, id_size(world, id), data);
}

const ecsuite_changes changes_extension = {
    .size = sizeof(ecsuite_changes),
    .track = track,
    .poll = poll,
    .untrack = untrack,
    .write_matching = write_matching,
    .write_named = write_named,
};
