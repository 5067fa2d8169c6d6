/* Running a query on a transaction's view. The tables answer for the entities that are unchanged
 * since the snapshot, and the others are tested one by one. Needs the latch. */
#ifndef RECS_SELECT_H
#define RECS_SELECT_H

#include "transactions/tx.h"

/* Takes `count` unchanged rows of a run, from its row `first` on. */
typedef recs_status recs_run_sink(void *context, const recs_rows *rows, size_t first, size_t count);

/* Appends the other matches to `loose`; with no sink, all of them. `query` may be null. */
recs_status recs_view_select(recs_tx *tx, const recs_query_desc *desc, const recs_query *query,
                             recs_run_sink *sink, void *context, recs_array *loose);

static inline recs_status recs_view_collect(recs_tx *tx, const recs_query_desc *desc,
                                            recs_array *entities) {
    return recs_view_select(tx, desc, NULL, NULL, NULL, entities);
}

#endif
