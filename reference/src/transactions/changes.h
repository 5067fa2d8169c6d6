/* The entities for which the tables do not have a view's state, as far as one query is concerned.
 */
#ifndef RECS_CHANGES_H
#define RECS_CHANGES_H

#include "transactions/tx.h"

typedef struct recs_change {
    uint64_t row; /* its table and row, as in a record; 0 if it is not alive now */
    recs_entity entity;
} recs_change;

/* Lists at least those that match in the tables or in the view, in order of row. An entity may be
 * there several times. Needs the latch. */
recs_status recs_changes_list(recs_tx *tx, const recs_query_desc *desc, recs_array *changes);

#endif
