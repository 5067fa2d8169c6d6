#include "query/sieve.h"

#include "query/ancestors.h"
#include "query/cache.h"
#include "query/cursor.h"
#include "query/iterate.h"
#include "query/match.h"

#define WORD_ROWS 64U

/* Runs that are shorter than this on average are handed out a row at a time, since the end of a
 * loop that cannot be foreseen costs more than a step. */
#define SHORT_RUN 4

static bool add_test(recs_sieve *sieve, recs_slot_set set, bool wanted) {
    if (!wanted && set.count == 0) return true;
    if (sieve->test_count == RECS_DETAIL_MAX_SIEVE_TESTS) return false;
    sieve->sets[sieve->test_count] = set;
    sieve->wanted[sieve->test_count++] = wanted;
    return true;
}

/* False if the term needs more than a set. */
static bool add_holding(recs_cursor *cursor, recs_id id, const recs_type *type, bool wanted) {
    recs_sieve *sieve = &cursor->tests.sieve;
    if (type->pool) return add_test(sieve, recs_pool_slots(type->pool), wanted);
    if (!recs_id_reaches_pair_pool(cursor->world, id, type)) return true;
    return type->pair_pool && id.target == RECS_DETAIL_ANY &&
           add_test(sieve, type->pair_pool->holders, wanted);
}

static bool add_columns(recs_cursor *cursor) {
    recs_sieve *sieve = &cursor->tests.sieve;
    for (size_t i = 0; i < cursor->term_count; i++) {
        recs_id id = cursor->desc->all[i];
        const recs_type *type = recs_type_of(cursor->world, id);
        if (!add_holding(cursor, id, type, true) || recs_id_has_any_relation(id)) return false;
        if (type->pair_pool && type->size != 0) return false;
        const recs_pool *pool = type->size != 0 ? type->pool : NULL;
        bool is_packed = pool && pool->holders;
        sieve->terms[i] =
            (recs_sieve_term){.values = pool ? pool->values.data : recs_no_value(type->alignment),
                              .size = is_packed ? 0 : type->size,
                              .is_in_table = !recs_type_is_pooled(type),
                              .is_by_slot = pool != NULL,
                              .route = recs_route_for(cursor->world, id),
                              .packed = is_packed ? pool : NULL};
        sieve->goes_by_routes &= recs_type_is_pooled(type) || sieve->terms[i].route;
        sieve->has_packed_pool |= is_packed;
    }
    return true;
}

static bool add_switches(recs_cursor *cursor, const recs_id *terms, bool disabled) {
    RECS_EACH_TERM(term, terms) {
        const recs_type *type = recs_type_of(cursor->world, *term);
        if (!add_holding(cursor, *term, type, true)) return false;
        if (!add_test(&cursor->tests.sieve, type->disabled, disabled)) return false;
        cursor->tests.sieve.goes_by_routes &=
            recs_type_is_pooled(type) || recs_terms_list(cursor->desc->all, *term);
    }
    return true;
}

/* A table stays listed when the pool that it might have matched by is destroyed. */
static bool are_current(const recs_world *world, const recs_id *terms) {
    RECS_EACH_TERM(term, terms) {
        if (!recs_id_is_current(world, *term)) return false;
    }
    return true;
}

static bool build(recs_cursor *cursor) {
    const recs_query_desc *desc = cursor->desc;
    const recs_world *world = cursor->world;
    unsigned bit = 0;
    if (recs_terms_have_ancestors(desc) || recs_mask_seek(&desc->mask, &bit)) return false;
    for (size_t group = 0; group < RECS_MAX_ANY_GROUPS; group++) {
        if (desc->any[group][0].head == 0) continue;
        cursor->tests.sieve.goes_by_routes = false;
        if (recs_terms_name_pool(world, desc->any[group]) || !are_current(world, desc->any[group]))
            return false;
    }
    if (!are_current(world, desc->all) || !are_current(world, desc->enabled) ||
        !are_current(world, desc->disabled))
        return false;
    RECS_EACH_TERM(term, desc->none) {
        const recs_type *type = recs_type_of(cursor->world, *term);
        if (!add_holding(cursor, *term, type, false)) return false;
        cursor->tests.sieve.goes_by_routes &= recs_type_is_pooled(type);
    }
    return add_columns(cursor) && add_switches(cursor, desc->enabled, false) &&
           add_switches(cursor, desc->disabled, true);
}

void recs_sieve_start(recs_cursor *cursor) {
    recs_sieve *sieve = &cursor->tests.sieve;
    sieve->test_count = 0;
    sieve->picked = 0;
    sieve->has_packed_pool = false;
    sieve->goes_by_routes = true;
    sieve->table = NULL;
    cursor->is_sieved = build(cursor);
    if (cursor->is_sieved && sieve->test_count == 0) cursor->is_sieved = cursor->by_row = false;
}

