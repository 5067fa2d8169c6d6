/* The shape of one table: its keys, lanes and links, all in one allocation. */
#ifndef RECS_TABLE_H
#define RECS_TABLE_H

#include "storage/ids.h"
#include "storage/routes.h"

/* A table that the world does not know yet. `keys` ascend. Null when out of memory. */
recs_table *recs_table_new(recs_world *world, const recs_key *keys, size_t count);

/* After a failure the table is in part of the index, and must be freed. */
recs_status recs_table_join_index(recs_world *world, recs_table *table);

/* Leaves the id index, and frees the table itself but not its rows or edges. */
void recs_table_free(recs_world *world, recs_table *table);

/* Where the key is in the table's hash set, or the empty place where it would go. */
static inline size_t recs_table_probe(const recs_table *table, recs_key key) {
    size_t last = (size_t)(UINT64_MAX >> table->lookup_shift);
    size_t at = (size_t)(key * RECS_GOLDEN_RATIO >> table->lookup_shift);
    while (table->lookup[at] != key && table->lookup[at] != 0) at = (at + 1) & last;
    return at;
}

/* Null unless the table holds the key, or a pair that the wildcard key matches. */
static inline recs_link *recs_table_link(const recs_table *table, recs_key key) {
    size_t at = recs_table_probe(table, key);
    return table->lookup[at] != 0 ? &table->links[table->lookup_links[at]] : NULL;
}

static inline uint32_t recs_table_index(const recs_table *table) {
    return (uint32_t)recs_record_table(table->place);
}

static inline unsigned char *recs_table_value(const recs_table *table, size_t lane, size_t row) {
    const recs_lane *values = recs_table_lanes(table) + lane;
    return values->data + row * values->size;
}

/* The key of the table's first pair of this relation, or 0. */
recs_key recs_table_first_pair(const recs_table *table, uint32_t relation);

#endif
