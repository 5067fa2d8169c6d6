/* Opening a direct iteration, and counting its rows. */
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

static recs_status hold_world(recs_world *world, const recs_query_desc *desc,
                              recs_iteration iteration, uint64_t *serial) {
    if (world->shared) return RECS_BUSY;
    if (!iteration.query) RECS_TRY(recs_terms_check(world, desc));
    return recs_iterations_open_on_tables(world, iteration, serial);
}

/* A recs_rows is large. It is copied whole on return unless it is only set field by field, so the
 * rest is left to the first step. */
static RECS_NOINLINE recs_rows open_rows(const char *site, recs_world *world,
                                         const recs_query_desc *desc, const recs_query *query) {
    uint64_t serial = 0;
    const recs_iteration iteration = {.site = site, .query = query};
    const recs_status status = world ? hold_world(world, desc, iteration, &serial) : RECS_INVALID;
    recs_rows rows;
    rows.count = rows.table = 0;
    rows.entities = NULL;
    rows.status = status;
    RECS_UNROLL
    for (size_t i = 0; i < RECS_MAX_TERMS; i += 2)
        rows.cursor.columns[i] = rows.cursor.columns[i + 1] = NULL;
    rows.cursor.world = status == RECS_OK ? world : NULL;
    rows.cursor.serial = serial;
    rows.cursor.whole_table_key = rows.cursor.sieve_key = rows.cursor.inline_end = 0;
    rows.cursor.next_match = NULL;
    rows.cursor.desc = desc;
    rows.cursor.query = query;
    rows.cursor.current = NULL;
    rows.cursor.source = FROM_UNCHOSEN;
    rows.cursor.term_count = 0;
    rows.cursor.unpicked = rows.cursor.idle_visits = 0;
    return rows;
}

recs_rows recs_detail_query_rows(const char *site, const recs_query *query) {
    if (!query) return open_rows(site, NULL, NULL, NULL);
    recs_query_require_live(query, "recs_query_rows of a query");
    return open_rows(site, query->world, &query->desc, query);
}

recs_rows recs_detail_matching_rows(const char *site, recs_world *world,
                                    const recs_query_desc *desc) {
    return open_rows(site, world, desc, NULL);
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
