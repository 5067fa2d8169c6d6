/* The order in which buffers run, and the map from placeholder to entity. */
#include "commands/buffers.h"

#include "notices/observers.h"

static recs_turn *turns_of(const recs_flush *flush) {
    return flush->turns.items;
}

recs_entity recs_flush_lookup(const recs_flush *flush, recs_entity pending) {
    recs_placeholder wanted = recs_placeholder_of(pending);
    /* Backwards, since a command mostly names a spawn of its own buffer. */
    size_t turn = flush->turns_begun, end = flush->spawned.count;
    while (turn > 0 && turns_of(flush)[turn - 1].buffer.id != recs_placeholder_buffer(wanted)) {
        end = turns_of(flush)[--turn].first_spawned;
    }
    if (turn == 0) return RECS_NULL;

    /* Spawn n of a buffer is its entry n, or an earlier one if some were skipped. */
    size_t first = turns_of(flush)[turn - 1].first_spawned;
    size_t number = (uint32_t)wanted.bits;
    if (number < end - first) end = first + number;
    size_t probe = end - 1;
    while (first < end) {
        const recs_spawned *entry = &recs_flush_map(flush)[probe];
        if (entry->placeholder.bits == wanted.bits) return entry->entity;
        if (entry->placeholder.bits < wanted.bits) {
            first = probe + 1;
        } else {
            end = probe;
        }
        probe = first + (end - first) / 2;
    }
    return RECS_NULL;
}

recs_entity recs_resolve(recs_command_pool *pool, recs_entity entity) {
    if (!recs_is_pending(entity)) return entity;
    recs_mutex_lock(&pool->lock);
    recs_entity found = recs_flush_lookup(&pool->flush, entity);
    recs_mutex_unlock(&pool->lock);
    return found;
}

/* Gives a turn to each rented buffer that has none yet, or just to the named ones. */
static void plan_turns(recs_command_pool *pool, bool all) {
    recs_flush *flush = &pool->flush;
    for (size_t i = 0; i < pool->arenas.count; i++) {
        recs_arena *arena = recs_arenas(pool)[i];
        recs_buffer buffer = {arena, recs_arena_id(arena)};
        if (buffer.id != 0 && (all || arena->named) && !arena->planned) {
            arena->planned = true;
            turns_of(flush)[flush->turns.count++] = (recs_turn){.buffer = buffer};
        }
        arena->named = false;
        /* Nothing records during a flush of everything. */
        if (all && arena->taken && buffer.id == 0) recs_arena_drop_values(arena);
        if (all) arena->taken = false;
    }
}

static recs_status plan(recs_command_pool *pool, bool all, const recs_batch *batches,
                        size_t count) {
    recs_flush *flush = &pool->flush;
    size_t more = pool->rented > flush->turns.count ? pool->rented - flush->turns.count : 0;
    RECS_TRY(recs_array_reserve(pool->world, &flush->turns, more, sizeof(recs_turn)));
    *flush = (recs_flush){.turns = flush->turns, .spawned = flush->spawned};
    flush->turns.count = flush->spawned.count = 0;
    if (all) plan_turns(pool, true);
    for (const recs_batch *batch = batches; count > 0; batch++, count--) {
        for (size_t i = 0; i < batch->count; i++) {
            recs_arena *arena = recs_rented_arena(pool, batch->systems[i]);
            if (arena) arena->named = true;
        }
        plan_turns(pool, false);
    }
    return RECS_OK;
}

/* Reactions run between commands and with the pool unlocked, so that they can rent and record. */
static recs_status react(recs_command_pool *pool) {
    if (!pool->world->ends_writes) return RECS_OK;
    pool->is_reacting = true;
    recs_mutex_unlock(&pool->lock);
    recs_reactions_release(pool->world);
    recs_status status = recs_react(pool->world);
    recs_reactions_hold(pool->world);
    recs_mutex_lock(&pool->lock);
    pool->is_reacting = false;
    return status;
}

static recs_status take_turn(recs_command_pool *pool, const recs_turn *turn) {
    recs_flush *flush = &pool->flush;
    recs_arena *arena = turn->buffer.arena;
    for (;;) {
        RECS_TRY(react(pool));
        /* It may have been returned while the flush was stopped. */
        if (!recs_buffer_is_rented(turn->buffer)) return RECS_OK;
        if (arena->done == arena->commands.count) break;
        size_t to_come = turn->first_spawned + arena->spawns - flush->spawned.count;
        RECS_TRY(recs_array_reserve(pool->world, &flush->spawned, to_come, sizeof(recs_spawned)));
        RECS_TRY(recs_replay(pool->world, flush, arena));
    }
    recs_end_rental(pool, arena);
    return RECS_OK;
}

static recs_status run_turns(recs_command_pool *pool) {
    recs_flush *flush = &pool->flush;
    while (flush->turns_done < flush->turns.count) {
        recs_turn *turn = &turns_of(flush)[flush->turns_done];
        if (flush->turns_begun == flush->turns_done) {
            turn->first_spawned = flush->spawned.count;
            flush->turns_begun++;
        }
        RECS_TRY(take_turn(pool, turn));
        /* Unless a reaction has cleared the pool. */
        flush->turns_done += flush->turns_done < flush->turns.count;
    }
    return RECS_OK;
}

static recs_status flush_pool(recs_command_pool *pool, bool all, const recs_batch *batches,
                              size_t batch_count, recs_flushed *flushed) {
    if (pool->world->live_mark != RECS_LIVE_MARK) return RECS_INVALID;
    if (recs_is_iterating(pool->world)) return RECS_ITERATING;
    recs_mutex_lock(&pool->lock);
    const recs_flush *flush = &pool->flush;
    bool resuming = flush->turns_done < flush->turns.count;
    recs_status status = pool->is_reacting ? RECS_BUSY : RECS_OK;
    if (status == RECS_OK && !resuming) status = plan(pool, all, batches, batch_count);
    if (status == RECS_OK) {
        recs_reactions_hold(pool->world);
        status = run_turns(pool);
        recs_reactions_release(pool->world);
    }
    if (status == RECS_OK && flushed) {
        *flushed =
            (recs_flushed){flush->spawned.items, flush->spawned.count, flush->ran, flush->skipped};
    }
    recs_mutex_unlock(&pool->lock);
    return status;
}

recs_status recs_flush_all(recs_command_pool *pool, recs_flushed *flushed) {
    return flush_pool(pool, true, NULL, 0, flushed);
}

recs_status recs_flush_batches(recs_command_pool *pool, const recs_batch *batches,
                               size_t batch_count, recs_flushed *flushed) {
    if (batch_count > 0 && !batches) return RECS_INVALID;
    for (size_t i = 0; i < batch_count; i++) {
        if (batches[i].count > 0 && !batches[i].systems) return RECS_INVALID;
    }
    return flush_pool(pool, false, batches, batch_count, flushed);
}
