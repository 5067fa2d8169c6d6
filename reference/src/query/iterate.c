#include "query/iterate.h"

#include "query/cache.h"
#include "query/cursor.h"
#include "query/match.h"
#include "query/sieve.h"
#include "storage/sweep.h"
#include <recs/holders.h>

/* More overfills some processors' queue of misses, and stalls them: 16 KiB costs 30% on Zen 3. */
#define MOST_PREFETCHED ((size_t)1 << 10)

static void choose_source(recs_cursor *cursor, const recs_world *world, const recs_query_desc *desc,
                          const recs_query *query) {
    recs_cursor_start(cursor, world, desc, query);
    if (cursor->by_row) recs_sieve_start(cursor);
    if (cursor->by_row) recs_cursor_choose_pool(cursor);
}

void recs_runs_start(recs_rows *rows, const recs_world *world, const recs_query_desc *desc,
                     const recs_query *query) {
    rows->count = rows->table = 0;
    rows->entities = NULL;
    rows->status = query ? RECS_OK : recs_terms_check(world, desc);
    rows->cursor.source = FROM_NOWHERE;
    if (rows->status == RECS_OK) choose_source(&rows->cursor, world, desc, query);
}

static bool yield(recs_rows *rows, const recs_table *table, uint32_t row, size_t count) {
    recs_cursor *cursor = &rows->cursor;
    recs_rows_enter(rows, table, row, count);
    for (size_t i = 0; i < cursor->term_count; i++) {
        cursor->columns[i] = recs_term_column(cursor->world, table, cursor->desc->all[i], row);
    }
    return true;
}

/* Whether the run that has the row before this one may take it too. */
static bool extends_run(const recs_cursor *cursor, const recs_entity *entity) {
    uint64_t slot = recs_slot_of(*entity);
    if (cursor->run_limit == RUN_ONE_ROW) return false;
    if (cursor->run_limit == RUN_ADJACENT_SLOTS && slot != recs_slot_of(entity[-1]) + 1)
        return false;
    return recs_row_matches(cursor, slot);
}

static bool yield_run_from(recs_rows *rows, const recs_table *table, uint32_t row) {
    const recs_cursor *cursor = &rows->cursor;
    const recs_entity *entities = recs_table_entities(table);
    while (row < table->count && !recs_row_matches(cursor, recs_slot_of(entities[row]))) row++;
    if (row == table->count) return false;
    bool tests_rows = cursor->tests.filter.count != 0 || cursor->tests.filter.by_terms ||
                      cursor->run_limit != RUN_ANY_ROWS;
    uint32_t end = tests_rows ? row + 1 : table->count;
    while (end < table->count && extends_run(cursor, &entities[end])) end++;
    return yield(rows, table, row, end - row);
}

