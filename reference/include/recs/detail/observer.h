/* The inline path of recs_observer_next. */
#ifndef RECS_DETAIL_OBSERVER_H
#define RECS_DETAIL_OBSERVER_H

#include <recs/detail/layout.h>
#include <string.h>

/* Records of one size, first in and first out. All zeros is empty. */
typedef struct recs_queue {
    unsigned char *start;
    unsigned char *oldest;
    unsigned char *end;
    unsigned char *limit;
} recs_queue;

/* Unlike a flag, this is not likely to be found in memory that was freed. */
#define RECS_DETAIL_PLAIN_LOG 0x706C6F67U

/* The start of an observer. An entry is an entity, and then a value in whole words. That is all of
 * it in a plain log: one with no wildcard, no reaction and no values that own something. */
typedef struct recs_log {
    recs_queue entries;
    const recs_core *core;
    recs_id id;
    size_t entry_bytes;
    unsigned char *lent; /* the value of the last event to be handed out, aligned and unmoving */
    uint32_t plain_mark;
} recs_log;

RECS_API bool recs_detail_observer_next(recs_observer *observer, recs_event *event);

RECS_INLINE bool recs_observer_next(recs_observer *observer, recs_event *event) {
    recs_log *own = (recs_log *)(void *)observer;
    const unsigned char *entry = NULL;
    if (RECS_LIKELY(own->plain_mark == RECS_DETAIL_PLAIN_LOG && own->core->change_slots != 0 &&
                    (entry = own->entries.oldest) != own->entries.end)) {
        const size_t bytes = own->entry_bytes;
        unsigned char *lent = own->lent;
        own->entries.oldest += bytes;
        memcpy(&event->entity, entry, sizeof event->entity);
        event->id = own->id;
        event->value = lent;
        for (size_t at = sizeof(recs_entity); at != bytes; at += sizeof(uint64_t))
            memcpy(lent + (at - sizeof(recs_entity)), entry + at, sizeof(uint64_t));
        return true;
    }
    return recs_detail_observer_next(observer, event);
}

#endif
