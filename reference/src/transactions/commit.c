/* A commit looks for conflicts, makes its spawns and writes, and then destroys. It holds the write
 * latch throughout, so no reader and no begin sees a part of it. */
#include "notices/journal.h"
#include "storage/cascade.h"
#include "storage/marks.h"
#include "transactions/exchange.h"
#include "transactions/view.h"
#include "transactions/watch.h"

/* Whether a commit or a loop since the snapshot wrote this key; for a null one, any key of the
 * entity. */
static bool was_written(const recs_tx *tx, recs_entity entity, const recs_version *key) {
    for (const recs_undo *undo = recs_history_of(tx->world, entity, tx->snapshot); undo;
         undo = recs_undo_older(undo, RECS_BY_ENTITY, tx->snapshot)) {
        if (key && !recs_same_key(key, &undo->before)) continue;
        if (undo->written || recs_watched_value_changed(tx->world, undo)) return true;
    }
    return recs_watched_column_changed(tx->world, entity, key, tx->snapshot);
}

/* Whether the view holds an id that another commit has taken a part from. */
static bool lost_a_part(const recs_tx *tx, const recs_version *version) {
    return version->present && !recs_id_survives(tx, version->id) &&
           recs_view_id_lives(tx, version->id);
}

static bool conflicts(const recs_tx *tx, const recs_pending *pending) {
    bool lives = recs_lives(tx->world, pending->entity);
    if (pending->destroyed) return lives && was_written(tx, pending->entity, NULL);
    for (const recs_write *write = pending->writes; write; write = write->next) {
        if (!lives && !pending->spawned) return true;
        if (was_written(tx, pending->entity, &write->version)) return true;
        if (lost_a_part(tx, &write->version)) return true;
    }
    return false;
}

static bool loses(const recs_tx *tx) {
    const recs_world *world = tx->world;
    if (world->settings.conflicts == RECS_LAST_COMMITTER_WINS) return false;
    if (!recs_undo_since(world->history.newest, tx->snapshot)) return false;
    for (const recs_pending *pending = tx->first_pending; pending; pending = pending->next) {
        if (conflicts(tx, pending)) return true;
    }
    return false;
}

static bool is_orphan(const recs_pending *pending) {
    for (const recs_write *write = pending->writes; write; write = write->next) {
        if (write->version.type->cascade && write->version.present && !write->stored) return true;
    }
    return false;
}

typedef struct progress {
    recs_pending *applied; /* the last to be exchanged */
    recs_array doomed;
} progress;

static recs_status apply(recs_tx *tx, recs_pending *pending, progress *done) {
    recs_world *world = tx->world;
    if (!pending->spawned && !recs_lives(world, pending->entity)) return RECS_OK;
    if (!pending->destroyed) RECS_TRY(recs_exchange_prepare(tx, pending));
    if (pending->destroyed || is_orphan(pending)) {
        RECS_TRY(recs_array_append(world, &done->doomed, &pending->entity, 1, sizeof(recs_entity)));
    }
    if (pending->destroyed) return RECS_OK;
    recs_exchange(world, pending);
    pending->applied_before = done->applied;
    done->applied = pending;
    return RECS_OK;
}

static void take_back(recs_tx *tx, recs_pending *applied) {
    recs_world *world = tx->world;
    for (; applied; applied = applied->applied_before) recs_exchange(world, applied);
    for (const recs_pending *pending = tx->first_pending; pending; pending = pending->next) {
        if (!pending->spawned || recs_marks_of(world, pending->entity) == 0) continue;
        recs_cascade_forget(world, pending->entity);
        world->core.marks[recs_slot_of(pending->entity)] = 0;
    }
}

/* An earlier try may have run out of memory. */
static void forget_what_was_stored(const recs_tx *tx) {
    for (const recs_pending *pending = tx->first_pending; pending; pending = pending->next) {
        for (recs_write *write = pending->writes; write; write = write->next) write->stored = false;
    }
}

static recs_status notice_attachments(recs_tx *tx) {
    for (const recs_attachment *at = tx->first_attachment; at; at = at->next) {
        const recs_version *pair = &at->write->version;
        if (!at->write->stored || !at->write->gains) continue;
        RECS_TRY(recs_notice_keep(
            tx->world, (recs_notice){at->child, pair->id, pair->type, RECS_NOTICE_LAST}, NULL));
    }
    return RECS_OK;
}

/* Each has been exchanged for what the world had, whose end the notices see to. */
static void disown_stored_values(const recs_pending *applied) {
    for (; applied; applied = applied->applied_before) {
        for (recs_write *write = applied->writes; write; write = write->next) {
            if (write->stored) write->version.has_value = false;
        }
    }
}

static recs_status publish(recs_tx *tx) {
    recs_world *world = tx->world;
    world->history.recording = world->tx_count > 1;
    if (RECS_UNLIKELY(world->noticing.is_on)) forget_what_was_stored(tx);
    progress done = {0};
    recs_status status = RECS_OK;
    for (recs_pending *at = tx->first_pending; at && status == RECS_OK; at = at->next) {
        status = apply(tx, at, &done);
    }
    if (status == RECS_OK) status = notice_attachments(tx);
    if (status == RECS_OK && done.doomed.count != 0) {
        status = recs_cascade(world, done.doomed.items, done.doomed.count);
    }
    if (status != RECS_OK) take_back(tx, done.applied);
    if (status == RECS_OK && world->noticing.owners) disown_stored_values(done.applied);
    if (done.doomed.items) recs_array_release(world, &done.doomed);
    world->history.recording = true;
    return status;
}

recs_status recs_tx_commit(recs_tx *tx) {
    RECS_TRY(recs_tx_check_open(tx));
    recs_world *world = tx->world;
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_write_begin(world);
    recs_status status = loses(tx) ? RECS_CONFLICT : publish(tx);
    if (status == RECS_OK || status == RECS_CONFLICT) recs_tx_finish(tx);
    return recs_write_end(world, status);
}
