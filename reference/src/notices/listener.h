/* What observers and trackers have in common. */
#ifndef RECS_LISTENER_H
#define RECS_LISTENER_H

#include "notices/journal.h"

/* A listener's place in one list. */
typedef struct recs_listener_links {
    struct recs_listener *next;
    struct recs_listener **from; /* what points to it */
} recs_listener_links;

typedef struct recs_listener {
    recs_world *world;
    recs_id id;
    recs_type *type; /* null for any relation */
    recs_listener_links of_type, of_world;
    size_t promised; /* what it has made room for in the present call */
    uint32_t live_mark;
    uint8_t kinds; /* a bit for each kind of notice that it hears */
    bool is_tracker;
    bool is_direct; /* can be told without the journal: see notices/audience.h */
} recs_listener;

enum {
    RECS_HEARS_GAINS = 1 << RECS_NOTICE_ADD | 1 << RECS_NOTICE_GAIN,
    RECS_HEARS_WRITES = 1 << RECS_NOTICE_GAIN | 1 << RECS_NOTICE_WRITE,
    RECS_HEARS_LOSSES = 1 << RECS_NOTICE_LOSS
};

static inline bool recs_listener_hears(const recs_listener *listener, recs_notice_kind kind) {
    return (listener->kinds >> kind & 1) != 0;
}

/* Both need the write latch. */
void recs_listener_link(recs_world *world, recs_listener *listener, recs_id id);
void recs_listener_unlink(recs_listener *listener);

void recs_listeners_free(recs_world *world);

#endif
