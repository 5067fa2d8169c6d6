#include "query/picks.h"

#include "query/cursor.h"
#include "query/sieve.h"

/* Testing fewer rows than this at a time costs more than another step. */
#define LEAST_ROOM 32

#define SMALL_TABLE 8
#define MATCHES_AHEAD 12

static size_t picked_terms(const recs_cursor *cursor) {
    return cursor->term_count < RECS_PICKED_TERMS ? cursor->term_count : RECS_PICKED_TERMS;
}

/* Stops before a table that does not fit, or has over `most_rows`. `terms` is even, as a match's
 * columns are. */
RECS_INLINE void take_tables(recs_cursor *cursor, recs_picks *picks, size_t terms,
                             size_t most_rows) {
    const recs_query *query = cursor->query;
    recs_table *const *tables = cursor->world->core.tables;
    const recs_match *match = cursor->next_match;
    const size_t match_bytes = cursor->match_bytes;
    const uintptr_t end = recs_matches_end(query), nobody = (uintptr_t) & (recs_entity){0};
    size_t count = 0, idle_visits = 0;
    for (; (uintptr_t)match != end; match = recs_match_after(match, match_bytes)) {
        if (end - (uintptr_t)match > MATCHES_AHEAD * match_bytes) {
            const recs_match *coming = recs_match_after(match, MATCHES_AHEAD * match_bytes);
            RECS_PREFETCH(tables[coming->table]);
            RECS_PREFETCH(coming->entities);
        }
        const size_t rows = tables[match->table]->count;
        void *const *columns = recs_match_columns(match);
        if (RECS_UNLIKELY(rows > 1)) {
            if (rows > most_rows || rows >= RECS_PICKS - count) break;
            for (size_t row = 1; row < rows; row++) {
                picks->entities[count + row] = match->entities[row];
                for (size_t t = 0; t < terms; t++) {
                    picks->values[t][count + row] =
                        (void *)((uintptr_t)columns[t] + row * query->sizes[t]);
                }
            }
        }
        if (count == RECS_PICKS) break;
        /* Written even for an empty table, since a branch on that could not be foreseen. */
        const uintptr_t if_empty = 0 - (uintptr_t)(rows == 0);
        picks->entities[count] =
            *(const recs_entity *)(((uintptr_t)match->entities & ~if_empty) | (nobody & if_empty));
        for (size_t t = 0; t < terms; t++) picks->values[t][count] = columns[t];

        count += rows;
        idle_visits -= if_empty;
    }
    cursor->next_match = match;
    cursor->current = NULL;
    cursor->idle_visits += (uint32_t)idle_visits;
    picks->count = count;
}

static void pick_whole_tables(recs_cursor *cursor, recs_picks *picks, size_t most_rows) {
    if (cursor->term_count <= 2) {
        take_tables(cursor, picks, 2, most_rows);
    } else {
        take_tables(cursor, picks, RECS_PICKED_TERMS, most_rows);
    }
}

/* Takes a stretch of the cache's tables that are too small to be worth entering one by one. */
static void pick_from_small_tables(recs_cursor *cursor, recs_picks *picks) {
    recs_sieve *sieve = &cursor->tests.sieve;
    const size_t terms = picked_terms(cursor);
    sieve->table = NULL;
    pick_whole_tables(cursor, picks, SMALL_TABLE);
    for (size_t test = 0; test < sieve->test_count; test++) {
        const recs_slot_set set = sieve->sets[test];
        const bool wanted = sieve->wanted[test];
        size_t kept = 0;
        for (size_t i = 0, count = picks->count; i < count; i++) {
            const recs_entity entity = picks->entities[kept] = picks->entities[i];
            for (size_t t = 0; t < terms; t++) picks->values[t][kept] = picks->values[t][i];
            kept += recs_slot_set_has(&set, recs_slot_of(entity)) == wanted;
        }
        picks->count = kept;
    }
}

