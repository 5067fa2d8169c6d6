#include "storage/tables.h"

#include "query/cache.h"
#include "storage/block.h"
#include "storage/edges.h"
#include "storage/rows.h"
#include "storage/sweep.h"
#include <recs/archetype.h>
#include <stdlib.h>

#define PERMANENT_TABLES (RECS_DETAIL_ROOT_TABLE + 1)
#define TYPICAL_TABLE_BYTES ((size_t)768)
#define ROWS_FETCHED_AHEAD 128U

static recs_status reserve_index(recs_world *world) {
    if (world->free_indexes.count != 0) return RECS_OK;
    if (world->tables.count == RECS_MAX_TABLES) return RECS_LIMIT;
    RECS_TRY(recs_array_reserve(world, &world->tables, 1, sizeof(recs_table *)));
    world->core.tables = world->tables.items;
    if (world->tables.count < PERMANENT_TABLES) return RECS_OK;
    return recs_array_reserve(world, &world->free_indexes, world->tables.count, sizeof(uint32_t));
}

/* The table does not have the index until it takes it. */
static void choose_index(const recs_world *world, recs_table *table) {
    const uint32_t *free_indexes = world->free_indexes.items;
    size_t index = world->free_indexes.count != 0 ? free_indexes[world->free_indexes.count - 1]
                                                  : world->tables.count;
    table->place = (uint64_t)index << RECS_DETAIL_TABLE_SHIFT;
}

static void take_index(recs_world *world, recs_table *table) {
    if (world->free_indexes.count != 0) {
        world->free_indexes.count--;
    } else {
        world->tables.count++;
    }
    world->core.tables[recs_table_index(table)] = table;
}

recs_status recs_tables_init(recs_world *world) {
    while (world->tables.count < PERMANENT_TABLES) {
        RECS_TRY(reserve_index(world));
        recs_table *table = recs_table_new(world, NULL, 0);
        if (!table) return RECS_NO_MEMORY;
        choose_index(world, table);
        take_index(world, table);
    }
    recs_sweep_schedule(world);
    return recs_map_resize(world, &world->ids, world->settings.initial_buckets);
}

static void free_table(recs_world *world, recs_table *table) {
    recs_map_release(world, &table->edges);
    recs_listings_release(world, table);
    recs_table_free(world, table);
}

void recs_tables_release_scratch(recs_world *world) {
    recs_blocks_release_spares(world);
    recs_array_release(world, &world->keys);
    recs_array_release(world, &world->reshaped);
    recs_array_release(world, &world->matching_queries);
    recs_array_release(world, &world->doomed_targets);
    recs_array_release(world, &world->doomed_orphans);
}

void recs_tables_free(recs_world *world) {
    recs_table **tables = world->core.tables;
    for (size_t i = world->tables.count; i-- > 0;) {
        if (recs_table_index(tables[i]) != i) continue;
        recs_rows_release(world, tables[i]);
        free_table(world, tables[i]);
    }
    recs_array_release(world, &world->tables);
    recs_array_release(world, &world->free_indexes);
    recs_tables_release_scratch(world);
    recs_map_release(world, &world->tables_by_hash);
    recs_map_release(world, &world->ids);
    recs_routes_free(world);
}

void recs_tables_shrink(recs_world *world, recs_array spare) {
    spare.count = PERMANENT_TABLES;
    memcpy(spare.items, world->core.tables, spare.count * sizeof(recs_table *));
    recs_array_release(world, &world->tables);
    world->tables = spare;
    world->core.tables = spare.items;
    recs_array_release(world, &world->free_indexes);
    recs_map_release(world, &world->tables_by_hash);
    recs_rows_release(world, recs_root_table(world));
    recs_tables_release_scratch(world);
    recs_map_release(world, &recs_root_table(world)->edges);
    recs_routes_shrink(world);
}

static recs_status join_indexes(recs_world *world, recs_table *table) {
    RECS_TRY(recs_routes_reserve(world, table));
    RECS_TRY(recs_table_join_index(world, table));
    recs_routes_join(world, table);
    recs_status status = recs_queries_add_table(world, table);
    if (status != RECS_OK) recs_routes_leave(world, table);
    return status;
}

void recs_tables_file(recs_world *world, recs_table *table, uint64_t hash) {
    recs_map_entry *entry = recs_map_insert(&world->tables_by_hash, hash | 1);
    table->hash = hash;
    table->same_hash = entry->pointer;
    entry->pointer = table;
}

