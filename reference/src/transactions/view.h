/* What a transaction sees: its own changes, over the undo records that are newer than its
 * snapshot, over the tables. An id with a part that is dead in the view is hidden, whichever layer
 * has it, so a pending destroy need not visit the holders. All of this needs the latch. */
#ifndef RECS_VIEW_H
#define RECS_VIEW_H

#include "storage/cell.h"
#include "storage/image.h"
#include "transactions/pending.h"

/* One entity's three layers. Any of them may be missing. */
typedef struct recs_layers {
    const recs_tx *tx;
    recs_pending *pending;
    recs_undo *undo;
    recs_location at; /* its table is null if the entity is not alive now */
} recs_layers;

typedef struct recs_seen {
    recs_cell cell;
    recs_version *holder; /* has the value and the list; null if the world or an image does */
} recs_seen;

/* Whether the entity is alive in the snapshot. Leaves the pending layer out. */
static inline bool recs_snapshot_find(const recs_tx *tx, recs_entity entity, recs_layers *layers) {
    *layers = (recs_layers){
        tx, NULL, recs_history_of(tx->world, entity, tx->snapshot), {.entity = entity}};
    bool alive = recs_locate(tx->world, entity, &layers->at);
    for (const recs_undo *undo = layers->undo; undo;
         undo = recs_undo_older(undo, RECS_BY_ENTITY, tx->snapshot)) {
        if (undo->event != RECS_CHANGED) alive = undo->event == RECS_DIED;
    }
    return alive;
}

/* Whether the entity is alive in the view. */
static inline bool recs_view_find(const recs_tx *tx, recs_entity entity, recs_layers *layers) {
    bool alive = recs_snapshot_find(tx, entity, layers);
    layers->pending = recs_pending_find(tx, entity);
    return layers->pending ? !layers->pending->destroyed : alive;
}

/* Whether the entity has neither a pending change nor a record to undo. */
static inline bool recs_view_is_untouched(const recs_tx *tx, recs_entity entity) {
    return !recs_pending_find(tx, entity) && !recs_history_of(tx->world, entity, tx->snapshot);
}

/* Whether the tables alone have the entity as the view sees it, hidden ids aside. */
static inline bool recs_view_is_plain(const recs_tx *tx, recs_entity entity) {
    if (RECS_LIKELY(!tx->world->history.newest)) return !recs_pending_find(tx, entity);
    return !recs_world_has_images(tx->world) && recs_view_is_untouched(tx, entity);
}

static inline bool recs_view_lives(const recs_tx *tx, recs_entity entity) {
    recs_layers layers;
    return recs_view_find(tx, entity, &layers);
}

bool recs_view_id_lives(const recs_tx *tx, recs_id id);

/* As recs_id_check. */
recs_status recs_view_id_check(const recs_tx *tx, recs_id id);

/* The state of an exact id, whether or not its parts live. */
recs_seen recs_view_cell(const recs_layers *layers, recs_id id, const recs_type *type);

static inline recs_list *recs_view_list(const recs_layers *layers, recs_seen seen,
                                        const recs_type *type) {
    return seen.holder ? seen.holder->list : recs_stored_list(type, layers->at.entity);
}

/* As recs_probe, for a live entity. */
recs_status recs_view_probe(const recs_layers *layers, recs_id id);

/* Walks the ids that the entity holds in the view. */
typedef struct recs_view_walk {
    const recs_layers *layers;
    const recs_write *write;
    const recs_undo *undo;
    recs_id_walk stored;
} recs_view_walk;

recs_view_walk recs_view_walk_start(const recs_layers *layers);

/* With a pattern, only the ids that match it. */
bool recs_view_walk_next(recs_view_walk *walk, const recs_id *pattern, recs_id *id);

#endif
