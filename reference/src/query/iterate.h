/* Walking the runs that match a query, for the library's own use: this holds nothing, so the
 * caller must not change the tables meanwhile. */
#ifndef RECS_ITERATE_H
#define RECS_ITERATE_H

#include "state.h"
#include <recs/query.h>

/* `query` is null, or a cache for `desc`. */
void recs_runs_start(recs_rows *rows, const recs_world *world, const recs_query_desc *desc,
                     const recs_query *query);
bool recs_runs_next(recs_rows *rows);

/* For the first step of a direct iteration. */
void recs_rows_prepare(recs_cursor *cursor);
/* Ends one, and returns false. */
bool recs_rows_finish(recs_rows *rows);

/* Appends the entities that match. */
recs_status recs_collect_matches(recs_world *world, const recs_query_desc *desc,
                                 recs_array *entities);

#endif