static recs_status create(recs_world *world, uint64_t hash, recs_table **created) {
    RECS_TRY(reserve_index(world));
    RECS_TRY(recs_map_reserve(world, &world->tables_by_hash, 1));
    recs_table *table = recs_table_new(world, world->keys.items, world->keys.count);
    if (!table) return RECS_NO_MEMORY;
    choose_index(world, table);
    recs_status status = join_indexes(world, table);
    if (status != RECS_OK) {
        recs_table_free(world, table);
        return status;
    }
    take_index(world, table);
    recs_sweep_note_table(world, table);
    recs_tables_file(world, table, hash);
    *created = table;
    return RECS_OK;
}

recs_status recs_keys_start(recs_world *world, size_t count) {
    world->keys.count = 0;
    return recs_array_reserve(world, &world->keys, count, sizeof(recs_key));
}

static int compare_keys(const void *left, const void *right) {
    recs_key a = *(const recs_key *)left, b = *(const recs_key *)right;
    return (a > b) - (a < b);
}

/* Keys mostly come in order, with a few more at the end, which insertion handles best. */
static void sort_keys(recs_key *keys, size_t count) {
    size_t shifts = 0;
    for (size_t i = 1; i < count; i++) {
        recs_key key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--, shifts++) keys[at] = keys[at - 1];
        keys[at] = key;
        if (shifts > 8 * count) {
            qsort(keys, count, sizeof *keys, compare_keys);
            return;
        }
    }
}

recs_status recs_tables_find(recs_world *world, recs_table **table) {
    recs_key *keys = world->keys.items;
    sort_keys(keys, world->keys.count);
    size_t count = 0;
    uint64_t hash = 0;
    for (size_t i = 0; i < world->keys.count; i++) {
        if (count != 0 && keys[count - 1] == keys[i]) continue;
        hash += recs_key_hash(keys[i]);
        keys[count++] = keys[i];
    }
    world->keys.count = count;
    if (count == 0) {
        *table = recs_root_table(world);
        return RECS_OK;
    }
    for (recs_table *known = recs_tables_with_hash(world, hash); known; known = known->same_hash) {
        if (known->key_count == count && memcmp(known->keys, keys, count * sizeof *keys) == 0) {
            *table = known;
            return RECS_OK;
        }
    }
    return create(world, hash, table);
}

void recs_tables_unfile(recs_world *world, const recs_table *table) {
    recs_map_entry *entry = recs_map_probe(&world->tables_by_hash, table->hash | 1);
    recs_table *first = entry->pointer;
    recs_table **link = &first;
    while (*link != table) link = &(*link)->same_hash;
    *link = table->same_hash;
    entry->pointer = first;
    if (!first) recs_map_remove(&world->tables_by_hash, entry->key);
}

void recs_tables_expect_delete(const recs_world *world, const recs_table *table) {
    recs_prefetch_bytes(table, TYPICAL_TABLE_BYTES);
    size_t rows = table->count < ROWS_FETCHED_AHEAD ? table->count : ROWS_FETCHED_AHEAD;
    recs_prefetch_bytes(recs_table_entities(table), rows * sizeof(recs_entity));
    recs_map_prefetch(&world->tables_by_hash, table->hash | 1);
    for (uint32_t i = 0; i < table->key_count; i++) recs_map_prefetch(&world->ids, table->keys[i]);
    for (uint32_t i = 0; i < table->link_count; i++) {
        RECS_PREFETCH(table->links[i].record);
        RECS_PREFETCH(table->links[i].previous);
    }
}

void recs_tables_delete(recs_world *world, recs_table *table) {
    recs_table *dead = world->core.tables[RECS_DETAIL_DEAD_TABLE];
    for (recs_archetype *at = table->archetypes; at; at = at->next_of_table) at->table = dead;
    recs_queries_remove_table(table);
    recs_edges_detach(world, table);
    recs_tables_unfile(world, table);
    uint32_t index = recs_table_index(table);
    ((uint32_t *)world->free_indexes.items)[world->free_indexes.count++] = index;
    world->core.tables[index] = dead;
    world->core.layout++;
    recs_sweep_schedule_sooner(world);
    recs_rows_release(world, table);
    recs_routes_leave(world, table);
    free_table(world, table);
}
