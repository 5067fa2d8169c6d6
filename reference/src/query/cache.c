#include "query/cache.h"

#include "query/iterate.h"
#include "query/match.h"
#include "transactions/latch.h"

static recs_status offer(recs_query *query, const recs_table *table) {
    if (!recs_table_matches(query->world, table, &query->desc, NULL)) return RECS_OK;
    RECS_TRY(recs_map_reserve(query->world, &query->positions, 1));
    RECS_TRY(recs_array_append(query->world, &query->tables, &table, 1, sizeof(recs_table *)));
    recs_map_insert(&query->positions, (uintptr_t)table)->number = query->tables.count - 1;
    return RECS_OK;
}

recs_status recs_queries_add_table(recs_world *world, recs_table *table) {
    for (recs_query *query = world->queries; query; query = query->next) {
        recs_status status = offer(query, table);
        if (status == RECS_OK) continue;
        recs_queries_remove_table(world, table);
        return status;
    }
    return RECS_OK;
}

void recs_queries_remove_table(recs_world *world, const recs_table *table) {
    for (recs_query *query = world->queries; query; query = query->next) {
        const recs_map_entry *entry = recs_map_find(&query->positions, (uintptr_t)table);
        if (!entry) continue;
        recs_table **tables = query->tables.items;
        recs_table *last = tables[--query->tables.count];
        tables[entry->number] = last;
        recs_map_probe(&query->positions, (uintptr_t)last)->number = entry->number;
        recs_map_remove(&query->positions, (uintptr_t)table);
    }
}

static void release(recs_query *query) {
    recs_array_release(query->world, &query->tables);
    recs_map_release(query->world, &query->positions);
    recs_release(query->world, query, sizeof *query, RECS_WORD_ALIGNMENT);
}

static recs_status create(recs_world *world, const recs_query_desc *desc, recs_query **created) {
    if (world->frozen) return RECS_ITERATING;
    RECS_TRY(recs_terms_check(world, desc));
    recs_query *query = recs_allocate(world, sizeof *query, RECS_WORD_ALIGNMENT);
    if (!query) return RECS_NO_MEMORY;
    recs_cursor cursor;
    recs_cursor_start(&cursor, world, desc, NULL);
    *query = (recs_query){.world = world, .term_count = cursor.term_count, .desc = *desc};
    query->by_row = cursor.by_row;

    for (const recs_table *table; (table = recs_cursor_next_table(&cursor));) {
        recs_status status = offer(query, table);
        if (status == RECS_OK) continue;
        release(query);
        return status;
    }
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

void recs_query_free(recs_query *query) {
    if (!query) return;
    recs_world *world = query->world;
    recs_lock(world);
    *(query->previous ? &query->previous->next : &world->queries) = query->next;
    if (query->next) query->next->previous = query->previous;
    recs_unlock(world);
    release(query);
}

const recs_query_desc *recs_query_terms(const recs_query *query) {
    return &query->desc;
}
