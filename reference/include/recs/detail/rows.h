/* The inline paths of recs/query.h. */
#ifndef RECS_DETAIL_ROWS_H
#define RECS_DETAIL_ROWS_H

#include <recs/detail/checks.h>

RECS_API recs_rows recs_detail_query_rows(const char *site, const recs_query *query);
RECS_API recs_rows recs_detail_matching_rows(const char *site, recs_world *world,
                                             const recs_query_desc *desc);
RECS_API bool recs_detail_rows_next(recs_rows *rows);
RECS_API void *recs_detail_column(const recs_rows *rows, size_t term);
RECS_API const void *recs_detail_column_const(const recs_rows *rows, size_t term);

RECS_INLINE recs_rows recs_query_rows(const recs_query *query) {
    return recs_detail_query_rows(RECS_DETAIL_NOWHERE, query);
}

RECS_INLINE recs_rows recs_matching_rows(recs_world *world, const recs_query_desc *desc) {
    return recs_detail_matching_rows(RECS_DETAIL_NOWHERE, world, desc);
}

#define recs_query_rows(...) recs_detail_query_rows(RECS_DETAIL_HERE, __VA_ARGS__)
#define recs_matching_rows(...) recs_detail_matching_rows(RECS_DETAIL_HERE, __VA_ARGS__)

RECS_INLINE void recs_rows_enter_match(recs_rows *rows, const recs_match *match,
                                       const recs_table *table) {
    recs_cursor *cursor = &rows->cursor;
    void *const *columns = recs_match_columns(match);
    const size_t term_count = cursor->term_count;
    rows->count = table->count;
    rows->entities = match->entities;
    rows->table = match->table;
    cursor->current = table;
    cursor->next_match = recs_match_after(match, cursor->match_bytes);
    memcpy((void *)cursor->columns, (const void *)columns, 2 * sizeof *columns);
    for (size_t i = 2; RECS_UNLIKELY(i < term_count); i += 2)
        memcpy((void *)(cursor->columns + i), (const void *)(columns + i), 2 * sizeof *columns);
}

RECS_INLINE bool recs_rows_next(recs_rows *rows) {
    const recs_cursor *cursor = &rows->cursor;
    const recs_match *match = cursor->next_match;
    const recs_core *core = recs_core_of(cursor->world);
    if (RECS_UNLIKELY((uintptr_t)match >= cursor->inline_end ||
                      cursor->whole_table_key != core->step_key))
        return recs_detail_rows_next(rows);
    const recs_table *table = core->tables[match->table];
    if (RECS_UNLIKELY(table->count == 0)) return recs_detail_rows_next(rows);
    recs_rows_enter_match(rows, match, table);
    /* The next table can arrive while the user works on this one. */
    if (RECS_LIKELY((uintptr_t)cursor->next_match < cursor->inline_end)) {
        RECS_PREFETCH(core->tables[cursor->next_match->table]);
        for (size_t i = 0; i < 2; i++) {
            const void *column = recs_match_columns(cursor->next_match)[i];
            RECS_PREFETCH(column);
            RECS_PREFETCH((const void *)((uintptr_t)column + 64));
        }
    }
    return true;
}

RECS_INLINE void *recs_column(const recs_rows *rows, size_t term) {
    void *column = term < RECS_MAX_TERMS ? rows->cursor.columns[term] : NULL;
    return RECS_LIKELY(column) ? column : recs_detail_column(rows, term);
}

RECS_INLINE const void *recs_column_const(const recs_rows *rows, size_t term) {
    const void *column = term < RECS_MAX_TERMS ? rows->cursor.columns[term] : NULL;
    return RECS_LIKELY(column) ? column : recs_detail_column_const(rows, term);
}

#endif