bool recs_sieve_enter_table(recs_cursor *cursor, const recs_table *table) {
    recs_sieve *sieve = &cursor->tests.sieve;
    if (!recs_table_matches(cursor->world, table, cursor->desc, NULL)) return false;
    for (size_t i = 0; i < cursor->term_count; i++) {
        if (!sieve->terms[i].is_in_table) continue;
        sieve->terms[i].values = recs_term_column(cursor->world, table, cursor->desc->all[i], 0);
    }
    sieve->table = table;
    sieve->next_row = 0;
    return true;
}

static RECS_NOINLINE bool find_packed_values(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    for (size_t i = 0; i < cursor->term_count; i++) {
        const recs_pool *pool = cursor->tests.sieve.terms[i].packed;
        if (pool) cursor->columns[i] = recs_pool_value(pool, recs_slot_of(rows->entities[0]));
    }
    return true;
}

/* For a further run of the table that the last one was in. */
RECS_INLINE bool yield_more(recs_rows *rows, size_t row, size_t count) {
    recs_cursor *cursor = &rows->cursor;
    const recs_sieve *sieve = &cursor->tests.sieve;
    const recs_entity *entities = recs_table_entities(sieve->table) + row;
    cursor->first_row = (uint32_t)row;
    rows->count = count;
    rows->entities = entities;
    size_t slot = (size_t)recs_slot_of(*entities);
    void **column = cursor->columns, **end = column + cursor->term_count;
    for (const recs_sieve_term *term = sieve->terms; column != end; term++) {
        *column++ = term->values + (term->is_by_slot ? slot : row) * term->size;
    }
    return RECS_LIKELY(!sieve->has_packed_pool) || find_packed_values(rows);
}

RECS_INLINE bool yield(recs_rows *rows, uint32_t row, size_t count) {
    recs_rows_enter(rows, rows->cursor.tests.sieve.table, row, count);
    return yield_more(rows, row, count);
}

static uint64_t members_among(const recs_world *world, const recs_slot_set *set,
                              const recs_entity *entities, size_t count) {
    uint64_t members = 0;
    if ((uint64_t)set->word_count * 64 < world->core.fresh_slot) {
        while (count-- > 0)
            members = 2 * members + recs_slot_set_has(set, recs_slot_of(entities[count]));
        return members;
    }
    const uint64_t *words = set->words;
    RECS_UNROLL
    while (count-- > 0) {
        uint64_t slot = recs_slot_of(entities[count]);
        members = 2 * members + (words[slot / 64] >> slot % 64 & 1);
    }
    return members;
}

static uint64_t test_rows(const recs_cursor *cursor, const recs_entity *entities, size_t count) {
    const recs_sieve *sieve = &cursor->tests.sieve;
    uint64_t picked = UINT64_MAX >> (WORD_ROWS - count);
    for (size_t i = 0; picked != 0 && i < sieve->test_count; i++) {
        uint64_t members = members_among(cursor->world, &sieve->sets[i], entities, count);
        picked &= sieve->wanted[i] ? members : ~members;
    }
    return picked;
}

static unsigned count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (unsigned)(((bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F)) *
                          UINT64_C(0x0101010101010101) >>
                      56);
}

/* A run needs one array for each pool that the terms name. */
static bool may_give_runs(const recs_cursor *cursor, const recs_entity *entities, size_t count) {
    uint64_t picked = cursor->tests.sieve.picked;
    if (cursor->run_limit == RUN_ONE_ROW ||
        count_bits(picked & ~(picked << 1)) * SHORT_RUN > count_bits(picked))
        return false;
    for (size_t i = 1; cursor->run_limit == RUN_ADJACENT_SLOTS && i < count; i++) {
        if (recs_slot_of(entities[i]) != recs_slot_of(entities[0]) + i) return false;
    }
    return true;
}

/* Where the sets only exclude, and exclude few, it is cheaper to find their rows than to test all.
 */
static bool excludes_few(const recs_sieve *sieve, size_t rows) {
    uint64_t excluded = 0, words = 0;
    for (size_t i = 0; i < sieve->test_count; i++) {
        if (sieve->wanted[i]) return false;
        excluded += sieve->sets[i].count;
        words += sieve->sets[i].word_count;
    }
    return (excluded + 1) * (words + 4 * excluded) <= rows;
}

