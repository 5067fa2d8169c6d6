#ifndef ADAPTERS_FLECS_QUERIES_H
#define ADAPTERS_FLECS_QUERIES_H

#include "world.h"

#include <ecsuite/caches.h>

struct ecsuite_query {
    ecs_query_t *ecs;
    size_t term_count;
    size_t column_sizes[FLECS_TERM_COUNT_MAX]; /* 0 for a term that hands out no values */
};

static inline bool term_looks_up(const ecsuite_term *term) {
    return term->match == ECSUITE_AN_ANCESTOR_HAS || term->match == ECSUITE_NO_ANCESTOR_HAS;
}

/* Fills in the description's terms. */
ecsuite_status query_describe(const ecsuite_world *world, const ecsuite_term *terms, size_t count,
                              ecs_query_desc_t *description);
ecsuite_status query_init(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                          ecs_query_cache_kind_t cache_kind, ecsuite_query *query);
ecsuite_status query_run(ecsuite_world *world, ecsuite_query *query,
                         const ecsuite_visitor *visitor);

/* Makes an uncached query, runs it and frees it. */
ecsuite_status query_once(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                          const ecsuite_visitor *visitor);

void *field_at(const ecs_iter_t *rows, int8_t field, size_t size, int32_t row);
void rows_report(const ecs_iter_t *rows, const ecsuite_entity_sink *sink);

#endif
