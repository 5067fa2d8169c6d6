/* Renting and returning buffers. */
#include "commands/buffers.h"

#include "memory.h"

#include <string.h>

void *recs_regrow(recs_world *world, void *items, size_t item_size, size_t used, size_t needed,
                  size_t *capacity) {
    if (items && needed <= *capacity) return items;
    if (needed > SIZE_MAX / 2 / item_size) return NULL;
    size_t grown = *capacity ? *capacity : 16;
    while (grown < needed) grown *= 2;
    void *block = recs_allocate(world, grown * item_size, RECS_WORD_ALIGNMENT);
    if (!block) return NULL;
    if (items) {
        memcpy(block, items, used * item_size);
        recs_release(world, items, *capacity * item_size, RECS_WORD_ALIGNMENT);
    }
    *capacity = grown;
    return block;
}

static void release_list(recs_world *world, void *items, size_t bytes) {
    recs_release(world, items, bytes, RECS_WORD_ALIGNMENT);
}

recs_status recs_command_pool_create(recs_world *world, recs_command_pool **pool) {
    if (!world || !pool) return RECS_INVALID;
    recs_command_pool *made = recs_allocate(world, sizeof *made, _Alignof(recs_command_pool));
    if (!made) return RECS_NO_MEMORY;
    *made = (recs_command_pool){.world = world};
    if (!recs_mutex_init(&made->lock)) {
        recs_release(world, made, sizeof *made, _Alignof(recs_command_pool));
        return RECS_NO_MEMORY;
    }
    *pool = made;
    return RECS_OK;
}

recs_command_pool *recs_command_pool_new(recs_world *world) {
    recs_command_pool *pool;
    return recs_command_pool_create(world, &pool) == RECS_OK ? pool : NULL;
}

void recs_command_pool_free(recs_command_pool *pool) {
    if (!pool) return;
    recs_world *world = pool->world;
    for (size_t i = 0; i < pool->arena_count; i++) {
        recs_arena *arena = pool->arenas[i];
        release_list(world, arena->bytes, arena->capacity);
        recs_release(world, arena, sizeof *arena, _Alignof(recs_arena));
    }
    release_list(world, pool->arenas, pool->arena_capacity * sizeof *pool->arenas);
    release_list(world, pool->flush.turns, pool->flush.turn_capacity * sizeof(recs_turn));
    release_list(world, pool->flush.spawned, pool->flush.spawned_capacity * sizeof(recs_spawned));
    recs_mutex_destroy(&pool->lock);
    recs_release(world, pool, sizeof *pool, _Alignof(recs_command_pool));
}

/* Where the system's arena is, or would go. */
static size_t position_of(const recs_command_pool *pool, int32_t system) {
    size_t low = 0, high = pool->arena_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (pool->arenas[middle]->system < system) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static recs_arena *arena_of(const recs_command_pool *pool, int32_t system) {
    size_t at = position_of(pool, system);
    return at < pool->arena_count && pool->arenas[at]->system == system ? pool->arenas[at] : NULL;
}

recs_arena *recs_rented_arena(const recs_command_pool *pool, int32_t system) {
    recs_arena *arena = arena_of(pool, system);
    return arena && recs_arena_id(arena) != 0 ? arena : NULL;
}

/* Takes an idle arena out of the list, so that ever new system ids do not pile arenas up. */
static recs_arena *take_idle_arena(recs_command_pool *pool) {
    if (pool->rented == pool->arena_count) return NULL;
    for (size_t i = 0; i < pool->arena_count; i++) {
        recs_arena *arena = pool->arenas[i];
        if (recs_arena_id(arena) != 0 || arena->taken) continue;
        pool->arena_count--;
        memmove(&pool->arenas[i], &pool->arenas[i + 1], (pool->arena_count - i) * sizeof arena);
        return arena;
    }
    return NULL;
}

static recs_arena *new_arena(recs_command_pool *pool) {
    recs_arena **arenas = recs_regrow(pool->world, pool->arenas, sizeof *arenas, pool->arena_count,
                                      pool->arena_count + 1, &pool->arena_capacity);
    if (!arenas) return NULL;
    pool->arenas = arenas;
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
    memmove(&pool->arenas[at + 1], &pool->arenas[at], (pool->arena_count - at) * sizeof arena);
    pool->arenas[at] = arena;
    pool->arena_count++;
    return arena;
}

static recs_status rent(recs_command_pool *pool, int32_t system, recs_buffer *buffer) {
    if (recs_rented_arena(pool, system)) return RECS_ALREADY_RENTED;
    if (pool->last_id == RECS_MAX_BUFFER_ID) return RECS_LIMIT;
    recs_arena *arena = arena_for(pool, system);
    if (!arena) return RECS_NO_MEMORY;
    arena->used = 0;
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
    if (arena) recs_end_rental(pool, arena);
    recs_mutex_unlock(&pool->lock);
}

void recs_command_pool_clear(recs_command_pool *pool) {
    recs_mutex_lock(&pool->lock);
    for (size_t i = 0; i < pool->arena_count; i++) {
        recs_arena *arena = pool->arenas[i];
        if (recs_arena_id(arena) == 0) continue;
        arena->taken = true;
        recs_end_rental(pool, arena);
    }
    pool->flush.turns_done = pool->flush.turn_count;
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
    for (size_t i = 0; i < pool->arena_count; i++) {
        const recs_arena *arena = pool->arenas[i];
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
