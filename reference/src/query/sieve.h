/* Iteration of a query whose terms, beyond those that a table settles, each ask whether a slot is
 * in a set: a pool, the disabled holders of a type, or the holders of a pooled relation. Rows are
 * then tested 64 at a time, with no branch. Other queries go by recs_row_matches. */
#ifndef RECS_SIEVE_H
#define RECS_SIEVE_H

#include "state.h"
#include <recs/query.h>

/* Sets `is_sieved`, if the terms allow. Where they ask nothing of rows just now, it clears `by_row`
 * instead. */
void recs_sieve_start(recs_cursor *cursor);

/* Steps to the next run, with its columns. */
bool recs_sieve_next(recs_rows *rows);
/* The same for a direct iteration, which it ends after the last. */
bool recs_sieve_step(recs_rows *rows);

/* These set the table, and the values of the terms that are in it. False if no row of it can match,
 * or if there is none left. */
bool recs_sieve_enter_table(recs_cursor *cursor, const recs_table *table);
bool recs_sieve_enter_next_table(recs_cursor *cursor);

static inline bool recs_sieve_has_rows_left(recs_cursor *cursor) {
    const recs_sieve *sieve = &cursor->tests.sieve;
    return (sieve->table && sieve->next_row < sieve->table->count) ||
           recs_sieve_enter_next_table(cursor);
}

static inline bool recs_sieve_passes(const recs_sieve *sieve, uint64_t slot) {
    for (size_t i = 0; i < sieve->test_count; i++) {
        if (recs_slot_set_has(&sieve->sets[i], slot) != sieve->wanted[i]) return false;
    }
    return true;
}

#endif
