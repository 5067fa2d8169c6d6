/* A command pool and its buffers. */
#ifndef RECS_COMMANDS_BUFFERS_H
#define RECS_COMMANDS_BUFFERS_H

#include "base/array.h"
#include "base/platform.h"

#include <recs/commands.h>
#include <stdatomic.h>

/* A buffer's storage, which is kept from one rental to the next. The renter alone writes the
 * commands; the two atomics are what other threads may read meanwhile. */
typedef struct recs_arena {
    _Alignas(RECS_CACHE_LINE)
        recs_array commands; /* of bytes; a cache line apart, as each has its own thread */
    atomic_size_t queued;
    _Atomic int32_t id; /* 0 while not rented */
    uint32_t spawns;
    size_t done; /* the offset up to which the commands have run, or their values were dropped */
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
    size_t first_spawned; /* where its spawns start in the map */
} recs_turn;

/* The flush that is under way or stopped, else the last one. */
typedef struct recs_flush {
    recs_array turns; /* of recs_turn */
    size_t turns_begun;
    size_t turns_done;
    recs_array spawned; /* of recs_spawned */
    size_t ran;
    size_t skipped;
} recs_flush;

struct recs_command_pool {
    recs_world *world;
    recs_mutex lock;
    recs_array arenas; /* pointers, by ascending system; an idle one keeps the system it served */
    size_t rented;
    int32_t last_id;
    uint32_t live_mark;
    recs_flush flush;
    bool is_reacting; /* its flush has let go of the lock */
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

static inline size_t recs_command_bytes(size_t payload) {
    return sizeof(recs_command) + recs_padded(payload);
}

static inline recs_arena **recs_arenas(const recs_command_pool *pool) {
    return pool->arenas.items;
}

static inline recs_spawned *recs_flush_map(const recs_flush *flush) {
    return flush->spawned.items;
}

/* These need the pool's lock. */
recs_arena *recs_rented_arena(const recs_command_pool *pool, int32_t system);
void recs_end_rental(recs_command_pool *pool, recs_arena *arena);

/* Runs the commands that are not done. It stops for RECS_NO_MEMORY, and with RECS_OK after one that
 * has left reactions waiting. */
recs_status recs_replay(recs_world *world, recs_flush *flush, recs_arena *arena);

/* Drops the owning values of a command that will not run, and of all that are not done. */
void recs_command_drop_values(const recs_world *world, recs_command *command);
void recs_arena_drop_values(recs_arena *arena);

/* Runs the commands like `first`, among the `bytes` that start with it, for as long as they need no
 * further check. Returns how many. Their id is that of a table component with no entity fields. */
size_t recs_replay_alike(recs_world *world, const recs_command *first, size_t bytes);

/* The entity that a pending one became in this flush, or null. */
recs_entity recs_flush_lookup(const recs_flush *flush, recs_entity pending);

#endif
