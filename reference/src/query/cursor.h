/* Where an iteration takes its tables from. */
#ifndef RECS_CURSOR_H
#define RECS_CURSOR_H

#include "state.h"
#include <recs/query.h>

typedef enum recs_source {
    FROM_NOWHERE,
    FROM_CACHE,
    FROM_LINKS,
    FROM_ALL_TABLES,
    FROM_POOL,
    FROM_PAIR_POOL
} recs_source;

/* `query` is null, or a cache for `desc`. */
void recs_cursor_start(recs_cursor *cursor, const recs_world *world, const recs_query_desc *desc,
                       const recs_query *query);

RECS_INLINE bool recs_cursor_takes_whole_tables(const recs_cursor *cursor) {
    return cursor->source == FROM_CACHE && !cursor->by_row;
}

/* The next table that is worth testing, empty or not. */
recs_table *recs_cursor_next_table(recs_cursor *cursor);

/* Goes by the holders of a required pooled pair instead, or by those of a required pool if they are
 * far fewer than the rows to test. */
void recs_cursor_choose_pool(recs_cursor *cursor);

#endif
