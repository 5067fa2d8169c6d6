/* The state of an iteration. It lives in the caller's recs_rows, so iterating allocates nothing. */
#ifndef RECS_DETAIL_CURSOR_H
#define RECS_DETAIL_CURSOR_H

#include <recs/detail/compiler.h>

#define RECS_DETAIL_MAX_FILTERS (RECS_MAX_TERMS * (RECS_MAX_ANY_GROUPS + 4))

typedef struct recs_cursor {
    void *columns[RECS_MAX_TERMS]; /* null where only the checked path knows enough */
    struct recs_world *world;
    uint64_t serial; /* among the world's iterations; 0 once this one has ended */
    uint64_t
        fast_serial; /* the same if each step is a whole cached table, else one that none has */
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
    bool by_row;          /* some term is not settled by the table alone */
    bool filter_by_terms; /* by the mask and the ancestors, which have no tests below */
    uint8_t filter_count;
    uint8_t filter_tests[RECS_DETAIL_MAX_FILTERS];
    const void *filter_subjects[RECS_DETAIL_MAX_FILTERS]; /* a type, or for a pair its term */
} recs_cursor;

#endif
