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
    bool is_filed;  /* hears of one id, among many of its type */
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

/* All pairs of a relation share a type, as do all plain entities. In such a type's list, those of
 * wildcards come first. The others lie together by key, and `listeners_by_key` has each key's
 * first.
 */
static inline recs_listener *recs_listeners_with_key(const recs_type *type, recs_id id) {
    return recs_map_pointer(&type->listeners_by_key, recs_key_of(id));
}

static inline recs_listener *recs_listener_first(recs_listener *list, recs_id id) {
    return list && list->is_filed ? recs_listeners_with_key(list->type, id) : list;
}

static inline recs_listener *recs_listener_next(const recs_listener *listener, recs_id id) {
    recs_listener *next = listener->of_type.next;
    if (!listener->is_filed) return recs_listener_first(next, id);
    return next && recs_key_of(next->id) == recs_key_of(id) ? next : NULL;
}

/* Loops over those of a list that may hear of an exact id. */
/* NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of a variable */
#define RECS_EACH_LISTENER(listener, list, id)                                                     \
    for (recs_listener *listener = recs_listener_first(list, id); listener;                        \
         listener = recs_listener_next(listener, id))
/* NOLINTEND(bugprone-macro-parentheses) */

/* These need the write latch. The first makes sure that the second cannot fail. */
recs_status recs_listener_reserve(recs_world *world, recs_id id);
void recs_listener_link(recs_world *world, recs_listener *listener, recs_id id);
void recs_listener_unlink(recs_listener *listener);

void recs_listeners_free(recs_world *world);

#endif
