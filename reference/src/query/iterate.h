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

/* For a direct iteration that is open: lets recs_rows_next skip its checks while nothing changes.
 */
void recs_rows_allow_quick_steps(recs_cursor *cursor);
/* Ends one, and returns false. */
bool recs_rows_finish(recs_rows *rows);

/* Appends the entities that match. */
recs_status recs_collect_matches(recs_world *world, const recs_query_desc *desc,
                                 recs_array *entities);

#endif
