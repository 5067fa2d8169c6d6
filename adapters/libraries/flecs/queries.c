#include "queries.h"

#include "ids.h"

/* flecs chains a term to the next with EcsOr, so the last of an any-of group has EcsAnd. */
static int16_t operator_of(const ecsuite_term *terms, size_t count, size_t index) {
    const ecsuite_term *term = &terms[index];
    if (term->match == ECSUITE_NONE_OF || term->match == ECSUITE_NO_ANCESTOR_HAS) return EcsNot;
    const bool chained = term->match == ECSUITE_ANY_OF && index + 1 < count &&
                         term[1].match == ECSUITE_ANY_OF && term[1].group == term->group;
    return chained ? EcsOr : EcsAnd;
}

ecsuite_status query_describe(const ecsuite_world *world, const ecsuite_term *terms, size_t count,
                              ecs_query_desc_t *description) {
    if (count > FLECS_TERM_COUNT_MAX) return ECSUITE_LIMIT;
    for (size_t i = 0; i < count; i++) {
        const ecsuite_id *id = &terms[i].id;
        /* The manual lists Or among the limitations of the DontFragment trait. */
        if (terms[i].match == ECSUITE_ANY_OF && id_is_pooled(world, id)) return ECSUITE_UNSUPPORTED;
        if (terms[i].match == ECSUITE_IS_ENABLED && !id_can_toggle(id)) return ECSUITE_UNSUPPORTED;
        ecs_term_t *term = &description->terms[i];
        *term =
            (ecs_term_t){.id = id_to_flecs_term(world, id), .oper = operator_of(terms, count, i)};
        /* By default a query writes its fields, which trackers would take for a change. */
        const bool may_have_data = id_size(world, id) > 0 || ecs_id_is_wildcard(term->id);
        if (term->oper != EcsNot && may_have_data) term->inout = EcsIn;
        if (term_looks_up(&terms[i])) term->src.id = EcsUp;
    }
    return ECSUITE_OK;
}

ecsuite_status query_init(ecsuite_world *world, const ecsuite_term *terms, size_t count,
                          ecs_query_cache_kind_t cache_kind, ecsuite_query *query) {
    ecs_query_desc_t description = {.cache_kind = cache_kind};
    const ecsuite_status status = query_describe(world, terms, count, &description);
    if (status != ECSUITE_OK) return status;
    for (size_t i = 0; i < count; i++) {
        const bool yields =
            terms[i].match == ECSUITE_ALL_OF || terms[i].match == ECSUITE_IS_ENABLED;
        query->column_sizes[i] = yields ? id_size(world, &terms[i].id) : 0;
    }
    query->term_count = count;
    query->ecs = ecs_query_init(world->ecs, &description);
    return query->ecs ? ECSUITE_OK : ECSUITE_REFUSED;
}

void *field_at(const ecs_iter_t *rows, int8_t field, size_t size, int32_t row) {
    if (rows->row_fields & (1U << field)) return ecs_field_at_w_size(rows, size, field, row);
    return (char *)ecs_field_w_size(rows, size, field) + size * (size_t)row;
}

void rows_report(const ecs_iter_t *rows, const ecsuite_entity_sink *sink) {
    for (int32_t row = 0; row < rows->count; row++)
        sink->entity(sink->context, rows->entities[row]);
}

static void visit_run(const ecsuite_query *query, const ecs_iter_t *rows, int32_t first,
                      int32_t count, const ecsuite_visitor *visitor) {
    const void *columns[FLECS_TERM_COUNT_MAX] = {0};
    for (size_t i = 0; i < query->term_count; i++) {
        const size_t size = query->column_sizes[i];
        if (size > 0) columns[i] = field_at(rows, query->ecs->terms[i].field_index, size, first);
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
