/* Beginning and ending transactions. */
#include "notices/owners.h"
#include "storage/slots.h"
#include "transactions/pending.h"
#include "transactions/scan.h"
#include "transactions/watch.h"

/* So many freed transactions wait before one is reused, so that a stale pointer finds its own. */
#define RESTING_TRANSACTIONS 8

static void add_spare(recs_world *world, recs_tx *tx) {
    tx->live_mark = 0;
    tx->next_spare = NULL;
    *(world->spare_tx_count++ != 0 ? &world->newest_spare_tx->next_spare
                                   : &world->oldest_spare_tx) = tx;
    world->newest_spare_tx = tx;
    if (!world->oldest_stocked_tx) world->oldest_stocked_tx = tx;
}

/* Working memory does not rest with its transaction, or each of those would grow its own. */
static void take_stock(recs_world *world, recs_tx *tx) {
    recs_tx *donor = world->oldest_stocked_tx;
    if (!donor) return;
    world->oldest_stocked_tx = donor->next_spare;
    if (donor == tx) return;
    tx->pending = donor->pending;
    tx->scratch = donor->scratch;
    donor->pending = (recs_map){0};
    donor->scratch = (recs_scratch){0};
}

static recs_status take_spare(recs_world *world, recs_tx **taken) {
    recs_tx *tx = world->oldest_spare_tx;
    if (world->spare_tx_count > RESTING_TRANSACTIONS) {
        world->oldest_spare_tx = tx->next_spare;
        world->spare_tx_count--;
    } else {
        tx = recs_allocate(world, sizeof *tx, RECS_CACHE_LINE);
        if (!tx) return RECS_NO_MEMORY;
        *tx = (recs_tx){.world = world, .next_made = world->made_tx};
        world->made_tx = tx;
    }
    take_stock(world, tx);
    tx->live_mark = RECS_LIVE_MARK;
    *taken = tx;
    return RECS_OK;
}

static void count_open(recs_world *world, size_t count) {
    world->tx_count = count;
    world->history.recording = count != 0;
    if (world->oldest_tx && world->newest_tx) {
        world->history.oldest_snapshot = world->oldest_tx->snapshot;
        world->history.newest_snapshot = world->newest_tx->snapshot;
    }
    recs_world_update_bounds(world);
}

/* Of those that share a snapshot, the last has the epoch. */
static recs_epoch epoch_of(const recs_tx *tx) {
    recs_undo *newest =
        tx->newer ? tx->newest_undo : recs_undo_since(tx->world->history.newest, tx->snapshot);
    return (recs_epoch){tx->snapshot, newest};
}

static recs_status start(recs_world *world, recs_tx_kind kind, recs_tx *point, recs_tx **started) {
    if (point) RECS_TRY(recs_tx_check_open(point));
    if (world->frozen) return RECS_ITERATING;
    if (world->tx_count == RECS_MAX_TRANSACTIONS) return RECS_LIMIT;
    RECS_TRY(take_spare(world, started));
    recs_tx *tx = *started;
    tx->kind = kind;
    tx->finished = tx->has_destroyed = false;
    tx->snapshot = point ? point->snapshot : ++world->history.stamp;
    tx->newest_undo = NULL;
    if (point) {
        tx->newest_undo = point->newest_undo;
        point->newest_undo = NULL;
    } else if (world->newest_tx) {
        world->newest_tx->newest_undo = epoch_of(world->newest_tx).newest;
    }
    world->history.single_rows = 0;
    tx->older = point ? point : world->newest_tx;
    tx->newer = point ? point->newer : NULL;
    *(tx->older ? &tx->older->newer : &world->oldest_tx) = tx;
    *(tx->newer ? &tx->newer->older : &world->newest_tx) = tx;
    recs_reader_join(world, &tx->reader);
    count_open(world, world->tx_count + 1);
    if (point || world->iterations.count == 0) return RECS_OK;
    recs_status status = recs_watch_open_iterations(world);
    if (status != RECS_OK) {
        recs_tx_finish(tx);
        add_spare(world, tx);
        *started = NULL;
    }
    return status;
}

/* The mutex keeps commits and reclamation out, so the snapshot falls between two of them. */
static recs_status begin(recs_world *world, recs_tx_kind kind, recs_tx *point, recs_tx **tx) {
    *tx = NULL;
    recs_lock_patiently(world);
    recs_status status = start(world, kind, point, tx);
    recs_unlock(world);
    return status;
}

recs_status recs_tx_begin(recs_world *world, recs_tx **tx) {
    return begin(world, RECS_TX_WRITER, NULL, tx);
}

recs_status recs_tx_begin_read_only(recs_world *world, recs_tx **tx) {
    return begin(world, RECS_TX_READER, NULL, tx);
}

recs_status recs_tx_begin_worker(recs_tx *point, recs_tx **worker) {
    return begin(point->world, RECS_TX_WORKER, point, worker);
}

void recs_tx_finish(recs_tx *tx) {
    recs_world *world = tx->world;
    for (const recs_pending *pending = tx->first_pending; pending; pending = pending->next) {
        if (!pending->spawned || pending->placed) continue;
        world->claimed_count--;
        recs_slot_free(world, pending->entity);
    }
    recs_pending_discard(tx);
    recs_scans_release(tx);
    tx->finished = true;
    recs_reader_leave(&tx->reader);
    bool has_history = recs_history_has_memory(&world->history);
    if (has_history && tx->older) {
        tx->older->newest_undo = recs_epochs_join(world, epoch_of(tx->older), epoch_of(tx),
                                                  tx->newer ? tx->newer->snapshot : UINT64_MAX);
    }
    *(tx->older ? &tx->older->newer : &world->oldest_tx) = tx->newer;
    *(tx->newer ? &tx->newer->older : &world->newest_tx) = tx->older;
    count_open(world, world->tx_count - 1);
    if (has_history) recs_history_reclaim(world);
    for (const recs_owner *owner = world->noticing.owners; world->noticing.graves != 0 && owner;
         owner = owner->next)
        recs_owner_reclaim(world, owner->type);
}

recs_status recs_tx_rollback(recs_tx *tx) {
    RECS_TRY(recs_tx_check_open(tx));
    recs_write_begin(tx->world);
    recs_tx_finish(tx);
    return recs_write_end(tx->world, RECS_OK);
}

void recs_tx_free(recs_tx *tx) {
    if (!tx) return;
    recs_require_live(tx->live_mark, "recs_tx_free of a transaction");
    recs_tx_rollback(tx);
    recs_world *world = tx->world;
    atomic_store_explicit(&tx->serial, recs_tx_serial(tx) + 1, memory_order_relaxed);
    recs_lock(world);
    add_spare(world, tx);
    recs_unlock(world);
}

void recs_tx_free_all(recs_world *world) {
    while (world->newest_tx) recs_tx_finish(world->newest_tx);
    while (world->made_tx) {
        recs_tx *tx = world->made_tx;
        world->made_tx = tx->next_made;
        tx->live_mark = 0;
        recs_pending_release(tx);
        recs_release(world, tx, sizeof *tx, RECS_CACHE_LINE);
    }
}
