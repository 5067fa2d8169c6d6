/* Writing one id of one entity in a transaction. */
#ifndef RECS_TX_PUT_H
#define RECS_TX_PUT_H

#include "transactions/view.h"

/* Takes the latch that a write to this id needs: in-place values are shared, so theirs excludes
 * readers. Pass the answer to recs_tx_write_end. */
bool recs_tx_write_begin(recs_tx *tx, recs_id id);
recs_status recs_tx_write_end(recs_tx *tx, bool in_place, recs_status status);

/* The transaction's own revision of a held Versioned id, which starts as a copy of the view's.
 * One write must be reserved. */
recs_version *recs_tx_revise(recs_tx *tx, const recs_layers *layers, recs_id id, recs_type *type,
                             recs_seen seen);

/* recs_tx_set, but it never adds. */
recs_status recs_tx_set_held(recs_tx *tx, recs_entity entity, recs_id id, const void *value,
                             size_t size);

#endif
