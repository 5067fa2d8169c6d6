/* The latch of a shared world. A writer holds the mutex and waits for the readers to leave. A
 * transaction reads under a flag of its own, so readers share no cache line. A direct read simply
 * holds the mutex. In an exclusive world all of this is skipped. */
#ifndef RECS_LATCH_H
#define RECS_LATCH_H

#include "state.h"

void recs_latch_exclude_readers(recs_world *world);
void recs_latch_wait(recs_world *world, atomic_bool *reading);
void recs_history_abandon_call(recs_world *world);
recs_status recs_write_conclude(recs_world *world, recs_status status);

static inline void recs_lock(const recs_world *world) {
    if (world->shared) recs_mutex_lock((recs_mutex *)&world->mutex);
}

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
static inline void recs_read_begin(recs_world *world, atomic_bool *reading) {
    if (!world->shared) return;
    atomic_exchange(reading, true);
    if (RECS_UNLIKELY(atomic_load(&world->writing))) recs_latch_wait(world, reading);
}

static inline void recs_read_end(atomic_bool *reading) {
    atomic_store_explicit(reading, false, memory_order_release);
}

#endif
