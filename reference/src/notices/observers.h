/* An observer, as the library sees it. */
#ifndef RECS_OBSERVERS_H
#define RECS_OBSERVERS_H

#include "notices/listener.h"
#include "notices/queue.h"

struct recs_observer {
    recs_log log; /* first, for the inline path */
    recs_listener listener;
    recs_observer_desc desc;
    size_t value_size;
    uint64_t lent_serial;    /* 0 once that is no longer in use */
    uint64_t number;         /* reactions to one event run in the order of their making */
    recs_observer *later[2]; /* below it in the heap of those that wait to react */
};

static inline recs_observer *recs_observer_with(recs_listener *listener) {
    return (recs_observer *)(void *)((unsigned char *)listener - offsetof(recs_observer, listener));
}

/* Starts an entry, for which there must be room. Returns where its value goes. */
RECS_INLINE unsigned char *recs_observer_push(recs_observer *observer, recs_entity entity) {
    recs_entity *entry = recs_queue_push(&observer->log.entries, observer->log.entry_bytes);
    *entry = entity;
    return (unsigned char *)(entry + 1);
}

/* Makes room for the event, if the notice is one; and logs it. The id is known to match. */
recs_status recs_observer_promise(recs_observer *observer, const recs_notice *notice);
void recs_observer_tell(recs_observer *observer, const recs_notice *notice, const void *value);

/* Whether an event up to this serial still has a value of this type. */
bool recs_logs_reach_back_to(const recs_type *type, uint64_t serial);

/* Between these, reactions wait. They need no latch. */
void recs_reactions_hold(recs_world *world);
void recs_reactions_release(recs_world *world);

#endif
