/* Undo records. The tables hold only the newest state; before a change, and only while some
 * transaction could miss the old state, that state is kept here. Records are found by the entity's
 * whole handle, so neither a move nor the reuse of a slot disturbs them.
 *
 * Every begin raises the stamp and takes it as its snapshot, and a record takes the stamp of its
 * time. So a snapshot must undo exactly the records whose stamp is at least its own. */
#ifndef RECS_HISTORY_H
#define RECS_HISTORY_H

#include "storage/slots.h"
#include "storage/version.h"

typedef enum recs_undo_kind { RECS_CHANGED, RECS_BORN, RECS_DIED } recs_undo_kind;

/* A record is on three lists, each running from the newest to the oldest. */
enum { RECS_BY_TIME, RECS_BY_ENTITY, RECS_BY_PARENT, RECS_UNDO_LISTS };

typedef struct recs_undo {
    struct recs_undo *older[RECS_UNDO_LISTS];
    struct recs_undo *newer[RECS_UNDO_LISTS];
    uint64_t stamp;
    recs_entity entity;
    recs_undo_kind event;
    bool written;        /* counts in conflicts, as clean-up and watching do not */
    size_t list_bytes;   /* as counted in the retained bytes */
    recs_version before; /* last, since its value follows */
} recs_undo;

enum {
    RECS_KEEP_WRITE = 1 << 0, /* the change is a write */
    RECS_KEEP_VALUE = 1 << 1  /* it replaces the value, or ends the cell */
};

recs_status recs_history_record(recs_world *world, recs_entity entity, recs_id id, unsigned keep);

/* Call before one id of a live entity changes. */
static inline recs_status recs_history_keep(recs_world *world, recs_entity entity, recs_id id,
                                            unsigned keep) {
    return world->history.recording ? recs_history_record(world, entity, id, keep) : RECS_OK;
}

/* Call before an entity gains an id that it lacks, which may displace another target. */
recs_status recs_history_keep_add(recs_world *world, const recs_location *at, recs_id id,
                                  const recs_type *type);

/* While recording, the same for the values of many entities. In-place values are not kept. */
recs_status recs_history_keep_values(recs_world *world, const recs_entity *entities, size_t count,
                                     recs_id id, unsigned keep);

/* While recording, call these before an entity dies and before one comes alive. */
recs_status recs_history_keep_entity(recs_world *world, recs_entity entity);
recs_status recs_history_keep_birth(recs_world *world, recs_entity entity);

/* While recording, call once an entity's death can no longer fail. If no open transaction ever saw
 * it alive, nothing of it is kept. */
void recs_history_forget_unseen(recs_world *world, recs_entity entity);

/* Frees the records that are not needed, now that the snapshot `ended` is closed. */
void recs_history_reclaim(recs_world *world, uint64_t ended);

/* The record, if the snapshot must undo it. */
static inline recs_undo *recs_undo_since(recs_undo *undo, uint64_t snapshot) {
    return undo && undo->stamp >= snapshot ? undo : NULL;
}

static inline recs_undo *recs_undo_older(const recs_undo *undo, int list, uint64_t snapshot) {
    return recs_undo_since(undo->older[list], snapshot);
}

static inline recs_undo *recs_history_of(const recs_world *world, recs_entity entity,
                                         uint64_t snapshot) {
    return recs_undo_since(recs_map_pointer(&world->history.by_entity, entity.bits), snapshot);
}

#endif
