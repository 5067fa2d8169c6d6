/* Observers. Each keeps a log, which the adapter fills from the library's own notifications. */
#ifndef ECSUITE_EVENTS_H
#define ECSUITE_EVENTS_H

#include <ecsuite/catalogue.h>
#include <ecsuite/commands.h>
#include <stdlib.h>
#include <string.h>

#define ECSUITE_EVENTS "events/1"

/* Kinds of event. SET is observed only under the feature `set-events`. */
enum { ECSUITE_ON_ADD, ECSUITE_ON_SET, ECSUITE_ON_REMOVE };

typedef struct ecsuite_observer ecsuite_observer;

/* Takes events, oldest first. `id` is the one that was gained, written or lost, never a wildcard.
 * `data` is the value as the library showed it then. It is read for a set or remove event, if the
 * observed type has data. */
typedef struct ecsuite_event_sink {
    void *context;
    void (*event)(void *context, ecsuite_entity entity, const ecsuite_id *id, const void *data);
} ecsuite_event_sink;

typedef struct ecsuite_events {
    uint32_t size;

    /* Feature `observers`. A library that cannot observe such an id answers UNSUPPORTED.
     *
     * `reaction` is null but under `reactions`. The adapter copies it, and makes that change for
     * each event in the way that the library prescribes for an observer. Its entity is 0 for that
     * of the event, and nothing in it is pending. */
    ecsuite_status (*observe)(ecsuite_world *world, uint32_t kind, const ecsuite_id *id,
                              const ecsuite_command *reaction, ecsuite_observer **observer);
    /* Hands out the log, and empties it. */
    ecsuite_status (*drain)(ecsuite_world *world, ecsuite_observer *observer,
                            const ecsuite_event_sink *sink);
    /* The suite drops a world's observers before the world. */
    void (*unobserve)(ecsuite_world *world, ecsuite_observer *observer);
} ecsuite_events;

/* Copies a reaction and its values into one block, for `free`. */
static inline ecsuite_command *ecsuite_save_command(const ecsuite_command *given) {
#define ECSUITE_SIZE_OF_TYPE(constant, name, size, alignment, traits) size,
    static const size_t sizes[] = {ECSUITE_NAMED_TYPES(ECSUITE_SIZE_OF_TYPE)};
#undef ECSUITE_SIZE_OF_TYPE
    size_t count = given->value_count;
    size_t head = (sizeof *given + count * sizeof(ecsuite_value)) / ECSUITE_LARGEST_SIZE + 1;
    unsigned char *block = (unsigned char *)aligned_alloc(ECSUITE_LARGEST_ALIGNMENT,
                                                          (head + count) * ECSUITE_LARGEST_SIZE);
    if (!block) abort();
    ecsuite_command *saved = (ecsuite_command *)(void *)block;
    ecsuite_value *values = (ecsuite_value *)(void *)(saved + 1);
    *saved = *given;
    saved->values = values;
    saved->pending = NULL;
    for (size_t i = 0; i < count; i++) {
        values[i] = given->values[i];
        uint32_t type = values[i].id.type;
        size_t size = type < ECSUITE_NAMED_TYPE_COUNT ? sizes[type] : sizeof(int32_t);
        if (values[i].data)
            values[i].data =
                memcpy(block + (head + i) * ECSUITE_LARGEST_SIZE, values[i].data, size);
    }
    return saved;
}

#endif