static bool is_before_small_table(const recs_cursor *cursor) {
    const recs_sieve *sieve = &cursor->tests.sieve;
    return (!sieve->table || sieve->next_row >= sieve->table->count) &&
           cursor->source == FROM_CACHE &&
           (uintptr_t)cursor->next_match != recs_matches_end(cursor->query) &&
           cursor->world->core.tables[cursor->next_match->table]->count <= SMALL_TABLE;
}

/* Writes the rows that pass the first test, and their entities. No branch hangs on a row. */
RECS_INLINE size_t select_rows(const recs_sieve *sieve, size_t end, bool is_covered,
                               uint32_t *restrict rows, recs_entity *restrict picked) {
    const recs_entity *entities = recs_table_entities(sieve->table);
    const recs_slot_set set = sieve->sets[0];
    const uint64_t flip = sieve->wanted[0] ? 0 : UINT64_MAX;
    size_t count = 0;
    RECS_UNROLL
    for (size_t row = sieve->next_row; row < end; row++) {
        const uint64_t slot = recs_slot_of(entities[row]);
        const uint64_t word = is_covered || slot / 64 < set.word_count ? set.words[slot / 64] : 0;
        rows[count] = (uint32_t)row;
        picked[count] = entities[row];
        count += (word ^ flip) >> slot % 64 & 1;
    }
    return count;
}

static size_t narrow_rows(const recs_slot_set *set, bool wanted, size_t count, uint32_t *rows,
                          recs_entity *picked) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        rows[kept] = rows[i];
        picked[kept] = picked[i];
        kept += recs_slot_set_has(set, recs_slot_of(picked[i])) == wanted;
    }
    return kept;
}

RECS_INLINE void find_pooled_values(recs_sieve_term term, const recs_entity *entities, size_t count,
                                    void **values) {
    for (size_t i = 0; i < count; i++) {
        const size_t slot = (size_t)recs_slot_of(entities[i]);
        values[i] =
            term.packed ? recs_pool_value(term.packed, slot) : term.values + slot * term.size;
    }
}

static void pick_from_tables(recs_rows *run, recs_picks *picks) {
    recs_cursor *cursor = &run->cursor;
    recs_sieve *sieve = &cursor->tests.sieve;
    const bool is_covered =
        (uint64_t)sieve->sets[0].word_count * 64 >= cursor->world->core.fresh_slot;
    const size_t terms = picked_terms(cursor);
    size_t total = 0;
    while (RECS_PICKS - total >= LEAST_ROOM) {
        if (is_before_small_table(cursor)) {
            if (total != 0) break;
            pick_from_small_tables(cursor, picks);
            total = picks->count;
            continue;
        }
        if (!recs_sieve_has_rows_left(cursor)) break;
        size_t end = sieve->next_row + (RECS_PICKS - total);
        if (end > sieve->table->count) end = sieve->table->count;
        uint32_t rows[RECS_PICKS];
        recs_entity *picked = picks->entities + total;
        size_t count = is_covered ? select_rows(sieve, end, true, rows, picked)
                                  : select_rows(sieve, end, false, rows, picked);
        for (size_t i = 1; i < sieve->test_count; i++)
            count = narrow_rows(&sieve->sets[i], sieve->wanted[i], count, rows, picked);
        for (size_t t = 0; t < terms; t++) {
            const recs_sieve_term term = sieve->terms[t];
            void **values = picks->values[t] + total;
            for (size_t i = 0; term.is_in_table && i < count; i++)
                values[i] = term.values + (size_t)rows[i] * term.size;
        }
        sieve->next_row = (uint32_t)end;
        total += count;
    }
    picks->count = total;
    /* The general way goes on from the end of the run, if an enabled bit changes. */
    if (sieve->table) recs_rows_enter(run, sieve->table, sieve->next_row - 1, 1);
}

