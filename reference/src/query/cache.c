#include "query/cache.h"

#include "query/cursor.h"
#include "query/iterations.h"
#include "query/match.h"
#include "storage/pair_pool.h"
#include "transactions/latch.h"
#include <string.h>

recs_match *recs_query_match(const recs_query *query, const recs_table *table) {
    const recs_map_entry *entry = recs_map_find(&query->offsets, (uintptr_t)table);
    return entry ? recs_match_at(query, entry->number) : NULL;
}

static void store_columns(const recs_query *query, recs_match *match) {
    bool has_rows = match->table->block.rows != 0;
    for (size_t i = 0; i < query->term_count; i++) {
        match->columns[i] =
            has_rows ? recs_term_column(query->world, match->table, query->desc.all[i], 0) : NULL;
    }
}

static recs_status offer(recs_query *query, recs_table *table) {
    if (!recs_table_matches(query->world, table, &query->desc, NULL)) return RECS_OK;
    RECS_TRY(recs_map_reserve(query->world, &query->offsets, 1));
    RECS_TRY(recs_array_reserve(query->world, &query->matches, query->match_bytes, 1));
    recs_map_insert(&query->offsets, (uintptr_t)table)->number = query->matches.count;
    recs_match *match = recs_match_at(query, query->matches.count);
    query->matches.count += query->match_bytes;
    match->table = table;
    store_columns(query, match);
    return RECS_OK;
}

/* Walks the queries that could match one table. */
typedef struct candidates {
    const recs_table *table;
    uint32_t links_done;
    recs_query *first, *next;
} candidates;

static candidates candidates_of(const recs_world *world, const recs_table *table) {
    recs_query *first = recs_map_pointer(&world->queries_by_key, RECS_NO_REQUIRED_KEY);
    return (candidates){table, 0, first, first};
}

static recs_query *next_candidate(const recs_world *world, candidates *walk) {
    while (!walk->next && walk->links_done < walk->table->link_count) {
        recs_key key = walk->table->links[walk->links_done++].record->key;
        walk->first = walk->next = recs_map_pointer(&world->queries_by_key, key);
    }
    recs_query *query = walk->next;
    if (query) walk->next = query->next_filed != walk->first ? query->next_filed : NULL;
    return query;
}

recs_status recs_queries_add_table(recs_world *world, recs_table *table) {
    candidates walk = candidates_of(world, table);
    for (recs_query *query; (query = next_candidate(world, &walk));) {
        recs_status status = offer(query, table);
        if (status == RECS_OK) continue;
        recs_queries_remove_table(world, table);
        return status;
    }
    return RECS_OK;
}

void recs_queries_remove_table(recs_world *world, const recs_table *table) {
    candidates walk = candidates_of(world, table);
    for (recs_query *query; (query = next_candidate(world, &walk));) {
        const recs_map_entry *entry = recs_map_find(&query->offsets, (uintptr_t)table);
        if (!entry) continue;
        query->matches.count -= query->match_bytes;
        const recs_match *last = recs_match_at(query, query->matches.count);
        recs_map_probe(&query->offsets, (uintptr_t)last->table)->number = entry->number;
        memmove(recs_match_at(query, entry->number), last, query->match_bytes);
        recs_map_remove(&query->offsets, (uintptr_t)table);
    }
}

void recs_queries_update_table(recs_world *world, const recs_table *table) {
    candidates walk = candidates_of(world, table);
    for (const recs_query *query; (query = next_candidate(world, &walk));) {
        recs_match *match = recs_query_match(query, table);
        if (match) store_columns(query, match);
    }
}

/* Before there are tables to go by, an id that many queries are filed under is taken to be common.
 */
static void consider_filing(recs_query *query, recs_id id, uint64_t *least_cost) {
    const recs_world *world = query->world;
    if (recs_type_is_pooled(recs_type_of(world, id)) || recs_id_has_any_relation(id) ||
        !recs_id_is_current(world, id))
        return;
    const recs_id_record *record = recs_ids_find(world, recs_key_of(id));
    const recs_query *filed = recs_map_pointer(&world->queries_by_key, recs_key_of(id));
    uint64_t cost =
        (uint64_t)(record ? record->table_count + 1 : 1) * (filed ? filed->filed_count + 1 : 1);
    if (cost > *least_cost) return;
    *least_cost = cost;
    query->filed_under = recs_key_of(id);
}

