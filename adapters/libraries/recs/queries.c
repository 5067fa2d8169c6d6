/* Queries and cached references. */
#include "parts.h"

#include <stdlib.h>
#include <string.h>

/* A term that has a column, and where recs puts it. */
typedef struct column_source {
    size_t term;
    size_t position; /* in `all` */
} column_source;

struct ecsuite_query {
    recs_query_desc desc;
    column_source columns[RECS_MAX_TERMS];
    size_t column_count;
    recs_query *cached;
};

/* False if the terms are more than a description holds. */
static bool translate(const ecsuite_world *view, const ecsuite_term *terms, size_t count,
                      ecsuite_query *query) {
    memset(query, 0, sizeof *query);
    if (count > RECS_MAX_TERMS) return false;
    recs_query_desc *desc = &query->desc;
    size_t all = 0, none = 0, enabled = 0, disabled = 0, groups = 0, any = 0, above = 0,
           not_above = 0;
    desc->parent = view->state->ids[ECSUITE_TYPE_CHILD_OF];
    for (size_t i = 0; i < count; i++) {
        const ecsuite_term *term = &terms[i];
        recs_id id = to_id(view, &term->id);
        switch (term->match) {
        case ECSUITE_NONE_OF: desc->none[none++] = id; continue;
        case ECSUITE_IS_DISABLED: desc->disabled[disabled++] = id; continue;
        case ECSUITE_AN_ANCESTOR_HAS: desc->above[above++] = id; continue;
        case ECSUITE_NO_ANCESTOR_HAS: desc->not_above[not_above++] = id; continue;
        case ECSUITE_ANY_OF:
            if (i == 0 || term[-1].match != ECSUITE_ANY_OF || term[-1].group != term->group) {
                if (++groups > RECS_MAX_ANY_GROUPS) return false;
                any = 0;
            }
            desc->any[groups - 1][any++] = id;
            continue;
        case ECSUITE_IS_ENABLED: desc->enabled[enabled++] = id; break;
        default: break;
        }
        if (size_of(view, &term->id) > 0 && !recs_id_is_wildcard(id))
            query->columns[query->column_count++] = (column_source){i, all};
        desc->all[all++] = id;
    }
    return true;
}

bool describe_terms(const ecsuite_world *view, const ecsuite_id *first, const ecsuite_term *terms,
                    size_t count, recs_query_desc *desc) {
    ecsuite_query query;
    if (count + (first != NULL) > RECS_MAX_TERMS || !translate(view, terms, count, &query))
        return false;
    *desc = query.desc;
    if (!first) return true;
    memmove(desc->all + 1, desc->all, sizeof desc->all - sizeof *desc->all);
    desc->all[0] = to_id(view, first);
    return true;
}

static ecsuite_status visit(recs_rows rows, const ecsuite_query *query,
                            const ecsuite_visitor *visitor) {
    while (rows.status == RECS_OK && recs_rows_next(&rows)) {
        const void *columns[RECS_MAX_TERMS] = {0};
        for (size_t i = 0; i < query->column_count; i++)
            columns[query->columns[i].term] = recs_column_const(&rows, query->columns[i].position);
        visitor->rows(visitor->context, rows.count, (const ecsuite_entity *)rows.entities, columns);
    }
    return from_status(rows.status);
}

static ecsuite_status visit_scan(recs_scan scan, const ecsuite_query *query,
                                 const ecsuite_visitor *visitor) {
    while (scan.status == RECS_OK && recs_scan_next(&scan)) {
        const void *columns[RECS_MAX_TERMS] = {0};
        for (size_t i = 0; i < query->column_count; i++)
            columns[query->columns[i].term] = recs_scan_column(&scan, query->columns[i].position);
        visitor->rows(visitor->context, scan.count, (const ecsuite_entity *)scan.entities, columns);
    }
    return from_status(scan.status);
}

ecsuite_status query_once(ecsuite_world *view, const ecsuite_term *terms, size_t count,
                          const ecsuite_visitor *visitor) {
    ecsuite_query query;
    if (!translate(view, terms, count, &query)) return ECSUITE_UNSUPPORTED;
    if (view->tx) return visit_scan(recs_tx_scan_matching(view->tx, &query.desc), &query, visitor);
    return visit(recs_matching_rows(world_of(view), &query.desc), &query, visitor);
}

ecsuite_status destroy_matching(ecsuite_world *view, const ecsuite_term *terms, size_t count) {
    ecsuite_query query;
    if (!translate(view, terms, count, &query)) return ECSUITE_UNSUPPORTED;
    return from_status(IN_VIEW(view, destroy_matching, &query.desc));
}

ecsuite_status remove_matching(ecsuite_world *view, const ecsuite_term *terms, size_t count,
                               const ecsuite_id *id) {
    ecsuite_query query;
    if (!translate(view, terms, count, &query)) return ECSUITE_UNSUPPORTED;
    return from_status(IN_VIEW(view, remove_matching, &query.desc, to_id(view, id)));
}

static ecsuite_status query_new(ecsuite_world *view, const ecsuite_term *terms, size_t count,
                                ecsuite_query **out) {
    ecsuite_query *query = allocate(1, sizeof *query);
    ecsuite_status status = ECSUITE_UNSUPPORTED;
    if (translate(view, terms, count, query))
        status = from_status(recs_query_create(world_of(view), &query->desc, &query->cached));
    if (status == ECSUITE_OK)
        *out = query;
    else
        free(query);
    return status;
}

static ecsuite_status query_run(ecsuite_world *view, ecsuite_query *query,
                                const ecsuite_visitor *visitor) {
    if (view->tx) return visit_scan(recs_tx_scan(view->tx, query->cached), query, visitor);
    return visit(recs_query_rows(query->cached), query, visitor);
}

static void query_free(ecsuite_world *view, ecsuite_query *query) {
    (void)view;
    recs_query_free(query->cached);
    free(query);
}

struct ecsuite_reference {
    recs_ref ref;
    size_t size;
};

static ecsuite_status reference_new(ecsuite_world *view, ecsuite_entity entity,
                                    const ecsuite_id *id, ecsuite_reference **out) {
    *out = allocate(1, sizeof **out);
    **out = (ecsuite_reference){recs_ref_to(to_entity(entity), to_id(view, id)), size_of(view, id)};
    /* The first read is what makes it remember an address. */
    recs_ref_get(world_of(view), &(*out)->ref);
    return ECSUITE_OK;
}

static ecsuite_status reference_get(ecsuite_world *view, ecsuite_reference *reference, void *data) {
    recs_ref *ref = &reference->ref;
    const void *value = recs_ref_get(world_of(view), ref);
    if (!value) return from_status(recs_probe(world_of(view), ref->entity, ref->id));
    memcpy(data, value, reference->size);
    return ECSUITE_OK;
}

static void reference_free(ecsuite_world *view, ecsuite_reference *reference) {
    (void)view;
    free(reference);
}

const ecsuite_caches caches_table = {sizeof caches_table, query_new,     query_run,     query_free,
                                     reference_new,       reference_get, reference_free};
