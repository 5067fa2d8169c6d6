/* Cached queries. Only a table that comes, goes or moves its rows to another block costs upkeep.
 * Each query is filed under the key of one id that it requires, so that a table visits only those
 * that are filed under its own keys, or under RECS_NO_REQUIRED_KEY. */
#ifndef RECS_CACHE_H
#define RECS_CACHE_H

#include "state.h"
#include <recs/query.h>

#define RECS_NO_REQUIRED_KEY ((recs_key)1)

/* Where a query keeps its recs_match for a table. */
typedef struct recs_listing {
    recs_query *query;
    size_t offset;
} recs_listing;

struct recs_query {
    recs_world *world;
    recs_array matches; /* counted in bytes */
    size_t match_bytes;
    uint8_t term_count;
    bool by_row;
    bool has_any_relation;
    bool gives_any_runs;   /* it names no pool that has values */
    bool goes_by_routes;   /* its terms are only all-of and none-of ones, and each has a route */
    bool free_when_unused; /* it was freed while an iteration could be using it */
    uint32_t live_mark;
    uint64_t named_keys;            /* a bit for each term, which others may share */
    uint32_t sizes[RECS_MAX_TERMS]; /* of the all-of terms' values */
    recs_query *next;
    recs_query *previous;
    recs_key filed_under;
    recs_query *next_filed; /* a ring */
    recs_query *previous_filed;
    size_t filed_count; /* of the ring, in its first query */
    recs_query_desc desc;
};

static inline recs_match *recs_match_at(const recs_query *query, size_t offset) {
    return (recs_match *)(void *)((unsigned char *)query->matches.items + offset);
}

/* A relation that is registered later can give a wildcard matches in tables that are not listed. */
static inline bool recs_query_lists_its_tables(const recs_query *query) {
    return !query->has_any_relation || !query->world->pair_pools;
}

static inline uintptr_t recs_matches_end(const recs_query *query) {
    return (uintptr_t)query->matches.items + query->matches.count;
}

void recs_query_destroy(recs_query *query);

/* Carries out the frees that were put off while the world was frozen. */
void recs_queries_destroy_unused(recs_world *world);

/* Stops the program if the query was freed. */
static inline void recs_query_require_live(const recs_query *query, const char *use) {
    recs_require_live(query->live_mark, use);
    if (query->free_when_unused) recs_require_live(0, use);
}

/* All or nothing. */
recs_status recs_queries_add_table(recs_world *world, recs_table *table);
void recs_queries_remove_table(recs_table *table);

/* For a table that has a new block. */
void recs_queries_update_table(const recs_table *table);

/* For a table that gains or loses a component: the first before, and the second, which cannot fail,
 * after.
 */
recs_status recs_queries_prepare_reshape(recs_world *world, recs_table *table, recs_key changed);
void recs_queries_follow_reshape(recs_world *world, recs_table *table, recs_key changed);

void recs_listings_release(recs_world *world, recs_table *table);

#endif
