/* The state of an iteration. It lives in the caller's recs_rows, so iterating allocates nothing. */
#ifndef RECS_DETAIL_CURSOR_H
#define RECS_DETAIL_CURSOR_H

#include <recs/detail/layout.h>

#define RECS_DETAIL_MAX_FILTERS (RECS_MAX_TERMS * (RECS_MAX_ANY_GROUPS + 4))

#define RECS_DETAIL_MAX_SIEVE_TESTS 8

/* A table that a cached query lists. The address of each all-of term's column follows, and then
 * nulls up to an even number that is not 0. */
typedef struct recs_match {
    uint32_t table;
    uint32_t listing; /* which of the table's leads here */
    const recs_entity *entities;
} recs_match;

RECS_INLINE void **recs_match_columns(const recs_match *match) {
    return (void **)(void *)((recs_match *)match + 1);
}

RECS_INLINE const recs_match *recs_match_after(const recs_match *match, size_t match_bytes) {
    return (const recs_match *)(const void *)((const unsigned char *)match + match_bytes);
}

/* The tests that are left for each row of one table. */
typedef struct recs_filter {
    bool by_terms; /* by the mask and the ancestors, which have no tests below */
    uint8_t count;
    uint8_t tests[RECS_DETAIL_MAX_FILTERS];
    const void *subjects[RECS_DETAIL_MAX_FILTERS]; /* a type, or for a pair its term */
} recs_filter;

/* Where the values of an all-of term are. */
typedef struct recs_sieve_term {
    unsigned char *values; /* from the table's first row, or from slot 0 */
    uint32_t size;
    bool is_in_table;
    bool is_by_slot;
    const recs_route *route;        /* of a table component that has one */
    const struct recs_pool *packed; /* or else in this */
} recs_sieve_term;

/* See query/sieve.h. */
typedef struct recs_sieve {
    uint64_t picked; /* the matches that are still to come, of the 64 rows from `picked_from` */
    const struct recs_table *table;
    uint32_t picked_from;
    uint32_t next_row; /* to be tested */
    bool gives_runs;
    uint8_t test_count;
    bool wanted[RECS_DETAIL_MAX_SIEVE_TESTS];
    recs_slot_set sets[RECS_DETAIL_MAX_SIEVE_TESTS];
    bool has_packed_pool;
    bool goes_by_routes; /* a table matches if the route of each term in tables reaches it */
    recs_sieve_term terms[RECS_MAX_TERMS];
} recs_sieve;

typedef struct recs_cursor {
    void *columns[RECS_MAX_TERMS]; /* null where only the checked path knows enough */
    struct recs_world *world;
    uint64_t serial; /* among the world's iterations; 0 once this one has ended */
    /* Each is the world's `step_key` while steps of that kind need no check, or else 0. */
    uint64_t whole_table_key;
    uint64_t sieve_key;
    const recs_match *next_match;
    uintptr_t inline_end; /* of the matches that recs_rows_next may take by itself, or 0 */
    size_t match_bytes;
    uint64_t flips; /* the world's, when it started */
    const struct recs_query_desc *desc;
    const struct recs_query *query;         /* the tables come from a cache, */
    const struct recs_link *link;           /* or from one id's list, */
    const struct recs_pool *pool;           /* or from the holders of a sparse pool, */
    const struct recs_pair_pool *pair_pool; /* or of one pooled pair, */
    size_t position;                        /* or else from the list of all tables */
    const struct recs_table *current;       /* null before the first run */
    uint32_t first_row;
    uint8_t source;
    uint8_t term_count;
    uint8_t run_limit;
    bool by_row; /* some term is not settled by the table alone */
    bool is_sieved;
    uint32_t unpicked;    /* rows at the end of the run */
    uint32_t idle_visits; /* to empty tables */
    union {
        recs_sieve sieve;
        recs_filter filter;
    } tests;
} recs_cursor;

#endif