static void file(recs_query *query) {
    uint64_t least_cost = UINT64_MAX;
    query->filed_under = RECS_NO_REQUIRED_KEY;
    for (unsigned bit = 0; recs_mask_seek(&query->desc.mask, &bit); bit++) {
        consider_filing(query, recs_id_of_bit(query->world, bit), &least_cost);
    }
    RECS_EACH_TERM(term, query->desc.enabled) consider_filing(query, *term, &least_cost);
    RECS_EACH_TERM(term, query->desc.disabled) consider_filing(query, *term, &least_cost);
    RECS_EACH_TERM(term, query->desc.all) consider_filing(query, *term, &least_cost);

    recs_map_entry *entry = recs_map_insert(&query->world->queries_by_key, query->filed_under);
    if (!entry->pointer) entry->pointer = query->previous_filed = query;
    recs_query *first = entry->pointer;
    query->next_filed = first;
    query->previous_filed = first->previous_filed;
    query->previous_filed->next_filed = query;
    first->previous_filed = query;
    first->filed_count++;
}

static void unfile(recs_query *query) {
    recs_map *filed = &query->world->queries_by_key;
    recs_map_entry *entry = recs_map_probe(filed, query->filed_under);
    size_t left = ((recs_query *)entry->pointer)->filed_count - 1;
    query->previous_filed->next_filed = query->next_filed;
    query->next_filed->previous_filed = query->previous_filed;
    entry->pointer = query->next_filed;
    query->next_filed->filed_count = left;
    if (left == 0) recs_map_remove(filed, query->filed_under);
    if (filed->count == 0) recs_map_release(query->world, filed);
}

static void release(recs_query *query) {
    query->live_mark = 0;
    recs_array_release(query->world, &query->matches);
    recs_map_release(query->world, &query->offsets);
    recs_release(query->world, query, sizeof *query, RECS_WORD_ALIGNMENT);
}

static recs_status create(recs_world *world, const recs_query_desc *desc, recs_query **created) {
    if (world->frozen) return RECS_ITERATING;
    RECS_TRY(recs_terms_check(world, desc));
    RECS_TRY(recs_map_reserve(world, &world->queries_by_key, 1));
    recs_query *query = recs_allocate(world, sizeof *query, RECS_WORD_ALIGNMENT);
    if (!query) return RECS_NO_MEMORY;
    recs_cursor cursor;
    recs_cursor_start(&cursor, world, desc, NULL);
    *query = (recs_query){.world = world, .term_count = cursor.term_count, .desc = *desc};
    query->by_row = cursor.by_row;
    query->has_any_relation = recs_terms_have_any_relation(desc);
    query->live_mark = RECS_LIVE_MARK;
    query->match_bytes = sizeof(recs_match) + cursor.term_count * sizeof(void *);
    for (size_t i = 0; i < query->term_count; i++) {
        size_t size = recs_type_of(world, desc->all[i])->size;
        query->dense_sizes[i] = size <= RECS_CACHE_LINE ? (uint8_t)size : 0;
    }

    for (recs_table *table; (table = recs_cursor_next_table(&cursor));) {
        recs_status status = offer(query, table);
        if (status == RECS_OK) continue;
        release(query);
        return status;
    }
    file(query);
    query->next = world->queries;
    if (query->next) query->next->previous = query;
    *created = world->queries = query;
    return RECS_OK;
}

recs_status recs_query_create(recs_world *world, const recs_query_desc *desc, recs_query **query) {
    *query = NULL;
    recs_write_begin(world);
    return recs_write_end(world, create(world, desc, query));
}

recs_query *recs_query_new(recs_world *world, const recs_query_desc *desc) {
    recs_query *query;
    recs_query_create(world, desc, &query);
    return query;
}

void recs_query_destroy(recs_query *query) {
    recs_world *world = query->world;
    recs_lock(world);
    *(query->previous ? &query->previous->next : &world->queries) = query->next;
    if (query->next) query->next->previous = query->previous;
    unfile(query);
    recs_unlock(world);
    release(query);
}

void recs_query_free(recs_query *query) {
    if (!query) return;
    recs_query_require_live(query, "recs_query_free of a query");
    query->free_when_unused = true;
    if (!query->world->frozen && !recs_iterations_use(query->world, query))
        recs_query_destroy(query);
}

void recs_queries_destroy_unused(recs_world *world) {
    for (recs_query *query = world->queries, *next; query; query = next) {
        next = query->next;
        if (query->free_when_unused && !recs_iterations_use(world, query))
            recs_query_destroy(query);
    }
}

const recs_query_desc *recs_query_terms(const recs_query *query) {
    recs_query_require_live(query, "recs_query_terms of a query");
    return &query->desc;
}
