/* Whether a table, and then a row of it, matches a query. */
#ifndef RECS_MATCH_H
#define RECS_MATCH_H

#include "storage/pool.h"
#include "storage/table.h"
#include "storage/types.h"
#include <recs/query.h>

/* Loops over one list of a query's terms. */
/* NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of a variable */
#define RECS_EACH_TERM(term, list)                                                                 \
    for (const recs_id *term = (list); term != (list) + RECS_MAX_TERMS && term->head != 0; term++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Moves `*bit` up to the next bit that is set. */
static inline bool recs_mask_seek(const recs_mask *mask, unsigned *bit) {
    for (; *bit < RECS_MAX_MASK_BITS; *bit = (*bit | 63) + 1) {
        uint64_t rest = mask->words[*bit / 64] >> *bit % 64;
        if (rest == 0) continue;
        *bit += recs_lowest_bit(rest);
        return true;
    }
    return false;
}

/* An id that nobody holds, if no component has the bit. */
static inline recs_id recs_id_of_bit(const recs_world *world, unsigned bit) {
    if (bit >= world->components.count) return recs_id_of(RECS_NULL);
    return recs_component_at(world, bit)->plain.id;
}

recs_status recs_terms_check(const recs_world *world, const recs_query_desc *desc);

/* Whether some term is about a pool or an enabled bit, which a table does not settle. */
bool recs_terms_go_by_row(const recs_world *world, const recs_query_desc *desc);

/* Whether one of a list of terms is, or covers, an id that no table holds. */
bool recs_terms_name_pool(const recs_world *world, const recs_id *terms);

bool recs_terms_have_any_relation(const recs_query_desc *desc);

/* How far a run may reach, so that each pool that the terms name has one array for it. */
typedef enum recs_run_limit {
    RUN_ANY_ROWS,
    RUN_ADJACENT_SLOTS, /* a pool is stored by slot */
    RUN_ONE_ROW /* a pair or a packed pool is not, and only some rows may be in the pool of an
                   any-of term */
} recs_run_limit;

recs_run_limit recs_terms_run_limit(const recs_world *world, const recs_query_desc *desc);

bool recs_terms_list(const recs_id *terms, recs_id id);

/* Whether a term other than a none-of term is this component. */
bool recs_terms_name(const recs_world *world, const recs_query_desc *desc, recs_id component);

/* Whether some row of the table could match. Unless `filter` is null, it gets the tests that are
 * left for each row. */
bool recs_table_matches(const recs_world *world, const recs_table *table,
                        const recs_query_desc *desc, recs_cursor *filter);

bool recs_row_matches(const recs_cursor *filter, uint64_t slot);

_Noreturn static inline void recs_stop_for_column(size_t term, size_t term_count) {
    recs_stop("column %lu was asked for, but the query's `all` list has %lu terms",
              (unsigned long)term, (unsigned long)term_count);
}

unsigned char *recs_term_column_by_key(const recs_world *world, const recs_table *table, recs_id id,
                                       size_t row);

/* The values of a term in a table, from `row` on. Null if the table does not hold the id. */
static inline unsigned char *recs_term_column(const recs_world *world, const recs_table *table,
                                              recs_id id, size_t row) {
    const recs_route *route = recs_route_for(world, id);
    if (!route || !recs_route_stops_at(route, table) || recs_id_is_foreign(&world->core, id))
        return recs_term_column_by_key(world, table, id, row);
    if (route->size == 0) return recs_no_value(route->type->alignment);
    return recs_route_column(route, table) + row * route->size;
}

#endif