/* From `next_row` on; else the table's count. */
static uint32_t first_excluded_row(const recs_cursor *cursor) {
    const recs_sieve *sieve = &cursor->tests.sieve;
    uint32_t first = sieve->table->count;
    for (const recs_slot_set *set = sieve->sets; set != sieve->sets + sieve->test_count; set++) {
        for (size_t word = 0, left = set->count; left != 0; word++) {
            for (uint64_t bits = set->words[word]; bits != 0; bits &= bits - 1, left--) {
                recs_record record = cursor->world->core.records[word * 64 + recs_lowest_bit(bits)];
                uint32_t row = recs_record_row(record);
                if (recs_record_table(record) == recs_table_index(sieve->table) &&
                    row >= sieve->next_row && row < first)
                    first = row;
            }
        }
    }
    return first;
}

static RECS_NOINLINE bool enter_next_unlisted(recs_cursor *cursor) {
    for (const recs_table *table; (table = recs_cursor_next_table(cursor));) {
        cursor->idle_visits += table->count == 0;
        if (table->count != 0 && recs_sieve_enter_table(cursor, table)) return true;
    }
    return false;
}

bool recs_sieve_enter_next_table(recs_cursor *cursor) {
    if (cursor->source != FROM_CACHE) return enter_next_unlisted(cursor);
    const recs_match *match = recs_cursor_next_filled_match(cursor);
    if (!match) return false;
    recs_sieve *sieve = &cursor->tests.sieve;
    for (size_t i = 0; i < cursor->term_count; i++) {
        if (sieve->terms[i].is_in_table) sieve->terms[i].values = recs_match_columns(match)[i];
    }
    sieve->table = cursor->world->core.tables[match->table];
    sieve->next_row = 0;
    return true;
}

RECS_INLINE bool yield_picked(recs_rows *rows) {
    recs_sieve *sieve = &rows->cursor.tests.sieve;
    uint64_t picked = sieve->picked;
    unsigned first = recs_lowest_bit(picked);
    size_t count = 1;
    if (sieve->gives_runs) {
        uint64_t beyond = picked + (picked & (0 - picked));
        count = (beyond != 0 ? recs_lowest_bit(beyond) : WORD_ROWS) - first;
        sieve->picked &= beyond;
    } else {
        sieve->picked &= picked - 1;
    }
    return yield_more(rows, sieve->picked_from + first, count);
}

/* Returns how many it tested. */
static uint32_t test_next_rows(recs_cursor *cursor) {
    recs_sieve *sieve = &cursor->tests.sieve;
    uint32_t row = sieve->next_row, left = sieve->table->count - row;
    uint32_t count = left < WORD_ROWS ? left : WORD_ROWS;
    sieve->picked = test_rows(cursor, recs_table_entities(sieve->table) + row, count);
    sieve->picked_from = row;
    sieve->next_row += count;
    return count;
}

static RECS_NOINLINE bool next_from_tables(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    recs_sieve *sieve = &cursor->tests.sieve;
    while (sieve->picked == 0) {
        if (!recs_sieve_has_rows_left(cursor)) return false;
        uint32_t row = sieve->next_row;
        if (sieve->table->count - row > WORD_ROWS && excludes_few(sieve, sieve->table->count)) {
            uint32_t end = first_excluded_row(cursor);
            sieve->next_row = end + 1;
            if (end != row) return yield(rows, row, end - row);
            continue;
        }
        uint32_t count = test_next_rows(cursor);
        sieve->gives_runs =
            count > 1 && may_give_runs(cursor, recs_table_entities(sieve->table) + row, count);
    }
    recs_rows_enter(rows, sieve->table, 0, 0);
    return yield_picked(rows);
}

static RECS_NOINLINE bool next_from_holders(recs_rows *rows) {
    recs_cursor *cursor = &rows->cursor;
    const recs_sieve *sieve = &cursor->tests.sieve;
    const recs_core *core = &cursor->world->core;
    for (size_t slot; (slot = recs_cursor_next_holder(cursor)) != 0;) {
        if (sieve->test_count > 1 && !recs_sieve_passes(sieve, slot)) continue;
        const recs_table *table = core->tables[recs_record_table(core->records[slot])];
        if (table == sieve->table || recs_sieve_enter_table(cursor, table))
            return yield(rows, recs_record_row(core->records[slot]), 1);
    }
    return false;
}

static bool next_batch(recs_rows *rows) {
    return rows->cursor.source == FROM_POOL ? next_from_holders(rows) : next_from_tables(rows);
}

bool recs_sieve_next(recs_rows *rows) {
    return rows->cursor.tests.sieve.picked != 0 ? yield_picked(rows) : next_batch(rows);
}

static RECS_NOINLINE bool next_batch_or_finish(recs_rows *rows) {
    return next_batch(rows) || recs_rows_finish(rows);
}

bool recs_sieve_step(recs_rows *rows) {
    if (RECS_UNLIKELY(rows->cursor.tests.sieve.picked == 0)) return next_batch_or_finish(rows);
    return yield_picked(rows);
}
