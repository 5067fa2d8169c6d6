/* What follows when the store's entity gains, writes or loses an id: events, ticks, the order of
 * children, and the dropping of values. */
#ifndef FAULTY_NOTICES_H
#define FAULTY_NOTICES_H

#include "conformance/faulty/view.h"

typedef enum loss_cause {
    LOSS_BY_CALL,
    LOSS_BY_REPLACEMENT,
    LOSS_BY_CLEAN_UP,         /* a part of the id has died */
    LOSS_BY_FURTHER_CLEAN_UP, /* the same, for the holder's second id and on */
    LOSS_BY_DEATH,
    LOSS_BY_BULK_DEATH,
    LOSS_BY_CASCADE
} loss_cause;

static inline bool is_clean_up(loss_cause cause) {
    return cause == LOSS_BY_CLEAN_UP || cause == LOSS_BY_FURTHER_CLEAN_UP;
}

static inline bool is_death(loss_cause cause) {
    return cause == LOSS_BY_DEATH || cause == LOSS_BY_BULK_DEATH || cause == LOSS_BY_CASCADE;
}

#define ANY_PARENT key_make(ECSUITE_TYPE_CHILD_OF + 1, KEY_ANY)

/* notices.c: the entity holds the key during each of these. */

void notice_gain(store *self, uint32_t index, key k);
void notice_write(const view *v, uint32_t index, key k, const void *value);

/* Ends by dropping the value. */
void notice_loss(store *self, uint32_t index, key k, loss_cause cause);

/* observers.c */

void observers_flag(const store *self, table *flagged);

/* `value` is null for an add event. */
void observers_tell(store *self, uint32_t kind, uint32_t index, key k, const void *value);

/* ticks.c */

/* A gain is also a write. */
void ticks_stamp_gain(store *self, uint32_t index, key k);
void ticks_stamp_write(store *self, uint32_t index, key k);

/* Lists the holders that gained the key, or else had it written, after that tick. */
void ticks_collect(store *self, key k, bool gains, uint32_t since, slot_list *into);

/* trackers.c */

void trackers_log_loss(store *self, uint32_t index, key k);

/* siblings.c */

void siblings_join(store *self, uint32_t child, uint32_t parent);
void siblings_leave(store *self, uint32_t child, uint32_t parent, loss_cause cause);

/* A place past the end is the last. Does nothing for an entity without a parent. */
void siblings_place(store *self, uint32_t child, uint64_t place);
void siblings_forget(store *self, uint32_t dead_parent);

/* ancestors.c */

/* 0 if it has none. */
uint32_t parent_of(const view *v, uint32_t index);
bool an_ancestor_holds(const view *v, uint32_t index, key pattern);
bool is_in_cycle(const view *v, uint32_t index);

#endif
