/* Command buffers: changes that are recorded now, on any thread, and made at a flush.
 *
 *     recs_buffer buffer;
 *     recs_rent(pool, MOVEMENT_SYSTEM, &buffer);
 *     recs_defer_spawn(buffer, &bullet);
 *     recs_defer_add(buffer, bullet, recs_pair(fired_by, ship));
 *     recs_flush_all(pool, NULL);
 *
 * Calls on a pool are thread-safe. A buffer is for one thread at a time, takes no lock and does not
 * look at the world. A flush changes the world, and nothing may record into a buffer that it runs.
 */
#ifndef RECS_COMMANDS_H
#define RECS_COMMANDS_H

#include <recs/handles.h>
#include <recs/placeholder.h>
#include <recs/status.h>

/* Ids never restart, so a pool answers RECS_LIMIT to the rent after this one. */
#define RECS_MAX_BUFFER_ID INT32_MAX

typedef struct recs_command_pool recs_command_pool;

/* One rental. Once it is returned, cleared or flushed, recording is RECS_NOT_RENTED. */
typedef struct recs_buffer {
    struct recs_arena *arena; /* private */
    int32_t id;
} recs_buffer;

/* The pool takes its memory from the world's allocator, and must be freed, before or after the
 * world. Once the world is gone, a flush is RECS_INVALID. */
RECS_API recs_status recs_command_pool_create(recs_world *world, recs_command_pool **pool);

/* The same, with null for any failure. */
RECS_API recs_command_pool *recs_command_pool_new(recs_world *world);
RECS_API void recs_command_pool_free(recs_command_pool *pool);

/* RECS_ALREADY_RENTED if the system has a buffer. A refused rent uses up no buffer id. */
RECS_API recs_status recs_rent(recs_command_pool *pool, int32_t system, recs_buffer *buffer);

/* Discards the system's commands, if it has a buffer. That system must have stopped recording. */
RECS_API void recs_return(recs_command_pool *pool, int32_t system);

/* Discards and returns every buffer, even one that is recording, and gives up a stopped flush.
 * If a type has `drop`, though, a system may be recording only in a frozen or shared world, and the
 * values are then dropped by the next flush of everything. */
RECS_API void recs_command_pool_clear(recs_command_pool *pool);

RECS_API size_t recs_rented_count(recs_command_pool *pool);
RECS_API size_t recs_queued_count(recs_command_pool *pool);

/* -1 if the system has no buffer. */
RECS_API int32_t recs_buffer_id(recs_command_pool *pool, int32_t system);

/* These record the direct call of the same name, and copy its values. A pending entity may be the
 * subject, a pair's target, or the value of one of a component's `entity_fields`. What the direct
 * call would refuse is refused here if the arguments alone show it, and else skipped at the flush.
 */
RECS_API recs_status recs_defer_spawn(recs_buffer buffer, recs_entity *pending);
RECS_API recs_status recs_defer_spawn_with(recs_buffer buffer, const recs_value *values,
                                           size_t value_count, recs_entity *pending);
RECS_API recs_status recs_defer_destroy(recs_buffer buffer, recs_entity entity);
RECS_API recs_status recs_defer_clear(recs_buffer buffer, recs_entity entity);
RECS_INLINE recs_status recs_defer_add(recs_buffer buffer, recs_entity entity, recs_id id);
RECS_INLINE recs_status recs_defer_remove(recs_buffer buffer, recs_entity entity, recs_id id);
RECS_INLINE recs_status recs_defer_set(recs_buffer buffer, recs_entity entity, recs_id id,
                                       const void *value, size_t size);

typedef struct recs_spawned {
    recs_placeholder placeholder;
    recs_entity entity;
} recs_spawned;

/* What a flush did. `spawned` is in the order of running, and lasts until the pool's next flush. */
typedef struct recs_flushed {
    const recs_spawned *spawned;
    size_t spawned_count;
    size_t ran;
    size_t skipped; /* for a dead subject, an unresolved placeholder or any other refusal */
} recs_flushed;

typedef struct recs_batch {
    const int32_t *systems;
    size_t count;
} recs_batch;

/* Runs every buffer, by ascending system, and returns them. `flushed` may be null.
 *
 * On RECS_NO_MEMORY the flush stops and keeps the commands that have not run. The next call of
 * either form resumes it, with its own buffers, order and placeholders, and starts no other. */
RECS_API recs_status recs_flush_all(recs_command_pool *pool, recs_flushed *flushed);

/* Runs batch by batch, by ascending system inside each. A system runs at its first mention, one
 * with no buffer is passed over, and buffers that are not named stay rented. */
RECS_API recs_status recs_flush_batches(recs_command_pool *pool, const recs_batch *batches,
                                        size_t batch_count, recs_flushed *flushed);

/* What a pending entity became in the pool's last flush, or null. Others come back as they are. */
RECS_API recs_entity recs_resolve(recs_command_pool *pool, recs_entity entity);

#include <recs/detail/defer.h>

#endif
