/* Putting one entity's pending changes into the world. They trade places with what was stored, so
 * a second exchange takes them out again, and needs no memory. That is how a commit that runs out
 * of memory at any point leaves both the world and the transaction as they were. */
#ifndef RECS_EXCHANGE_H
#define RECS_EXCHANGE_H

#include "transactions/pending.h"

/* Whether the id's parts will be alive once the transaction's spawns are in. */
bool recs_id_survives(const recs_tx *tx, recs_id id);

/* Allocates all that the exchange needs, undo records included. */
recs_status recs_exchange_prepare(recs_tx *tx, recs_pending *pending);

void recs_exchange(recs_world *world, recs_pending *pending);

#endif
