/* Direct iteration as users see it: opening one, and reaching the values of a run. */
#include "storage/rows.h"
#include "query/cache.h"
#include "query/iterate.h"
#include "query/match.h"
#include "storage/pool.h"
#include "transactions/history.h"
#include "transactions/latch.h"
#include <recs/holders.h>

/* Columns are handed out for writing, and must not move under the loop that has them. */
static recs_status unpin_tables(recs_world *world) {
    for (size_t i = 0; world->pin_count != 0 && i < world->tables.count; i++) {
        RECS_TRY(recs_rows_unpin(world, world->core.tables[i]));
    }
    return RECS_OK;
}

/* A frozen world is held already, and must not be written to. */
static bool begin_iteration(recs_world *world) {
    if (world->frozen) return false;
    world->iterations++;
    recs_world_update_bounds(world);
    return true;
}

void recs_detail_end_iteration(recs_world *world) {
    world->iterations--;
    recs_world_update_bounds(world);
}

recs_holders recs_detail_pool_holders(recs_world *world, recs_id component) {
    if (world->shared) return (recs_holders){.status = RECS_BUSY};
    const recs_pool *pool = recs_type_of(world, component)->pool;
    if (!pool) return (recs_holders){.status = RECS_INVALID};
    return (recs_holders){.pool = pool,
                          .held_world = begin_iteration(world) ? world : NULL,
                          .values = pool->values.data,
                          .size = pool->values.size,
                          .word_count = pool->count != 0 ? pool->capacity / 64 : 0};
}

static void open_rows(recs_rows *rows, recs_world *world, const recs_query_desc *desc,
                      const recs_query *query) {
    recs_status status = world->shared ? RECS_BUSY : unpin_tables(world);
    if (status != RECS_OK) {
        *rows = (recs_rows){.status = status};
        return;
    }
    recs_runs_start(rows, world, desc, query);
    rows->cursor.holds_world = rows->status == RECS_OK && begin_iteration(world);
}

recs_rows recs_query_rows(const recs_query *query) {
    recs_rows rows;
    open_rows(&rows, query->world, &query->desc, query);
    return rows;
}

recs_rows recs_matching_rows(recs_world *world, const recs_query_desc *desc) {
    recs_rows rows;
    open_rows(&rows, world, desc, NULL);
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
    size_t count;
    count_rows(query->world, &query->desc, query, &count);
    return count;
}

recs_status recs_count_matching(const recs_world *world, const recs_query_desc *desc,
                                size_t *count) {
    return count_rows(world, desc, NULL, count);
}

void *recs_column_of(const recs_rows *rows, recs_id id) {
    const recs_cursor *cursor = &rows->cursor;
    return recs_term_column(cursor->world, cursor->current, id, cursor->first_row);
}

static uint32_t lane_of(const recs_cursor *cursor, size_t term) {
    return recs_table_link(cursor->current, recs_key_of(cursor->desc->all[term]))->lane;
}

static recs_status keep_column(recs_world *world, const recs_rows *rows, uint32_t lane) {
    const recs_table *table = rows->cursor.current;
    uint32_t position = 0;
    while (table->links[position].lane != lane) position++;
    recs_id id = recs_id_from_key(world, table->keys[position]);
    if (recs_type_of(world, id)->in_place) return RECS_OK;
    for (size_t i = 0; i < rows->count; i++) {
        RECS_TRY(
            recs_history_keep(world, rows->entities[i], id, RECS_KEEP_WRITE | RECS_KEEP_VALUE));
    }
    return RECS_OK;
}

void *recs_column_mut(const recs_rows *rows, size_t term) {
    recs_world *world = rows->cursor.world;
    void *column = recs_column(rows, term);
    if (!column || !world->history.recording || lane_of(&rows->cursor, term) == 0) return column;
    recs_write_begin(world);
    recs_status status = keep_column(world, rows, lane_of(&rows->cursor, term));
    return recs_write_end(world, status) == RECS_OK ? column : NULL;
}

void *recs_row_value(const recs_rows *rows, size_t term, size_t row) {
    const recs_cursor *cursor = &rows->cursor;
    unsigned char *column = recs_column(rows, term);
    if (!column) {
        const recs_pool *pool = recs_type_of(cursor->world, cursor->desc->all[term])->pool;
        return recs_pool_value(pool, recs_slot_of(rows->entities[row]));
    }
    uint32_t lane = lane_of(cursor, term);
    return lane == 0 ? column : column + row * recs_table_lanes(cursor->current)[lane].size;
}
