#include "transactions/latch.h"

#include "notices/journal.h"
#include "notices/observers.h"
#include "storage/sweep.h"
#include <recs/transaction.h>

#define SPINS_BEFORE_YIELD 200
#define TURNS_BEFORE_DORMANCY 256

/* Some 2 and 100 microseconds. A yield or a sleep could take a thousand times as long. */
#define SPINS_TO_WATCH 5000U
#define SPINS_AWAY 250000U
#define BUSY_TURNS 4

static void spin(unsigned count) {
    for (volatile unsigned spins = 0; spins < count;) spins = spins + 1;
}

static unsigned turns_of(const recs_world *world) {
    return atomic_load_explicit(&world->latch_turns, memory_order_relaxed);
}

void recs_lock_patiently(recs_world *world) {
    if (!world->shared || recs_mutex_try_lock(&world->mutex)) return;
    unsigned turns = turns_of(world);
    spin(SPINS_TO_WATCH);
    if (turns_of(world) - turns >= BUSY_TURNS) spin(SPINS_AWAY);
    recs_mutex_lock(&world->mutex);
}

static bool has_left(recs_reader *reader, bool makes_dormant) {
    unsigned char idle = RECS_IDLE;
    return atomic_load(&reader->state) == RECS_IDLE &&
           (!makes_dormant || atomic_compare_exchange_strong(&reader->state, &idle, RECS_DORMANT));
}

void recs_latch_exclude_readers(recs_world *world) {
    recs_mutex_lock(&world->mutex);
    atomic_store(&world->writing, true);
    unsigned turns = turns_of(world) + 1;
    atomic_store_explicit(&world->latch_turns, turns, memory_order_relaxed);
    bool makes_dormant = turns % TURNS_BEFORE_DORMANCY == 0;
    for (recs_reader *reader = world->readers; reader; reader = reader->next) {
        for (unsigned spins = 0; !has_left(reader, makes_dormant); spins++) {
            if (spins >= SPINS_BEFORE_YIELD) recs_thread_yield();
        }
        if (makes_dormant) recs_reader_leave(reader);
    }
}

/* No writer is at work while the mutex is held, and the next one will see the flag. */
void recs_latch_wait(recs_world *world, recs_reader *reader) {
    atomic_store(&reader->state, RECS_IDLE);
    recs_mutex_lock(&world->mutex);
    if (!reader->link) recs_reader_join(world, reader);
    atomic_store(&reader->state, RECS_READING);
    recs_mutex_unlock(&world->mutex);
}

recs_status recs_write_conclude(recs_world *world, recs_status status) {
    bool reacts =
        world->noticing.journal.count != 0 && recs_journal_close(world, status == RECS_OK);
    if (world->sweep_is_due && status == RECS_OK) recs_sweep(world);
    if (world->is_latched) {
        atomic_store_explicit(&world->writing, false, memory_order_release);
        recs_mutex_unlock(&world->mutex);
    }
    if (reacts) recs_react(world);
    return status;
}

recs_status recs_share(recs_world *world, bool shared) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (world->tx_count != 0) return RECS_BUSY;
    world->core.read_slots = world->core.write_slots = world->core.change_slots = 0;
    world->core.read_pools = world->core.change_pools = 0;
    world->unnoticed_slots = 0;
    world->shared = shared;
    recs_world_publish_routes(world);
    recs_world_update_latch(world);
    recs_world_update_bounds(world);
    return RECS_OK;
}
