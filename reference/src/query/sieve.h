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

/* Fills in the next matches, which are none only after the last. The run is then the last of them.
 */
void recs_sieve_pick(recs_rows *rows, recs_picks *picks);

#endif
