/* Queries, and iteration over their columns:
 *
 *     for (recs_rows rows = recs_query_rows(moving); recs_rows_next(&rows);) {
 *         Position *p = recs_column(&rows, 0);
 *         for (size_t i = 0; i < rows.count; i++) p[i].x += 1;
 *     }
 *
 * Until the iteration ends, structural changes are refused with RECS_ITERATING. */
#ifndef RECS_QUERY_H
#define RECS_QUERY_H

#include <recs/handles.h>
#include <recs/mask.h>
#include <recs/status.h>

#define RECS_MAX_TERMS 16
#define RECS_MAX_ANY_GROUPS 4

/* Each list ends at its first null id. An id with a dead part is held by nobody. With no terms, a
 * query matches every entity. */
typedef struct recs_query_desc {
    recs_id all[RECS_MAX_TERMS]; /* term i gives column i */
    recs_id none[RECS_MAX_TERMS];
    recs_id any[RECS_MAX_ANY_GROUPS][RECS_MAX_TERMS]; /* at least one from each group */
    recs_id enabled[RECS_MAX_TERMS];                  /* components, held and enabled */
    recs_id disabled[RECS_MAX_TERMS];                 /* components, held and disabled */
    recs_mask mask;                                   /* has every bit */
} recs_query_desc;

typedef struct recs_query recs_query;

#include <recs/detail/cursor.h>

/* One run of matching rows: a whole table, unless pool, enabled or disabled terms split it. */
typedef struct recs_rows {
    size_t count;
    const recs_entity *entities;
    uint32_t table;     /* as recs_table_of */
    recs_status status; /* why the iteration could not start, if it could not */
    recs_cursor cursor; /* private */
} recs_rows;

/* A cached query keeps its list of tables up to date. The description is copied. */
RECS_API recs_status recs_query_create(recs_world *world, const recs_query_desc *desc,
                                       recs_query **query);

/* The same, with null for any failure. */
RECS_API recs_query *recs_query_new(recs_world *world, const recs_query_desc *desc);

/* Optional: the world frees those that are left. End the query's iterations first. */
RECS_API void recs_query_free(recs_query *query);

RECS_API const recs_query_desc *recs_query_terms(const recs_query *query);
RECS_API size_t recs_query_count(const recs_query *query);

/* Opens an iteration. In a shared world it is RECS_BUSY: scan in a transaction instead. */
RECS_API recs_rows recs_query_rows(const recs_query *query);

/* The same with no cache, through the id index. `desc` must outlast the iteration. */
RECS_API recs_rows recs_matching_rows(recs_world *world, const recs_query_desc *desc);

/* Steps to the next run. When there is none, ends the iteration and returns false. */
RECS_API bool recs_rows_next(recs_rows *rows);

/* Ends an iteration that is left early. Harmless on one that has ended. */
RECS_API void recs_rows_end(recs_rows *rows);

/* The values of `all[term]`; for a wildcard, of one pair that matches. Null for a pool. */
RECS_INLINE void *recs_column(const recs_rows *rows, size_t term) {
    return rows->cursor.columns[term];
}

/* recs_column, for writing while transactions are open: it first keeps the old values for their
 * snapshots. Null if that needs memory and there is none. */
RECS_API void *recs_column_mut(const recs_rows *rows, size_t term);

/* The column of any id that the run's table holds, such as an any-of term; else null. */
RECS_API void *recs_column_of(const recs_rows *rows, recs_id id);

/* The value of `all[term]` in one row, whether it is in a table or a pool. */
RECS_API void *recs_row_value(const recs_rows *rows, size_t term, size_t row);

RECS_API recs_status recs_count_matching(const recs_world *world, const recs_query_desc *desc,
                                         size_t *count);
RECS_API recs_status recs_destroy_matching(recs_world *world, const recs_query_desc *desc);

/* `id` may be a wildcard. */
RECS_API recs_status recs_remove_matching(recs_world *world, const recs_query_desc *desc,
                                          recs_id id);

#endif
