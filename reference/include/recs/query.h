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

/* Leave the rest of each list zeroed; a zeroed id before another is RECS_INVALID. An id with a dead
 * or null part is held by nobody. With no terms, a query matches every entity. */
typedef struct recs_query_desc {
    recs_id all[RECS_MAX_TERMS]; /* term i gives column i */
    recs_id none[RECS_MAX_TERMS];
    recs_id any[RECS_MAX_ANY_GROUPS][RECS_MAX_TERMS]; /* at least one from each group */
    recs_id enabled[RECS_MAX_TERMS];                  /* components, held and enabled */
    recs_id disabled[RECS_MAX_TERMS];                 /* components, held and disabled */
    recs_mask mask;                                   /* has every bit */
    /* Ids that an ancestor holds, and that none does, going up by `parent`: an exclusive relation.
     * A transaction takes no such terms. */
    recs_id above[RECS_MAX_TERMS];
    recs_id not_above[RECS_MAX_TERMS];
    recs_id parent;
} recs_query_desc;

typedef struct recs_query recs_query;

#include <recs/detail/cursor.h>

/* One run of matching rows: a whole table, unless a term on a pool, a bit or an ancestor splits it.
 * Copies are one iteration, which the first of them to end ends for all. */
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

/* Optional: the world frees those that are left. An iteration under way may finish. */
RECS_API void recs_query_free(recs_query *query);

RECS_API const recs_query_desc *recs_query_terms(const recs_query *query);
RECS_API size_t recs_query_count(const recs_query *query);

/* Opens an iteration. In a shared world it is RECS_BUSY: scan in a transaction instead. */
RECS_INLINE recs_rows recs_query_rows(const recs_query *query);

/* The same with no cache, through the id index. `desc` must outlast the iteration. */
RECS_INLINE recs_rows recs_matching_rows(recs_world *world, const recs_query_desc *desc);

/* Steps to the next run. When there is none, ends the iteration and returns false.
 * Stops the program if the iteration could not start: to handle that, read `status` first. */
RECS_INLINE bool recs_rows_next(recs_rows *rows);

#define RECS_PICKS 128
#define RECS_PICKED_TERMS 4

/* Matches that need not be neighbours. values[t][i] is what recs_row_value gives for `all[t]` of
 * match i; it is unset for a term with no data. */
typedef struct recs_picks {
    size_t count;
    recs_entity entities[RECS_PICKS];
    void *values[RECS_PICKED_TERMS][RECS_PICKS];
} recs_picks;

/* Steps as recs_rows_next does, but to the next few matches, from any tables. That is about twice
 * as quick where pools, enabled bits or tiny tables leave only short runs, and slower where runs
 * are long. An iteration takes steps of one kind only, and this kind has no columns:
 *
 *     recs_picks picks;
 *     for (recs_rows rows = recs_query_rows(burning); recs_rows_pick(&rows, &picks);) {
 *         for (size_t i = 0; i < picks.count; i++) ((Health *)picks.values[0][i])->points--;
 *     }
 */
RECS_API bool recs_rows_pick(recs_rows *rows, recs_picks *picks);

/* Ends an iteration that is left early. Harmless on one that has ended. */
RECS_API void recs_rows_end(recs_rows *rows);

/* The values of `all[term]`, from a table or a pool; for a wildcard, of one pair that matches,
 * which for RECS_ANY_RELATION must be in a table, or the answer is null.
 * While a transaction is open it first keeps the values for the snapshot, and only those that you
 * change can conflict. A term past the list, or no memory to keep them in, stops the program. */
RECS_INLINE void *recs_column(const recs_rows *rows, size_t term);

/* The same for reading, which keeps nothing and needs no memory. */
RECS_INLINE const void *recs_column_const(const recs_rows *rows, size_t term);

/* The same, but every row counts as written, and the answer is null if memory runs out. */
RECS_API void *recs_column_mut(const recs_rows *rows, size_t term);

/* recs_column for any id that the run's table holds, or a pool that the run holds and a term names,
 * such as an any-of term; else null. */
RECS_API void *recs_column_of(const recs_rows *rows, recs_id id);

/* One value of recs_column. A row past the run stops the program. */
RECS_API void *recs_row_value(const recs_rows *rows, size_t term, size_t row);

RECS_API recs_status recs_count_matching(const recs_world *world, const recs_query_desc *desc,
                                         size_t *count);
RECS_API recs_status recs_destroy_matching(recs_world *world, const recs_query_desc *desc);

/* `id` may be a wildcard. */
RECS_API recs_status recs_remove_matching(recs_world *world, const recs_query_desc *desc,
                                          recs_id id);

#include <recs/detail/rows.h>

#endif
