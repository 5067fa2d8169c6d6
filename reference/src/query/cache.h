/* Cached queries. A new table is tested against each of them, and nothing else costs upkeep. */
#ifndef RECS_CACHE_H
#define RECS_CACHE_H

#include "state.h"
#include <recs/query.h>

struct recs_query {
    recs_world *world;
    recs_array tables;  /* every one in which a row could match */
    recs_map positions; /* a table's address -> its place in `tables` */
    uint8_t term_count;
    bool by_row;
    recs_query *next;
    recs_query *previous;
    recs_query_desc desc;
};

/* All or nothing. */
recs_status recs_queries_add_table(recs_world *world, recs_table *table);
void recs_queries_remove_table(recs_world *world, const recs_table *table);

#endif