static bool next_holder(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    const recs_core *core = &cursor->world->core;
    const recs_table *matched = cursor->current;
    for (size_t slot; (slot = recs_cursor_next_holder(cursor)) != 0;) {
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
    if (cursor->is_sieved) return recs_sieve_next(rows);
    if (cursor->source == FROM_POOL || cursor->source == FROM_PAIR_POOL) return next_holder(rows);
    if (cursor->current &&
        yield_run_from(rows, cursor->current, cursor->first_row + (uint32_t)rows->count)) {
        return true;
    }
    for (const recs_table *table; (table = recs_cursor_next_table(cursor));) {
        cursor->idle_visits += table->count == 0;
        if (table->count == 0) continue;
        if (!recs_table_matches(cursor->world, table, cursor->desc, cursor)) continue;
        if (yield_run_from(rows, table, 0)) return true;
    }
    return false;
}

RECS_INLINE bool enter_whole_table(recs_rows *rows) {
    const recs_match *match = recs_cursor_next_filled_match(&rows->cursor);
    if (match) recs_rows_enter_match(rows, match, rows->cursor.world->core.tables[match->table]);
    return match != NULL;
}

bool recs_runs_next(recs_rows *rows) {
    return recs_cursor_takes_whole_tables(&rows->cursor) ? enter_whole_table(rows)
                                                         : next_tested_run(rows);
}

/* Sends recs_column to its checked path. */
static void hide_columns(recs_cursor *cursor) {
    for (size_t i = 0; i < cursor->term_count; i++) cursor->columns[i] = NULL;
}

/* Lets steps skip their checks while nothing changes. */
static void allow_quick_steps(recs_cursor *cursor) {
    const recs_world *world = cursor->world;
    uint64_t key = recs_world_watches_columns(world) ? 0 : recs_step_key(world, cursor->serial);
    cursor->whole_table_key = recs_cursor_takes_whole_tables(cursor) ? key : 0;
    cursor->sieve_key = cursor->is_sieved ? key : 0;
    cursor->flips = world->iterations.flips;
    bool steps_inline = cursor->whole_table_key != 0 && !recs_world_is_large(world);
    cursor->inline_end = steps_inline ? recs_matches_end(cursor->query) : 0;
}

static void require_open(const recs_cursor *cursor) {
    if (cursor->serial != cursor->world->core.newest_iteration) {
        recs_detail_require_iteration(cursor->world, cursor->serial);
    }
}

void recs_rows_prepare(recs_cursor *cursor) {
    require_open(cursor);
    choose_source(cursor, cursor->world, cursor->desc, cursor->query);
    if (cursor->by_row && !(cursor->query && cursor->query->gives_any_runs))
        cursor->run_limit = (uint8_t)recs_terms_run_limit(cursor->world, cursor->desc);
    allow_quick_steps(cursor);
}

/* An enabled bit has changed under the loop, so what was worked out ahead no longer holds. The rest
 * of a loop that asks about such bits tests each row as it comes to it. */
static void follow_flips(recs_cursor *cursor) {
    const recs_query_desc *desc = cursor->desc;
    if ((desc->enabled[0].head != 0 || desc->disabled[0].head != 0) &&
        (cursor->is_sieved || !cursor->by_row)) {
        cursor->is_sieved = false;
        cursor->by_row = true;
        cursor->run_limit = (uint8_t)recs_terms_run_limit(cursor->world, desc);
        if (cursor->current) recs_table_matches(cursor->world, cursor->current, desc, cursor);
    }
    allow_quick_steps(cursor);
}

static RECS_NOINLINE bool next_checked(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    if (!cursor->world) {
        if (rows->status != RECS_OK)
            recs_detail_stop_for_failed_start("recs_rows_next", rows->status);
        return false;
    }
    require_open(cursor);
    if (cursor->source == FROM_UNCHOSEN) recs_rows_prepare(cursor);
    if (cursor->flips != cursor->world->iterations.flips) follow_flips(cursor);
    if (!recs_runs_next(rows)) return recs_rows_finish(rows);
    if (recs_world_watches_columns(cursor->world)) hide_columns(cursor);
    return true;
}

/* Asks the cache for the next table, which can arrive while the user works on this one. The
 * processor fetches ahead only once a column is well under way, which a short one never is. */
static RECS_NOINLINE bool prefetch_next_table(const recs_cursor *cursor) {
    const recs_query *query = cursor->query;
    const recs_match *match = cursor->next_match;
    if ((uintptr_t)match == recs_matches_end(query)) return true;
    recs_table *const *tables = cursor->world->core.tables;
    const recs_match *after = recs_match_after(match, cursor->match_bytes);
    if ((uintptr_t)after != recs_matches_end(query)) RECS_PREFETCH(tables[after->table]);
    for (size_t i = 0; i < query->term_count; i++) {
        const unsigned char *column = recs_match_columns(match)[i];
        /* A loop over larger values may skip cache lines. */
        size_t rows = query->sizes[i] <= RECS_CACHE_LINE ? tables[match->table]->count : 1;
        uint64_t bytes = (uint64_t)rows * query->sizes[i];
        if (bytes > MOST_PREFETCHED) bytes = MOST_PREFETCHED;
        for (size_t at = 0; at < bytes; at += RECS_CACHE_LINE) RECS_PREFETCH_FAR(column + at);
    }
    return true;
}

bool recs_detail_rows_next(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    if (RECS_UNLIKELY(!cursor->world)) return next_checked(rows);
    uint64_t key = cursor->world->core.step_key;
    if (cursor->whole_table_key != key)
        return cursor->sieve_key == key ? recs_sieve_step(rows) : next_checked(rows);
    if (!enter_whole_table(rows)) return recs_rows_finish(rows);
    return cursor->inline_end != 0 || prefetch_next_table(cursor);
}

void recs_rows_end(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    rows->count = 0;
    if (cursor->serial == 0) return;
    recs_detail_end_iteration(cursor->world, cursor->serial);
    if (cursor->idle_visits != 0) recs_sweep_if_idle(cursor->world, cursor->idle_visits);
    cursor->serial = cursor->inline_end = 0;
    cursor->world = NULL;
    cursor->current = NULL;
    hide_columns(cursor);
}

RECS_NOINLINE bool recs_rows_finish(recs_rows *rows) {
    recs_rows_end(rows);
    return false;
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
