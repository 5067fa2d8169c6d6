/* The world's tables, one for each set of keys. */
#ifndef RECS_TABLES_H
#define RECS_TABLES_H

#include "storage/table.h"

recs_status recs_tables_init(recs_world *world);
void recs_tables_free(recs_world *world);
void recs_tables_release_scratch(recs_world *world);

/* A table's hash is the sum of these over its keys, so their order does not matter. */
static inline uint64_t recs_key_hash(recs_key key) {
    uint64_t hash = recs_hash(key);
    return hash ^ hash >> 29;
}

/* The first of the tables with this hash. The root table is not among them. */
static inline recs_table *recs_tables_with_hash(const recs_world *world, uint64_t hash) {
    return recs_map_pointer(&world->tables_by_hash, hash | 1);
}

/* By its hash. There must be room. */
void recs_tables_file(recs_world *world, recs_table *table, uint64_t hash);
void recs_tables_unfile(recs_world *world, const recs_table *table);

/* With the empty ones and the root table. */
static inline size_t recs_table_count(const recs_world *world) {
    return world->tables.count - world->free_indexes.count - RECS_DETAIL_ROOT_TABLE;
}

static inline recs_table *recs_root_table(const recs_world *world) {
    return world->core.tables[RECS_DETAIL_ROOT_TABLE];
}

/* Empties world->keys and makes room for `count`. Callers then push keys in any order. */
recs_status recs_keys_start(recs_world *world, size_t count);

static inline void recs_keys_push(recs_world *world, recs_key key) {
    ((recs_key *)world->keys.items)[world->keys.count++] = key;
}

/* Finds or makes the table for the keys that were pushed. They may repeat. */
recs_status recs_tables_find(recs_world *world, recs_table **table);

/* Asks the cache for what a delete will visit, so that those misses overlap. */
void recs_tables_expect_delete(const recs_world *world, const recs_table *table);

/* Takes the table out of every index, edge and query, and frees it. Its rows must be gone. */
void recs_tables_delete(recs_world *world, recs_table *table);

/* Gives back what is left once only the three permanent tables are. Needs `spare`, an empty array
 * with room for those. */
void recs_tables_shrink(recs_world *world, recs_array spare);

#endif
