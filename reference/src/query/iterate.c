#include "query/iterate.h"

#include "query/cache.h"
#include "query/cursor.h"
#include "query/match.h"
#include "storage/pool.h"
#include <recs/holders.h>

/* More overfills some processors' queue of misses, and stalls them: 16 KiB costs 30% on Zen 3. */
#define MOST_PREFETCHED ((size_t)1 << 10)

void recs_runs_start(recs_rows *rows, const recs_world *world, const recs_query_desc *desc,
                     const recs_query *query) {
    rows->count = rows->table = 0;
    rows->entities = NULL;
    recs_cursor_start(&rows->cursor, world, desc, query);
    rows->status = query ? RECS_OK : recs_terms_check(world, desc);
    if (rows->status != RECS_OK) {
        rows->cursor.source = FROM_NOWHERE;
    } else if (rows->cursor.by_row) {
        recs_cursor_choose_pool(&rows->cursor);
    }
}

RECS_INLINE void enter(recs_rows *rows, const recs_table *table, uint32_t row, size_t count) {
    rows->cursor.current = table;
    rows->cursor.first_row = row;
    rows->count = count;
    rows->entities = recs_table_entities(table) + row;
    rows->table = recs_table_index(table);
}

static bool yield(recs_rows *rows, const recs_table *table, uint32_t row, size_t count) {
    recs_cursor *cursor = &rows->cursor;
    enter(rows, table, row, count);
    for (size_t i = 0; i < cursor->term_count; i++) {
        recs_id id = cursor->desc->all[i];
        int lane = recs_route_is_direct(recs_route_of(id)) ? table->direct[recs_route_of(id)] : 0;
        cursor->columns[i] = lane > 0 ? recs_table_value(table, (size_t)lane, row)
                                      : recs_term_column(cursor->world, table, id, row);
    }
    return true;
}

static bool yield_run_from(recs_rows *rows, const recs_table *table, uint32_t row) {
    const recs_cursor *cursor = &rows->cursor;
    const recs_entity *entities = recs_table_entities(table);
    while (row < table->count && !recs_row_matches(cursor, recs_slot_of(entities[row]))) row++;
    if (row == table->count) return false;
    uint32_t end = cursor->filter_count != 0 || cursor->filter_by_mask ? row + 1 : table->count;
    while (end < table->count && recs_row_matches(cursor, recs_slot_of(entities[end]))) end++;
    return yield(rows, table, row, end - row);
}

static bool next_holder(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    const recs_core *core = &cursor->world->core;
    const recs_table *matched = cursor->current;
    for (size_t slot;
         (slot = recs_pool_next(cursor->pool, cursor->position)) < cursor->pool->capacity;) {
        cursor->position = slot + 1;
        const recs_table *table = core->tables[recs_record_table(core->records[slot])];
        if (table != matched) {
            matched = recs_table_matches(cursor->world, table, cursor->desc, cursor) ? table : NULL;
        }
        if (matched && recs_row_matches(cursor, slot)) {
            return yield(rows, table, recs_record_row(core->records[slot]), 1);
        }
    }
    return false;
}

static RECS_NOINLINE bool next_tested_run(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    if (cursor->source == FROM_NOWHERE) return false;
    if (cursor->source == FROM_POOL) return next_holder(rows);
    if (cursor->current &&
        yield_run_from(rows, cursor->current, cursor->first_row + (uint32_t)rows->count)) {
        return true;
    }
    for (const recs_table *table; (table = recs_cursor_next_table(cursor));) {
        if (table->count == 0) continue;
        if (!recs_table_matches(cursor->world, table, cursor->desc, cursor)) continue;
        if (yield_run_from(rows, table, 0)) return true;
    }
    return false;
}

RECS_INLINE bool goes_by_whole_tables(const recs_cursor *cursor) {
    return cursor->source == FROM_CACHE && !cursor->by_row;
}

RECS_INLINE const recs_match *enter_whole_table(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    const recs_query *query = cursor->query;
    for (size_t offset = cursor->position; offset < query->matches.count;) {
        const recs_match *match = recs_match_at(query, offset);
        offset += query->match_bytes;
        if (RECS_UNLIKELY(match->table->count == 0)) continue;
        cursor->position = offset;
        enter(rows, match->table, 0, match->table->count);
        return match;
    }
    return NULL;
}

bool recs_runs_next(recs_rows *rows) {
    if (!goes_by_whole_tables(&rows->cursor)) return next_tested_run(rows);
    const recs_match *match = enter_whole_table(rows);
    for (size_t i = 0; match && i < rows->cursor.term_count; i++) {
        rows->cursor.columns[i] = match->columns[i];
    }
    return match != NULL;
}

static RECS_NOINLINE bool next_or_end(recs_rows *rows) {
    if (recs_runs_next(rows)) return true;
    recs_rows_end(rows);
    return false;
}

/* The processor fetches ahead only once a column is well under way, which a short one never is. */
static RECS_NOINLINE bool prefetch_columns(const recs_query *query, const recs_match *match) {
    for (size_t i = 0; i < query->term_count; i++) {
        const unsigned char *column = match->columns[i];
        size_t bytes = (size_t)match->table->count * query->dense_sizes[i];
        if (bytes > MOST_PREFETCHED) bytes = MOST_PREFETCHED;
        for (size_t at = 0; at < bytes; at += RECS_CACHE_LINE) RECS_PREFETCH_FAR(column + at);
    }
    return true;
}

/* The common step makes no call that returns here, and so saves no registers. It asks the cache
 * for the next table, which can arrive while the user works on this one. */
bool recs_rows_next(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    const recs_match *match = goes_by_whole_tables(cursor) ? enter_whole_table(rows) : NULL;
    if (RECS_UNLIKELY(!match)) return next_or_end(rows);
    const recs_query *query = cursor->query;
    bool is_last = cursor->position == query->matches.count;
    const recs_match *next = is_last ? match : recs_match_at(query, cursor->position);
    RECS_PREFETCH(next->table);
    RECS_PREFETCH(recs_table_lanes(next->table));
    for (size_t i = 0, term_count = query->term_count; i < term_count; i++) {
        cursor->columns[i] = match->columns[i];
        RECS_PREFETCH(next->columns[i]);
        RECS_PREFETCH((const void *)((uintptr_t)next->columns[i] + RECS_CACHE_LINE));
    }
    if (RECS_LIKELY(!recs_world_is_large(cursor->world)) || is_last) return true;
    return prefetch_columns(query, next);
}

void recs_rows_end(recs_rows *rows) {
    rows->count = 0;
    rows->cursor.source = FROM_NOWHERE;
    if (!rows->cursor.holds_world) return;
    rows->cursor.holds_world = false;
    recs_detail_end_iteration(rows->cursor.world);
}

recs_status recs_collect_matches(recs_world *world, const recs_query_desc *desc,
                                 recs_array *entities) {
    recs_rows rows;
    recs_runs_start(&rows, world, desc, NULL);
    while (recs_runs_next(&rows)) {
        RECS_TRY(
            recs_array_append(world, entities, rows.entities, rows.count, sizeof(recs_entity)));
    }
    return rows.status;
}
