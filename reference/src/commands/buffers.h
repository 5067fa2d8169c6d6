/* A command pool and its buffers. */
#ifndef RECS_COMMANDS_BUFFERS_H
#define RECS_COMMANDS_BUFFERS_H

#include "base/platform.h"

#include <recs/commands.h>
#include <stdatomic.h>

/* A buffer's storage, which is kept from one rental to the next. The renter alone writes the
 * commands; the two atomics are what other threads may read meanwhile. */
typedef struct recs_arena {
    _Alignas(64) unsigned char *bytes; /* a cache line apart, as each has its own thread */
    size_t used;
    size_t capacity;
    atomic_size_t queued;
    _Atomic int32_t id; /* 0 while not rented */
    uint32_t spawns;
    recs_world *world;

    /* Under the pool's lock. */
    int32_t system;
    bool named;   /* by the batch that is being put in order */
    bool planned; /* has its turn in the flush */
    bool taken;   /* cleared away from a system that may still be recording */
} recs_arena;

/* One buffer's part in a flush. */
typedef struct recs_turn {
    recs_buffer buffer;
    size_t offset;        /* of the next command */
    size_t first_spawned; /* where its spawns start in the map */
} recs_turn;

/* The flush that is under way or stopped, else the last one. */
typedef struct recs_flush {
    recs_turn *turns;
    size_t turn_count;
    size_t turn_capacity;
    size_t turns_begun;
    size_t turns_done;
    recs_spawned *spawned;
    size_t spawned_count;
    size_t spawned_capacity;
    size_t ran;
    size_t skipped;
} recs_flush;

struct recs_command_pool {
    recs_world *world;
    recs_mutex lock;
    recs_arena **arenas; /* by ascending system, the idle ones under the system they served last */
    size_t arena_count;
    size_t arena_capacity;
    size_t rented;
    int32_t last_id;
    recs_flush flush;
};

static inline int32_t recs_arena_id(const recs_arena *arena) {
    return atomic_load_explicit(&arena->id, memory_order_relaxed);
}

static inline bool recs_buffer_is_rented(recs_buffer buffer) {
    return buffer.arena && recs_arena_id(buffer.arena) == buffer.id;
}

static inline size_t recs_padded(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* The block with room for `needed` items, its first `used` kept; or null, with nothing changed. */
void *recs_regrow(recs_world *world, void *items, size_t item_size, size_t used, size_t needed,
                  size_t *capacity);

/* These need the pool's lock. */
recs_arena *recs_rented_arena(const recs_command_pool *pool, int32_t system);
void recs_end_rental(recs_command_pool *pool, recs_arena *arena);

/* Runs the buffer's commands from `turn->offset`, and stops only for RECS_NO_MEMORY. */
recs_status recs_replay(recs_world *world, recs_flush *flush, recs_turn *turn);

/* The entity that a pending one became in this flush, or null. */
recs_entity recs_flush_lookup(const recs_flush *flush, recs_entity pending);

#endif
