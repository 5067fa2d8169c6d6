/* Reaching the values of a run: the checked path of recs_column, and its kin. */
#include "notices/trackers.h"
#include "query/cursor.h"
#include "query/iterate.h"
#include "query/match.h"
#include "query/picks.h"
#include "storage/pair_pool.h"
#include "storage/pool.h"
#include "transactions/latch.h"
#include "transactions/watch.h"
#include <recs/holders.h>

typedef struct column {
    unsigned char *values; /* null if the run does not hold the id */
    size_t size;
    recs_id id; /* for a wildcard, the pair whose values these are */
} column;

static void require_run(const recs_rows *rows) {
    const recs_cursor *cursor = &rows->cursor;
    if (!cursor->current) {
        recs_stop("a column was asked for before recs_rows_next, or after the iteration had ended");
    }
    if (cursor->serial != cursor->world->core.newest_iteration) {
        recs_detail_require_iteration(cursor->world, cursor->serial);
    }
}

static recs_id id_in_lane(const recs_world *world, const recs_table *table, uint32_t lane) {
    uint32_t position = 0;
    while (table->links[position].lane != lane) position++;
    return recs_id_from_key(world, table->keys[position]);
}

static column pooled_pair_column(const recs_rows *rows, recs_id id, const recs_type *type) {
    const recs_world *world = rows->cursor.world;
    const recs_pair_pool *pool = type->pair_pool;
    bool is_sought = recs_terms_name(world, rows->cursor.desc, id) && recs_id_is_current(world, id);
    uint32_t number =
        is_sought ? recs_pair_pool_find(pool, recs_slot_of(rows->entities[0]), id) : 0;
    if (number == 0) return (column){NULL, 0, id};
    if (type->size == 0) return (column){recs_no_value(type->alignment), 0, id};
    return (column){recs_pooled_pair_value(pool, number), type->size,
                    recs_pooled_pair_id(world, pool, number)};
}

static column find_column(const recs_rows *rows, recs_id id) {
    const recs_cursor *cursor = &rows->cursor;
    const recs_world *world = cursor->world;
    const recs_type *type = recs_type_of(world, id);
    if (type->pair_pool) return pooled_pair_column(rows, id, type);
    if (type->pool) {
        uint64_t slot = recs_slot_of(rows->entities[0]);
        bool held = recs_terms_name(world, cursor->desc, id) && recs_pool_holds(type->pool, slot);
        return (column){held ? recs_pool_value(type->pool, slot) : NULL, type->size, id};
    }
    unsigned char *values = recs_term_column(world, cursor->current, id, cursor->first_row);
    if (values && recs_id_is_wildcard(id)) {
        uint32_t lane = recs_table_link(cursor->current, recs_key_of(id))->lane;
        if (lane == 0) return (column){values, 0, id};
        id = id_in_lane(world, cursor->current, lane);
        type = recs_type_of(world, id);
    }
    return (column){values, type->size, id};
}

static column term_column(const recs_rows *rows, size_t term) {
    require_run(rows);
    if (term >= rows->cursor.term_count) recs_stop_for_column(term, rows->cursor.term_count);
    return find_column(rows, rows->cursor.desc->all[term]);
}

static void mark_written(const recs_rows *rows, recs_id id, size_t first, size_t count) {
    const recs_world *world = rows->cursor.world;
    if (world->noticing.write_trackers == 0) return;
    recs_trackers_mark_written(recs_type_of(world, id), id, rows->entities + first, count);
}

/* Hands out `count` rows, from `first` on, which the caller may or may not write. */
static void *lend(const recs_rows *rows, column lent, size_t first, size_t count) {
    if (!lent.values || lent.size == 0) return lent.values;
    recs_world *world = rows->cursor.world;
    unsigned char *values = lent.values + first * lent.size;
    if (world->history.recording &&
        recs_watch_column(world, values, rows->entities + first, count, lent.id) != RECS_OK) {
        recs_stop("no memory to keep a column for the open transactions: recs_column_mut answers "
                  "null instead, and recs_column_const needs none");
    }
    mark_written(rows, lent.id, first, count);
    return values;
}

const void *recs_detail_column_const(const recs_rows *rows, size_t term) {
    return term_column(rows, term).values;
}

void *recs_detail_column(const recs_rows *rows, size_t term) {
    void *values = lend(rows, term_column(rows, term), 0, rows->count);
    /* Its rows are marked now, so a loop that asks again for each of them need not come here. */
    const recs_world *world = rows->cursor.world;
    if (world->noticing.write_trackers != 0 && !world->history.recording)
        ((recs_rows *)rows)->cursor.columns[term] = values;
    return values;
}

void *recs_column_of(const recs_rows *rows, recs_id id) {
    require_run(rows);
    return lend(rows, find_column(rows, id), 0, rows->count);
}

void *recs_row_value(const recs_rows *rows, size_t term, size_t row) {
    column whole = term_column(rows, term);
    if (row >= rows->count) {
        recs_stop("row %lu was asked for, but the run has %lu rows", (unsigned long)row,
                  (unsigned long)rows->count);
    }
    return lend(rows, whole, row, 1);
}

/* The general way: the rest of one run, or as much of it as fits. */
static bool pick_from_run(recs_rows *rows, recs_picks *picks) {
    recs_cursor *cursor = &rows->cursor;
    if (cursor->unpicked == 0 || !cursor->world) {
        if (!recs_rows_next(rows)) return false;
        cursor->unpicked = (uint32_t)rows->count;
    }
    require_run(rows);
    size_t first = rows->count - cursor->unpicked;
    picks->count = cursor->unpicked < RECS_PICKS ? cursor->unpicked : RECS_PICKS;
    cursor->unpicked -= (uint32_t)picks->count;
    for (size_t i = 0; i < picks->count; i++) picks->entities[i] = rows->entities[first + i];
    for (size_t term = 0; term < cursor->term_count && term < RECS_PICKED_TERMS; term++) {
        column whole = term_column(rows, term);
        unsigned char *values = lend(rows, whole, first, picks->count);
        for (size_t i = 0; i < picks->count; i++) {
            picks->values[term][i] = values ? values + i * whole.size : NULL;
        }
    }
    return true;
}

bool recs_rows_pick(recs_rows *rows, recs_picks *picks) {
    recs_cursor *cursor = &rows->cursor;
    picks->count = 0;
    if (cursor->world && cursor->source == FROM_UNCHOSEN) recs_rows_prepare(cursor);
    /* A run that the general way has begun is finished by it. */
    if (cursor->world && cursor->unpicked == 0) recs_pick_quickly(rows, picks);
    return picks->count != 0 || pick_from_run(rows, picks);
}

void *recs_column_mut(const recs_rows *rows, size_t term) {
    column written = term_column(rows, term);
    recs_world *world = rows->cursor.world;
    if (!written.values || written.size == 0) return written.values;
    if (world->history.recording) {
        recs_write_begin(world);
        recs_status status = recs_history_keep_values(
            world, rows->entities, rows->count, written.id, RECS_KEEP_WRITE | RECS_KEEP_VALUE);
        if (recs_write_end(world, status) != RECS_OK) return NULL;
    }
    mark_written(rows, written.id, 0, rows->count);
    return written.values;
}
