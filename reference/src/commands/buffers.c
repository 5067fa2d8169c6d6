/* Renting and returning buffers. */
#include "commands/buffers.h"

#include "state.h"

#include <string.h>

recs_status recs_command_pool_create(recs_world *world, recs_command_pool **pool) {
    if (!pool) return RECS_INVALID;
    *pool = NULL;
    if (!world) return RECS_INVALID;
    recs_command_pool *made = recs_allocate(world, sizeof *made, _Alignof(recs_command_pool));
    if (!made) return RECS_NO_MEMORY;
    *made = (recs_command_pool){.world = world, .live_mark = RECS_LIVE_MARK};
    if (!recs_mutex_init(&made->lock)) {
        recs_release(world, made, sizeof *made, _Alignof(recs_command_pool));
        return RECS_NO_MEMORY;
    }
    atomic_fetch_add(&world->command_pool_count, 1);
    *pool = made;
    return RECS_OK;
}

recs_command_pool *recs_command_pool_new(recs_world *world) {
    recs_command_pool *pool;
    recs_command_pool_create(world, &pool);
    return pool;
}

void recs_command_pool_free(recs_command_pool *pool) {
    if (!pool) return;
    if (pool->live_mark != RECS_LIVE_MARK)
        recs_stop("recs_command_pool_free of a pool that was already freed");
    pool->live_mark = 0;
    recs_world *world = pool->world;
    for (size_t i = 0; i < pool->arenas.count; i++) {
        recs_arena *arena = recs_arenas(pool)[i];
        recs_arena_drop_values(arena);
        recs_array_release(world, &arena->commands);
        recs_release(world, arena, sizeof *arena, _Alignof(recs_arena));
    }
    recs_array_release(world, &pool->arenas);
    recs_array_release(world, &pool->flush.turns);
    recs_array_release(world, &pool->flush.spawned);
    recs_mutex_destroy(&pool->lock);
    recs_release(world, pool, sizeof *pool, _Alignof(recs_command_pool));
    if (atomic_fetch_sub(&world->command_pool_count, 1) == 1) recs_world_release_if_unused(world);
}

