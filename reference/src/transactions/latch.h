/* The latch of a shared world. A writer holds the mutex and waits for the readers to leave. A
 * transaction reads under a flag of its own, so readers share no cache line. A direct read simply
 * holds the mutex. In an exclusive world all of this is skipped. */
#ifndef RECS_LATCH_H
#define RECS_LATCH_H

#include "storage/reclaim.h"

typedef enum recs_reader_state { RECS_IDLE, RECS_READING, RECS_DORMANT } recs_reader_state;

/* A transaction's flag. Writers now and then make every reader dormant, and pass it over until it
 * has read again, so that open snapshots which are not in use cost them nothing. */
typedef struct recs_reader {
    atomic_uchar state;
    struct recs_reader *next;
    struct recs_reader **link; /* null unless it is among the world's readers */
} recs_reader;

/* Both need the mutex. */
static inline void recs_reader_join(recs_world *world, recs_reader *reader) {
    atomic_store_explicit(&reader->state, RECS_IDLE, memory_order_relaxed);
    reader->link = &world->readers;
    reader->next = world->readers;
    if (reader->next) reader->next->link = &reader->next;
    world->readers = reader;
}

static inline void recs_reader_leave(recs_reader *reader) {
    if (!reader->link) return;
    *reader->link = reader->next;
    if (reader->next) reader->next->link = reader->link;
    reader->link = NULL;
}

void recs_latch_exclude_readers(recs_world *world);
void recs_latch_wait(recs_world *world, recs_reader *reader);
recs_status recs_write_conclude(recs_world *world, recs_status status);

static inline void recs_lock(const recs_world *world) {
    if (world->shared) recs_mutex_lock((recs_mutex *)&world->mutex);
}

/* The same, but it stays away for a while if others take the mutex nearly all the time. They then
 * have the world in their own caches, which is far quicker than taking turns. It is for a thread
 * that has no transaction open yet, and so makes nobody keep history meanwhile. */
void recs_lock_patiently(recs_world *world);

static inline void recs_unlock(const recs_world *world) {
    if (world->shared) recs_mutex_unlock((recs_mutex *)&world->mutex);
}

/* Brackets a call that may change the world. */
static inline void recs_write_begin(recs_world *world) {
    if (world->is_latched) recs_latch_exclude_readers(world);
    if (world->tx_count != 0) world->history.call_start = world->history.newest;
}

/* A call that failed leaves no undo record, which could make a commit conflict for nothing.
 * One that succeeded delivers its notices, and may run reactions. */
static inline recs_status recs_write_end(recs_world *world, recs_status status) {
    if (status != RECS_OK && world->tx_count != 0) recs_history_abandon_call(world);
    return RECS_UNLIKELY(world->ends_writes) ? recs_write_conclude(world, status) : status;
}

/* Each side raises its flag before it looks at the other's, so at least one of them sees both. */
static inline void recs_read_begin(recs_world *world, recs_reader *reader) {
    if (!world->shared) return;
    unsigned char was = atomic_exchange(&reader->state, RECS_READING);
    if (RECS_UNLIKELY(was | atomic_load(&world->writing))) recs_latch_wait(world, reader);
}

static inline void recs_read_end(recs_reader *reader) {
    atomic_store_explicit(&reader->state, RECS_IDLE, memory_order_release);
}

#endif
