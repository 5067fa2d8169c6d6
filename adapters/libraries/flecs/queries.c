#include "queries.h"

#include "ids.h"

/* flecs chains a term to the next with EcsOr, so the last of an any-of group has EcsAnd. */
static int16_t operator_of(const ecsuite_term *terms, size_t count, size_t index) {
    const ecsuite_term *term = &terms[index];
    if (term->match == ECSUITE_NONE_OF) return EcsNot;
    const bool chained = term->match == ECSUITE_ANY_OF && index + 1 < count &&
                         term[1].match == ECSUITE_ANY_OF && term[1].group == term->group;
    return chained ? EcsOr : EcsAnd;
}

ecsuite_status query_init(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                          ecs_query_cache_kind_t cache_kind, ecsuite_query *query) {
    if (count > FLECS_TERM_COUNT_MAX) return ECSUITE_LIMIT;
    ecs_query_desc_t description = {.cache_kind = cache_kind};
    for (size_t i = 0; i < count; i++) {
        const ecsuite_id *id = &terms[i].id;
        /* The manual lists Or among the limitations of the DontFragment trait. */
        if (terms[i].match == ECSUITE_ANY_OF && id_is_pooled(world, id)) return ECSUITE_UNSUPPORTED;
        const bool enabled_term = terms[i].match == ECSUITE_IS_ENABLED;
        if (enabled_term && !id_can_toggle(id)) return ECSUITE_UNSUPPORTED;
        description.terms[i].id = id_to_flecs_term(world, id);
        description.terms[i].oper = operator_of(terms, count, i);
        query->column_sizes[i] =
            terms[i].match == ECSUITE_ALL_OF || enabled_term ? id_size(world, id) : 0;
    }
    query->term_count = count;
    query->ecs = ecs_query_init(world->ecs, &description);
    return query->ecs ? ECSUITE_OK : ECSUITE_REFUSED;
}

static const void *value_at(const ecs_iter_t *rows, int8_t field, size_t size, int32_t row) {
    if (rows->row_fields & (1U << field)) return ecs_field_at_w_size(rows, size, field, row);
    return (const char *)ecs_field_w_size(rows, size, field) + size * (size_t)row;
}

static void visit_run(const ecsuite_query *query, const ecs_iter_t *rows, int32_t first,
                      int32_t count, const ecsuite_visitor *visitor) {
    const void *columns[FLECS_TERM_COUNT_MAX] = {0};
    for (size_t i = 0; i < query->term_count; i++) {
        const size_t size = query->column_sizes[i];
        if (size > 0) columns[i] = value_at(rows, query->ecs->terms[i].field_index, size, first);
    }
    visitor->rows(visitor->context, (size_t)count, rows->entities + first, columns);
}

ecsuite_status query_run(ecsuite_world *world, ecsuite_query *query,
                         const ecsuite_visitor *visitor) {
    ecs_iter_t rows = ecs_query_iter(world->ecs, query->ecs);
    while (ecs_query_next(&rows)) {
        if (rows.table && world_owns_table(world, rows.table)) continue;
        /* Sparse values are not adjacent, so their rows go out one at a time. */
        const int32_t length = rows.row_fields ? 1 : rows.count;
        for (int32_t first = 0; first < rows.count; first += length) {
            visit_run(query, &rows, first, length, visitor);
        }
    }
    return ECSUITE_OK;
}

ecsuite_status query_once(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                          const ecsuite_visitor *visitor) {
    ecsuite_query query;
    ecsuite_status status = query_init(world, terms, count, EcsQueryCacheNone, &query);
    if (status != ECSUITE_OK) return status;
    status = query_run(world, &query, visitor);
    ecs_query_fini(query.ecs);
    return status;
}
