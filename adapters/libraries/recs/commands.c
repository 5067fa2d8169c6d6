/* Command buffers. The ABI names a buffer by its system, so the adapter keeps each one's last. */
#include "parts.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct rental {
    int32_t system;
    recs_buffer buffer;
    struct rental *next;
} rental;

struct rentals {
    recs_command_pool *pool;
    pthread_mutex_t lock; /* for the list; each buffer in it belongs to its system's thread */
    rental *first;
};

struct rentals *rentals_new(recs_command_pool *pool) {
    struct rentals *rentals = allocate(1, sizeof *rentals);
    rentals->pool = pool;
    if (pthread_mutex_init(&rentals->lock, NULL) != 0) abort();
    return rentals;
}

void rentals_free(struct rentals *rentals) {
    for (rental *entry = rentals->first, *next; entry; entry = next) {
        next = entry->next;
        free(entry);
    }
    pthread_mutex_destroy(&rentals->lock);
    recs_command_pool_free(rentals->pool);
    free(rentals);
}

static recs_command_pool *pool_of(const ecsuite_world *view) {
    return view->state->rentals->pool;
}

static recs_buffer *last_buffer(const ecsuite_world *view, int32_t system) {
    struct rentals *rentals = view->state->rentals;
    pthread_mutex_lock(&rentals->lock);
    rental *entry = rentals->first;
    while (entry && entry->system != system) entry = entry->next;
    if (!entry) {
        entry = allocate(1, sizeof *entry);
        *entry = (rental){.system = system, .next = rentals->first};
        rentals->first = entry;
    }
    pthread_mutex_unlock(&rentals->lock);
    return &entry->buffer;
}

static ecsuite_status rent(ecsuite_world *view, int32_t system) {
    return from_status(recs_rent(pool_of(view), system, last_buffer(view, system)));
}

static recs_entity pending(ecsuite_placeholder placeholder) {
    return recs_pending((recs_placeholder){placeholder});
}

/* `link` gives the marked value of a Link somewhere to live. */
static void mark_pending(recs_value *value, uint32_t marks, recs_entity *link) {
    if (marks & ECSUITE_PENDING_TARGET)
        value->id =
            recs_pair(recs_pair_relation(value->id), pending(recs_pair_target(value->id).bits));
    if (marks & ECSUITE_PENDING_LINK) {
        memcpy(link, value->data, sizeof *link);
        *link = pending(link->bits);
        value->data = link;
    }
}

static recs_status defer(recs_buffer buffer, const ecsuite_command *command,
                         const recs_value *values, ecsuite_placeholder *placeholder) {
    recs_entity entity =
        command->entity_is_pending ? pending(command->entity) : to_entity(command->entity);
    switch (command->kind) {
    case ECSUITE_DO_DESTROY: return recs_defer_destroy(buffer, entity);
    case ECSUITE_DO_CLEAR: return recs_defer_clear(buffer, entity);
    case ECSUITE_DO_ADD: return recs_defer_add(buffer, entity, values->id);
    case ECSUITE_DO_REMOVE: return recs_defer_remove(buffer, entity, values->id);
    case ECSUITE_DO_SET:
        return recs_defer_set(buffer, entity, values->id, values->data, values->size);
    default: break;
    }
    recs_status status = recs_defer_spawn_with(buffer, values, command->value_count, &entity);
    *placeholder = recs_placeholder_of(entity).bits;
    return status;
}

static ecsuite_status record(ecsuite_world *view, int32_t system, const ecsuite_command *command,
                             ecsuite_placeholder *placeholder) {
    recs_value *values = to_values(view, command->values, command->value_count, true);
    recs_entity link;
    for (size_t i = 0; i < command->value_count; i++)
        mark_pending(&values[i], command->pending[i], &link);
    ecsuite_status status = GIVING(view, command->values, command->value_count, 1,
                                   defer(*last_buffer(view, system), command, values, placeholder));
    free(values);
    return status;
}

static ecsuite_status report(recs_status status, const recs_flushed *flushed,
                             const ecsuite_spawn_sink *sink, uint64_t *skipped) {
    if (status != RECS_OK) return from_status(status);
    for (size_t i = 0; i < flushed->spawned_count; i++)
        sink->spawned(sink->context, flushed->spawned[i].placeholder.bits,
                      flushed->spawned[i].entity.bits);
    *skipped = flushed->skipped;
    return ECSUITE_OK;
}

static ecsuite_status flush_all(ecsuite_world *view, const ecsuite_spawn_sink *sink,
                                uint64_t *skipped) {
    recs_flushed flushed;
    return report(recs_flush_all(pool_of(view), &flushed), &flushed, sink, skipped);
}

static ecsuite_status flush_batches(ecsuite_world *view, const ecsuite_system_batch *batches,
                                    size_t count, const ecsuite_spawn_sink *sink,
                                    uint64_t *skipped) {
    recs_batch *given = allocate(count, sizeof *given);
    for (size_t i = 0; i < count; i++)
        given[i] = (recs_batch){batches[i].systems, batches[i].count};
    recs_flushed flushed;
    recs_status status = recs_flush_batches(pool_of(view), given, count, &flushed);
    free(given);
    return report(status, &flushed, sink, skipped);
}

static ecsuite_status give_back(ecsuite_world *view, int32_t system) {
    recs_return(pool_of(view), system);
    return ECSUITE_OK;
}

static ecsuite_status clear(ecsuite_world *view) {
    recs_command_pool_clear(pool_of(view));
    return ECSUITE_OK;
}

static ecsuite_status rented(ecsuite_world *view, uint64_t *buffers) {
    *buffers = recs_rented_count(pool_of(view));
    return ECSUITE_OK;
}

static ecsuite_status queued(ecsuite_world *view, uint64_t *commands) {
    *commands = recs_queued_count(pool_of(view));
    return ECSUITE_OK;
}

static ecsuite_status buffer_id(ecsuite_world *view, int32_t system, int64_t *id) {
    *id = recs_buffer_id(pool_of(view), system);
    return ECSUITE_OK;
}

const ecsuite_commands commands_table = {sizeof commands_table,
                                         rent,
                                         record,
                                         flush_all,
                                         flush_batches,
                                         give_back,
                                         clear,
                                         rented,
                                         queued,
                                         buffer_id};
