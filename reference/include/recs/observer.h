/* Observers learn of each gain, write and loss of an id, by whatever call. One keeps a log:
 *
 *     for (recs_event event; recs_observer_next(deaths, &event);) mourn(event.entity, event.value);
 *
 * or else has a reaction. A write through a pointer gives no event: use a tracker for those. */
#ifndef RECS_OBSERVER_H
#define RECS_OBSERVER_H

#include <recs/handles.h>
#include <recs/status.h>

typedef enum recs_event_kind {
    RECS_ON_ADD,
    RECS_ON_SET, /* a value that comes with its id is a write, and the zeros of an add are not */
    RECS_ON_REMOVE
} recs_event_kind;

typedef struct recs_event {
    recs_entity entity; /* which may be dead by now */
    recs_id id;         /* for a wildcard, the pair that matched */
    /* A copy of what was written or lost, which lasts until the observer's next event. What it owns
     * is not dropped before then. Null for an add, a tag, and RECS_ANY_RELATION. */
    const void *value;
} recs_event;

/* Runs when the call that gave the event has made its changes, or when that command of a flush has.
 * In an iteration or a frozen world it waits for the end of that. It may make any call, but cannot
 * flush the pool whose flush it is in, nor free the world.
 *
 * If it answers RECS_NO_MEMORY, the event is kept and no more reactions run: see recs_react. */
typedef recs_status recs_reaction(void *context, recs_world *world, const recs_event *event);

typedef struct recs_observer_desc {
    recs_event_kind kind;
    recs_id id;           /* may be a wildcard */
    recs_reaction *react; /* if null, events wait for recs_observer_next */
    void *context;
} recs_observer_desc;

typedef struct recs_observer recs_observer;

/* RECS_ITERATING in an iteration or a frozen world, as is all else that makes a listener. */
RECS_API recs_status recs_observer_create(recs_world *world, const recs_observer_desc *desc,
                                          recs_observer **observer);

/* An observer with a log, or null for any failure. */
RECS_API recs_observer *recs_observe(recs_world *world, recs_event_kind kind, recs_id id);

/* Takes the oldest event off the log. False if there is none. */
RECS_INLINE bool recs_observer_next(recs_observer *observer, recs_event *event);

/* Optional: the world frees those that are left. Freeing the world gives no events. */
RECS_API void recs_observer_free(recs_observer *observer);

/* Runs the reactions that are waiting for memory. RECS_NO_MEMORY if one still is. The next
 * reaction, and the next command of a flush, do the same first. */
RECS_API recs_status recs_react(recs_world *world);

#include <recs/detail/observer.h>

#endif
