/* What observers and trackers have in common. Each starts with one. */
#ifndef RECS_LISTENER_H
#define RECS_LISTENER_H

#include "notices/journal.h"

typedef struct recs_listener {
    recs_world *world;
    recs_id id;
    recs_type *type; /* null for any relation */
    struct recs_listener *next_of_type;
    struct recs_listener *next; /* in the world */
    size_t promised;            /* what it has made room for in the present call */
    uint32_t live_mark;
    bool is_tracker;
} recs_listener;

/* Both need the write latch. */
void recs_listener_link(recs_world *world, recs_listener *listener, recs_id id);
void recs_listener_unlink(recs_listener *listener);

void recs_listeners_free(recs_world *world);

static inline bool recs_has_observers(const recs_type *type) {
    for (const recs_listener *listener = type->listeners; listener;
         listener = listener->next_of_type) {
        if (!listener->is_tracker) return true;
    }
    return false;
}

#endif
