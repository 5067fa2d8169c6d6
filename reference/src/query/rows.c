/* Opening a direct iteration, and counting its rows. */
#include "storage/rows.h"
#include "notices/trackers.h"
#include "query/cache.h"
#include "query/cursor.h"
#include "query/iterate.h"
#include "query/iterations.h"
#include "query/match.h"
#include "storage/pool.h"
#include "transactions/latch.h"
#include "transactions/watch.h"
#include <recs/holders.h>

/* Columns are handed out for writing, and must not move under the loop that has them. */
static recs_status unpin_tables(recs_world *world) {
    for (size_t i = 0; world->pin_count != 0 && i < world->tables.count; i++) {
        RECS_TRY(recs_rows_unpin(world, world->core.tables[i]));
    }
    return RECS_OK;
}

recs_holders recs_detail_open_holders(const char *site, recs_world *world, recs_id component) {
    if (world->shared) return (recs_holders){.status = RECS_BUSY};
    const recs_pool *pool = recs_type_of(world, component)->pool;
    if (!pool) return (recs_holders){.status = RECS_INVALID};
    uint64_t serial;
    recs_status status = recs_watch_pool(world, pool);
    if (status == RECS_OK) {
        status = recs_iterations_open(world, (recs_iteration){.site = site, .pool = pool}, &serial);
    }
    if (status != RECS_OK) return (recs_holders){.status = status};
    if (pool->type->listeners) recs_trackers_mark_pool(world, pool);
    const recs_slot_set taken = recs_pool_places(pool);
    return (recs_holders){.pool = pool,
                          .world = world,
                          .serial = serial,
                          .words = taken.words,
                          .values = pool->values.data,
                          .size = pool->values.size,
                          .word_count = pool->count != 0 ? taken.word_count : 0};
}

static recs_status start_rows(recs_rows *rows, const char *site, recs_world *world,
                              const recs_query_desc *desc, const recs_query *query) {
    if (world->shared) return RECS_BUSY;
    RECS_TRY(unpin_tables(world));
    recs_runs_start(rows, world, desc, query);
    RECS_TRY(rows->status);
    recs_cursor *cursor = &rows->cursor;
    RECS_TRY(recs_iterations_open(world, (recs_iteration){.site = site, .query = query},
                                  &cursor->serial));
    memset(cursor->columns, 0, sizeof cursor->columns);
    if (cursor->by_row) cursor->run_limit = (uint8_t)recs_terms_run_limit(world, desc);
    recs_rows_allow_quick_steps(cursor);
    return RECS_OK;
}

recs_rows recs_detail_query_rows(const char *site, const recs_query *query) {
    if (!query) return (recs_rows){.status = RECS_INVALID};
    recs_query_require_live(query, "recs_query_rows of a query");
    recs_rows rows;
    recs_status status = start_rows(&rows, site, query->world, &query->desc, query);
    if (status != RECS_OK) rows = (recs_rows){.status = status};
    return rows;
}

recs_rows recs_detail_matching_rows(const char *site, recs_world *world,
                                    const recs_query_desc *desc) {
    recs_rows rows;
    recs_status status = start_rows(&rows, site, world, desc, NULL);
    if (status != RECS_OK) rows = (recs_rows){.status = status};
    return rows;
}

static recs_status count_rows(const recs_world *world, const recs_query_desc *desc,
                              const recs_query *query, size_t *count) {
    recs_lock(world);
    recs_rows rows;
    recs_runs_start(&rows, world, desc, query);
    for (*count = 0; recs_runs_next(&rows);) *count += rows.count;
    recs_unlock(world);
    return rows.status;
}

size_t recs_query_count(const recs_query *query) {
    recs_query_require_live(query, "recs_query_count of a query");
    size_t count;
    count_rows(query->world, &query->desc, query, &count);
    return count;
}

recs_status recs_count_matching(const recs_world *world, const recs_query_desc *desc,
                                size_t *count) {
    return count_rows(world, desc, NULL, count);
}
