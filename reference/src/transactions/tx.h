/* A transaction, as the library sees it. */
#ifndef RECS_TX_H
#define RECS_TX_H

#include "storage/history.h"
#include "transactions/latch.h"
#include <recs/transaction.h>

/* A pending state of one id. */
typedef struct recs_write {
    struct recs_write *next;
    bool stored;          /* in a commit: goes into the world, as it has lost no part */
    bool gains;           /* in a commit: the world lacks the id */
    bool listed;          /* as a recs_gain */
    recs_version version; /* last, since its value follows */
} recs_write;

/* All that a transaction has done to one entity. */
typedef struct recs_pending {
    recs_entity entity;
    recs_write *writes;
    struct recs_pending *next; /* in the order of first touch */
    struct recs_pending *applied_before;
    recs_table *other_table; /* in a commit: where it goes, and then where it came from */
    bool spawned;
    bool destroyed;
    bool placed; /* spawned, and its commit has put it in a table */
} recs_pending;

/* A pending add. The view may no longer hold the id. */
typedef struct recs_gain {
    struct recs_gain *next;
    recs_entity entity;
    const recs_version *version;
} recs_gain;

/* An add of a pair of an ordered relation. */
typedef struct recs_attachment {
    struct recs_attachment *next; /* a later one */
    recs_entity child;
    const recs_write *write;
} recs_attachment;

/* An owning value that the transaction took and no longer has. A scan may still, so it is dropped
 * at the end. The value follows. */
typedef struct recs_superseded {
    _Alignas(RECS_WORD_ALIGNMENT) struct recs_superseded *next;
    const recs_type *type;
} recs_superseded;

/* Memory that goes all at once when the transaction ends. */
typedef struct recs_scratch {
    struct recs_chunk *chunks;
    unsigned char *next;
    size_t room;
} recs_scratch;

typedef enum recs_tx_kind { RECS_TX_WRITER, RECS_TX_READER, RECS_TX_WORKER } recs_tx_kind;

/* A freed one is kept for reuse, so a stale handle reads a new serial and not freed memory. */
struct recs_tx {
    _Alignas(RECS_CACHE_LINE) recs_world *world;
    uint64_t snapshot;
    recs_reader reader;
    bool finished;
    bool has_destroyed;
    uint32_t live_mark;
    recs_tx_kind kind;
    atomic_uint serial;

    recs_map pending; /* handle -> recs_pending */
    recs_pending *first_pending;
    recs_pending *last_pending;
    recs_map gains;       /* recs_version_part -> recs_gain */
    recs_gain *new_gains; /* they enter the map when it is needed */
    recs_attachment *first_attachment;
    recs_attachment *last_attachment;
    recs_superseded *superseded;
    recs_scratch scratch;
    struct recs_scan_plan *scans;
    uint64_t scans_begun;

    recs_tx *older; /* among the open ones */
    recs_tx *newer;
    recs_undo *newest_undo; /* of its epoch, once `newer` has closed that */
    recs_tx *next_made;
    recs_tx *next_spare;
};

/* Ends the transaction and gives up all that it holds. Needs the write latch. */
void recs_tx_finish(recs_tx *tx);

/* Frees every transaction of a world that is going. */
void recs_tx_free_all(recs_world *world);

static inline unsigned recs_tx_serial(const recs_tx *tx) {
    return atomic_load_explicit(&tx->serial, memory_order_relaxed);
}

static inline recs_status recs_tx_check_open(const recs_tx *tx) {
    return tx->finished ? RECS_FINISHED : RECS_OK;
}

static inline recs_status recs_tx_check_writable(const recs_tx *tx) {
    if (tx->finished) return RECS_FINISHED;
    return tx->kind == RECS_TX_READER ? RECS_READ_ONLY : RECS_OK;
}

/* For a change that only a commit can publish. */
static inline recs_status recs_tx_check_can_commit(const recs_tx *tx) {
    if (tx->finished) return RECS_FINISHED;
    return tx->kind == RECS_TX_WRITER ? RECS_OK : RECS_READ_ONLY;
}

static inline void recs_tx_read_begin(const recs_tx *tx) {
    recs_read_begin(tx->world, (recs_reader *)&tx->reader);
}

static inline recs_status recs_tx_read_end(const recs_tx *tx, recs_status status) {
    recs_read_end((recs_reader *)&tx->reader);
    return status;
}

#endif
