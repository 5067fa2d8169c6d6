/* Freeing the undo records that no open snapshot needs. The records between one open snapshot and
 * the next are an epoch. No snapshot sees a state inside one, so it need only say how things were
 * at its start, and what it wrote. */
#ifndef RECS_RECLAIM_H
#define RECS_RECLAIM_H

#include "storage/undo.h"

typedef struct recs_epoch {
    uint64_t snapshot;
    recs_undo *newest; /* null if it has none */
} recs_epoch;

/* Joins two neighbours, now that the snapshot between them has ended. `end` is the snapshot that
 * follows both. Returns the newest record that is left in them. */
recs_undo *recs_epochs_join(recs_world *world, recs_epoch earlier, recs_epoch later, uint64_t end);

/* Frees what is older than every open snapshot. Call it whenever one has ended. */
void recs_history_reclaim(recs_world *world);

/* Frees the records of a call that has failed. */
void recs_history_abandon_call(recs_world *world);

/* False if there is nothing to join or to reclaim. */
static inline bool recs_history_has_memory(const recs_history *history) {
    return (history->by_entity.capacity | history->by_home.capacity) != 0;
}

#endif