/* Lists the pool's next holders. */
static size_t next_holders(recs_cursor *cursor, recs_entity *holders) {
    const recs_pool *pool = cursor->pool;
    const recs_slot_set taken = recs_pool_places(pool);
    size_t count = 0, word = cursor->position / 64;
    uint64_t skipped = (UINT64_C(1) << cursor->position % 64) - 1;
    for (; word < taken.word_count && count <= RECS_PICKS - 64; word++, skipped = 0) {
        for (uint64_t bits = taken.words[word] & ~skipped; bits != 0; bits &= bits - 1) {
            const size_t place = word * 64 + recs_lowest_bit(bits);
            holders[count++] =
                pool->holders ? pool->holders[place] : recs_entity_in(cursor->world, place);
        }
    }
    cursor->position = word * 64;
    return count;
}

/* Finds the holders' values in their tables, and keeps those whose tables match. */
static size_t narrow_by_tables(recs_cursor *cursor, size_t count, recs_picks *picks) {
    const recs_sieve *sieve = &cursor->tests.sieve;
    const recs_core *core = &cursor->world->core;
    const size_t terms = picked_terms(cursor);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const recs_record record = core->records[recs_slot_of(picks->entities[i])];
        const recs_table *table = core->tables[recs_record_table(record)];
        if (table != sieve->table && !recs_sieve_enter_table(cursor, table)) continue;
        for (size_t t = 0; t < terms; t++) {
            picks->values[t][kept] =
                (void *)((uintptr_t)sieve->terms[t].values +
                         (size_t)recs_record_row(record) * sieve->terms[t].size);
        }
        picks->entities[kept++] = picks->entities[i];
    }
    return kept;
}

/* The same with no visit to a table, if every holder is on every route. */
static bool find_by_routes(const recs_cursor *cursor, size_t count, recs_picks *picks) {
    const recs_sieve *sieve = &cursor->tests.sieve;
    const recs_record *records = cursor->world->core.records;
    for (size_t t = 0; t < cursor->term_count; t++) {
        if (!sieve->terms[t].is_in_table) continue;
        const recs_route route = *sieve->terms[t].route;
        void *unpicked[RECS_PICKS];
        void **values = t < RECS_PICKED_TERMS ? picks->values[t] : unpicked;
        for (size_t i = 0; i < count; i++) {
            const recs_record *record = &records[recs_slot_of(picks->entities[i])];
            const uint32_t table = (uint32_t)recs_record_table(*record);
            const recs_route_stop *stop = recs_route_home(&route, table);
            if ((stop->for_reads & RECS_DETAIL_TABLE_BITS) != table) return false;
            values[i] = (void *)(stop->origin + recs_route_offset(&route, record));
        }
    }
    return true;
}

static void pick_from_holders(recs_cursor *cursor, recs_picks *picks) {
    const recs_sieve *sieve = &cursor->tests.sieve;
    for (size_t count; picks->count == 0 && (count = next_holders(cursor, picks->entities)) != 0;) {
        uint32_t no_rows[RECS_PICKS] = {0};
        for (size_t i = 0; sieve->test_count > 1 && i < sieve->test_count; i++)
            count = narrow_rows(&sieve->sets[i], sieve->wanted[i], count, no_rows, picks->entities);
        bool all_match = sieve->goes_by_routes && find_by_routes(cursor, count, picks);
        picks->count = all_match ? count : narrow_by_tables(cursor, count, picks);
    }
}

static void pick_through_sieve(recs_rows *rows, recs_picks *picks) {
    recs_cursor *cursor = &rows->cursor;
    if (cursor->source == FROM_POOL) {
        pick_from_holders(cursor, picks);
    } else {
        pick_from_tables(rows, picks);
    }
    for (size_t t = 0; t < picked_terms(cursor); t++) {
        const recs_sieve_term term = cursor->tests.sieve.terms[t];
        if (term.is_by_slot)
            find_pooled_values(term, picks->entities, picks->count, picks->values[t]);
    }
}

void recs_pick_quickly(recs_rows *rows, recs_picks *picks) {
    recs_cursor *cursor = &rows->cursor;
    const uint64_t key = cursor->world->core.step_key;
    if (cursor->sieve_key == key && cursor->tests.sieve.picked == 0) {
        pick_through_sieve(rows, picks);
    } else if (cursor->whole_table_key == key) {
        pick_whole_tables(cursor, picks, RECS_PICKS);
    }
}
