/* A transaction's own changes. A call first reserves all that it could need, so that it then
 * cannot fail halfway. */
#ifndef RECS_PENDING_H
#define RECS_PENDING_H

#include "transactions/tx.h"

typedef struct recs_need {
    size_t entities;
    size_t bytes;
} recs_need;

/* What a record takes of a transaction's scratch memory. In 32 bits a struct's size is no multiple
 * of a word. */
static inline size_t recs_scratch_bytes(size_t size) {
    return recs_round_up(size, RECS_WORD_ALIGNMENT);
}

/* Counts `count` writes of this type, each to an entity that is counted apart. */
static inline void recs_need_writes(recs_need *need, const recs_type *type, size_t count) {
    need->bytes += count * (recs_scratch_bytes(sizeof(recs_write) + type->size) +
                            recs_scratch_bytes(sizeof(recs_gain)));
    if (RECS_LIKELY(!type->order && !type->owner)) return;
    need->bytes += count * (recs_scratch_bytes(sizeof(recs_attachment)) +
                            recs_scratch_bytes(sizeof(recs_superseded) + type->size));
}

recs_status recs_pending_reserve(recs_tx *tx, recs_need need);

/* Reserves for one write to one entity. */
recs_status recs_pending_reserve_one(recs_tx *tx, const recs_type *type);

static inline recs_pending *recs_pending_find(const recs_tx *tx, recs_entity entity) {
    return recs_map_pointer(&tx->pending, entity.bits);
}

static inline recs_version *recs_pending_version(const recs_pending *pending, recs_id id) {
    for (recs_write *write = pending ? pending->writes : NULL; write; write = write->next) {
        if (recs_id_equals(write->version.id, id)) return &write->version;
    }
    return NULL;
}

/* The adds of ids with this recs_version_part. */
recs_status recs_pending_gains(recs_tx *tx, uint64_t part, const recs_gain **gains);

/* The rest find or make what they change. */
recs_pending *recs_pending_touch(recs_tx *tx, recs_entity entity);

/* A version that is new here is present and enabled, with the value of the layer below. */
recs_version *recs_pending_write(recs_tx *tx, recs_pending *pending, recs_id id, recs_type *type);

/* Gives the id a new cell with this value, or zeros. */
recs_version *recs_pending_add(recs_tx *tx, recs_pending *pending, recs_id id, recs_type *type,
                               const void *value);
/* Takes over a value that the transaction does not keep. It counts as a write in the need. */
void recs_pending_supersede(recs_tx *tx, const recs_type *type, const void *value);

void recs_pending_remove(recs_tx *tx, recs_pending *pending, recs_id id, recs_type *type);

/* Forgets every change, but keeps a little memory for the next transaction. */
void recs_pending_discard(recs_tx *tx);
void recs_pending_release(recs_tx *tx);

#endif
