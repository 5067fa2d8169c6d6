#include "query/cursor.h"

#include "query/cache.h"
#include "query/match.h"

/* Finding a pool's holder in its table, or entering a table, costs about as much as testing this
 * many rows. */
#define ROWS_PER_HOLDER 8

static void consider(recs_cursor *cursor, recs_id id, size_t *fewest) {
    const recs_world *world = cursor->world;
    const recs_type *type = recs_type_of(world, id);
    if (type->pool || recs_id_reaches_pair_pool(world, id, type)) return;
    const recs_id_record *record =
        recs_id_is_current(world, id) ? recs_ids_find(world, recs_key_of(id)) : NULL;
    size_t count = record ? record->table_count : 0;
    if (count >= *fewest) return;
    *fewest = count;
    cursor->source = FROM_LINKS;
    cursor->link = record ? record->first : NULL;
}

/* Takes the tables of the required id that has the fewest. */
static void choose_tables(recs_cursor *cursor) {
    const recs_query_desc *desc = cursor->desc;
    size_t fewest = SIZE_MAX;
    cursor->source = FROM_ALL_TABLES;
    cursor->position = RECS_DETAIL_ROOT_TABLE;
    RECS_EACH_TERM(term, desc->all) consider(cursor, *term, &fewest);
    RECS_EACH_TERM(term, desc->enabled) consider(cursor, *term, &fewest);
    RECS_EACH_TERM(term, desc->disabled) consider(cursor, *term, &fewest);
    for (unsigned bit = 0; recs_mask_seek(&desc->mask, &bit); bit++) {
        consider(cursor, recs_id_of_bit(cursor->world, bit), &fewest);
    }
}

void recs_cursor_start(recs_cursor *cursor, const recs_world *world, const recs_query_desc *desc,
                       const recs_query *query) {
    cursor->world = (recs_world *)world;
    cursor->desc = desc;
    cursor->query = query;
    cursor->next_match = NULL;
    cursor->link = NULL;
    cursor->pool = NULL;
    cursor->current = NULL;
    cursor->position = cursor->first_row = cursor->idle_visits = cursor->unpicked =
        cursor->term_count = 0;
    cursor->is_sieved = false;
    cursor->run_limit = RUN_ANY_ROWS;
    if (query && recs_query_lists_its_tables(query)) {
        cursor->source = FROM_CACHE;
        cursor->next_match = query->matches.items;
        cursor->match_bytes = query->match_bytes;
        cursor->term_count = query->term_count;
        cursor->by_row = query->by_row;
    } else {
        RECS_EACH_TERM(term, desc->all) cursor->term_count++;
        cursor->by_row = recs_terms_go_by_row(world, desc);
        choose_tables(cursor);
    }
}

recs_table *recs_cursor_next_table(recs_cursor *cursor) {
    if (cursor->source == FROM_CACHE) {
        const recs_match *match = cursor->next_match;
        if ((uintptr_t)match == recs_matches_end(cursor->query)) return NULL;
        cursor->next_match = recs_match_after(match, cursor->match_bytes);
        return cursor->world->core.tables[match->table];
    }
    if (cursor->source == FROM_LINKS && cursor->link) {
        recs_table *table = cursor->link->table;
        cursor->link = cursor->link->next;
        return table;
    }
    while (cursor->source == FROM_ALL_TABLES && cursor->position < cursor->world->tables.count) {
        recs_table *table = cursor->world->core.tables[cursor->position++];
        if (recs_table_index(table) != RECS_DETAIL_DEAD_TABLE) return table;
    }
    return NULL;
}

void recs_cursor_choose_pool(recs_cursor *cursor) {
    const recs_pool *sparsest = NULL;
    RECS_EACH_TERM(term, cursor->desc->all) {
        const recs_type *type = recs_type_of(cursor->world, *term);
        if (type->pair_pool && !recs_id_is_wildcard(*term)) {
            cursor->source = FROM_PAIR_POOL;
            cursor->pair_pool = type->pair_pool;
            cursor->position =
                recs_pair_pool_lists(type->pair_pool, recs_slot_of(recs_pair_target(*term)))
                    .first_targeting;
            return;
        }
        const recs_pool *pool = type->pool;
        if (pool && (!sparsest || pool->count < sparsest->count)) sparsest = pool;
    }
    if (!sparsest) return;
    size_t cost = (size_t)sparsest->count * ROWS_PER_HOLDER + recs_pool_places(sparsest).word_count;
    size_t position = cursor->position, rows = 0;
    const recs_link *link = cursor->link;
    const recs_match *match = cursor->next_match;
    for (const recs_table *table; rows <= cost && (table = recs_cursor_next_table(cursor));) {
        rows += table->count + ROWS_PER_HOLDER;
    }
    cursor->position = position;
    cursor->link = link;
    cursor->next_match = match;
    if (rows <= cost) return;
    cursor->source = FROM_POOL;
    cursor->pool = sparsest;
    cursor->position = 0;
}