/* Where the system's arena is, or would go. */
static size_t position_of(const recs_command_pool *pool, int32_t system) {
    size_t low = 0, high = pool->arenas.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (recs_arenas(pool)[middle]->system < system) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static recs_arena *arena_of(const recs_command_pool *pool, int32_t system) {
    size_t at = position_of(pool, system);
    return at < pool->arenas.count && recs_arenas(pool)[at]->system == system
               ? recs_arenas(pool)[at]
               : NULL;
}

recs_arena *recs_rented_arena(const recs_command_pool *pool, int32_t system) {
    recs_arena *arena = arena_of(pool, system);
    return arena && recs_arena_id(arena) != 0 ? arena : NULL;
}

/* Takes an idle arena out of the list, so that ever new system ids do not pile arenas up. */
static recs_arena *take_idle_arena(recs_command_pool *pool) {
    if (pool->rented == pool->arenas.count) return NULL;
    for (size_t i = 0; i < pool->arenas.count; i++) {
        recs_arena *arena = recs_arenas(pool)[i];
        if (recs_arena_id(arena) != 0 || arena->taken) continue;
        pool->arenas.count--;
        memmove(&recs_arenas(pool)[i], &recs_arenas(pool)[i + 1],
                (pool->arenas.count - i) * sizeof arena);
        return arena;
    }
    return NULL;
}

static recs_arena *new_arena(recs_command_pool *pool) {
    if (recs_array_reserve(pool->world, &pool->arenas, 1, sizeof(recs_arena *)) != RECS_OK)
        return NULL;
    recs_arena *arena = recs_allocate(pool->world, sizeof *arena, _Alignof(recs_arena));
    if (arena) *arena = (recs_arena){.world = pool->world};
    return arena;
}

/* A system gets the arena that it had before if it can, since that one is the right size. */
static recs_arena *arena_for(recs_command_pool *pool, int32_t system) {
    recs_arena *arena = arena_of(pool, system);
    if (arena) return arena;
    arena = take_idle_arena(pool);
    if (!arena) arena = new_arena(pool);
    if (!arena) return NULL;
    arena->system = system;
    size_t at = position_of(pool, system);
    memmove(&recs_arenas(pool)[at + 1], &recs_arenas(pool)[at],
            (pool->arenas.count - at) * sizeof arena);
    recs_arenas(pool)[at] = arena;
    pool->arenas.count++;
    return arena;
}

static recs_status rent(recs_command_pool *pool, int32_t system, recs_buffer *buffer) {
    if (recs_rented_arena(pool, system)) return RECS_ALREADY_RENTED;
    if (pool->last_id == RECS_MAX_BUFFER_ID) return RECS_LIMIT;
    recs_arena *arena = arena_for(pool, system);
    if (!arena) return RECS_NO_MEMORY;
    recs_arena_drop_values(arena);
    arena->commands.count = arena->done = 0;
    arena->spawns = 0;
    arena->planned = arena->taken = false;
    atomic_store_explicit(&arena->queued, 0, memory_order_relaxed);
    atomic_store_explicit(&arena->id, ++pool->last_id, memory_order_relaxed);
    pool->rented++;
    *buffer = (recs_buffer){arena, pool->last_id};
    return RECS_OK;
}

recs_status recs_rent(recs_command_pool *pool, int32_t system, recs_buffer *buffer) {
    if (!buffer) return RECS_INVALID;
    recs_mutex_lock(&pool->lock);
    recs_status status = rent(pool, system, buffer);
    recs_mutex_unlock(&pool->lock);
    return status;
}

/* The commands are left for the next rent to discard: their recorder may still be writing. */
void recs_end_rental(recs_command_pool *pool, recs_arena *arena) {
    atomic_store_explicit(&arena->id, 0, memory_order_relaxed);
    pool->rented--;
}

void recs_return(recs_command_pool *pool, int32_t system) {
    recs_mutex_lock(&pool->lock);
    recs_arena *arena = recs_rented_arena(pool, system);
    if (arena) {
        recs_arena_drop_values(arena);
        recs_end_rental(pool, arena);
    }
    recs_mutex_unlock(&pool->lock);
}

void recs_command_pool_clear(recs_command_pool *pool) {
    recs_mutex_lock(&pool->lock);
    for (size_t i = 0; i < pool->arenas.count; i++) {
        recs_arena *arena = recs_arenas(pool)[i];
        if (recs_arena_id(arena) == 0) continue;
        arena->taken = true;
        if (!pool->world->frozen && !pool->world->shared) recs_arena_drop_values(arena);
        recs_end_rental(pool, arena);
    }
    pool->flush.turns_done = pool->flush.turns.count;
    recs_mutex_unlock(&pool->lock);
}

size_t recs_rented_count(recs_command_pool *pool) {
    recs_mutex_lock(&pool->lock);
    size_t rented = pool->rented;
    recs_mutex_unlock(&pool->lock);
    return rented;
}

size_t recs_queued_count(recs_command_pool *pool) {
    size_t queued = 0;
    recs_mutex_lock(&pool->lock);
    for (size_t i = 0; i < pool->arenas.count; i++) {
        const recs_arena *arena = recs_arenas(pool)[i];
        if (recs_arena_id(arena) == 0) continue;
        queued += atomic_load_explicit(&arena->queued, memory_order_relaxed);
    }
    recs_mutex_unlock(&pool->lock);
    return queued;
}

int32_t recs_buffer_id(recs_command_pool *pool, int32_t system) {
    recs_mutex_lock(&pool->lock);
    const recs_arena *arena = recs_rented_arena(pool, system);
    int32_t id = arena ? recs_arena_id(arena) : -1;
    recs_mutex_unlock(&pool->lock);
    return id;
}
