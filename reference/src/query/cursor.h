/* Where an iteration takes its tables from. */
#ifndef RECS_CURSOR_H
#define RECS_CURSOR_H

#include "query/cache.h"
#include "storage/pair_pool.h"
#include "storage/pool.h"
#include "storage/table.h"
#include <recs/query.h>

typedef enum recs_source {
    FROM_NOWHERE,
    FROM_UNCHOSEN, /* a direct iteration chooses at its first step */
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

/* Steps over the cache's empty tables. Null after the last. */
RECS_INLINE const recs_match *recs_cursor_next_filled_match(recs_cursor *cursor) {
    while ((uintptr_t)cursor->next_match != recs_matches_end(cursor->query)) {
        const recs_match *match = cursor->next_match;
        cursor->next_match = recs_match_after(match, cursor->match_bytes);
        if (RECS_LIKELY(cursor->world->core.tables[match->table]->count != 0)) return match;
        cursor->idle_visits++;
    }
    return NULL;
}

/* The slot of the next holder of the pool or the pooled pair; 0 after the last. */
RECS_INLINE size_t recs_cursor_next_holder(recs_cursor *cursor) {
    if (cursor->source == FROM_POOL) {
        const recs_pool *pool = cursor->pool;
        const recs_slot_set taken = recs_pool_places(pool);
        size_t place = recs_slot_set_next(&taken, cursor->position);
        if (place / 64 >= taken.word_count) return 0;
        cursor->position = place + 1;
        return pool->holders ? (size_t)recs_slot_of(pool->holders[place]) : place;
    }
    uint32_t number = (uint32_t)cursor->position;
    if (number == 0) return 0;
    cursor->position = recs_pair_pool_next_targeting(cursor->pair_pool, number);
    return recs_pooled_pair_at(cursor->pair_pool, number)->holder;
}

RECS_INLINE void recs_rows_enter(recs_rows *rows, const recs_table *table, uint32_t row,
                                 size_t count) {
    rows->cursor.current = table;
    rows->cursor.first_row = row;
    rows->count = count;
    rows->entities = recs_table_entities(table) + row;
    rows->table = recs_table_index(table);
}

/* Goes by the holders of a required pooled pair instead, or by those of a required pool if they are
 * far fewer than the rows to test. */
void recs_cursor_choose_pool(recs_cursor *cursor);

#endif
