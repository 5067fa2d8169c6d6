/* Keeping the past. The tables hold only the newest state; before a change, and only while some
 * transaction could miss the old state, that state is kept here. Records are found by the entity's
 * whole handle, so neither a move nor the reuse of a slot disturbs them.
 *
 * Every begin raises the stamp and takes it as its snapshot, and a record takes the stamp of its
 * time. So a snapshot must undo exactly the records whose stamp is at least its own. */
#ifndef RECS_HISTORY_H
#define RECS_HISTORY_H

#include "storage/undo.h"

enum {
    RECS_KEEP_WRITE = 1 << 0, /* the change is a write */
    RECS_KEEP_VALUE = 1 << 1, /* it replaces the value, or ends the cell */
    RECS_KEEP_HELD = 1 << 2   /* it cannot take the id away, so the record need not be listed */
};

/* Whether an entity's records, from `undo` back to the snapshot, have a birth or a death. */
bool recs_history_settles(recs_undo *undo, uint64_t snapshot);

/* Whether they already say all that a later record of the id would. */
bool recs_history_covers(recs_undo *undo, uint64_t snapshot, recs_id id, unsigned keep);

recs_status recs_history_record(recs_world *world, recs_entity entity, recs_id id, unsigned keep);

/* Call before one id of a live entity changes. */
static inline recs_status recs_history_keep(recs_world *world, recs_entity entity, recs_id id,
                                            unsigned keep) {
    return world->history.recording ? recs_history_record(world, entity, id, keep) : RECS_OK;
}

/* Call before an entity gains an id that it lacks, which may displace another target. */
recs_status recs_history_keep_add(recs_world *world, const recs_location *at, recs_id id,
                                  const recs_type *type);

/* While recording, the same for the values of one run of a loop. In-place values are not kept. */
recs_status recs_history_keep_values(recs_world *world, const recs_entity *entities, size_t count,
                                     recs_id id, unsigned keep);

/* While recording, keeps every value of a pool, as not written. */
recs_status recs_history_keep_pool(recs_world *world, const recs_pool *pool);

/* While recording, call these before an entity dies and before one comes alive. */
recs_status recs_history_keep_entity(recs_world *world, recs_entity entity);
recs_status recs_history_keep_birth(recs_world *world, recs_entity entity);

/* While recording, call once an entity's death can no longer fail. If no open transaction ever saw
 * it alive, nothing of it is kept. */
void recs_history_forget_unseen(recs_world *world, recs_entity entity);

#endif
