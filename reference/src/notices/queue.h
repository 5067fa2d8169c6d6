/* Records of one size, first in and first out. Their layout is in recs/detail/observer.h. */
#ifndef RECS_QUEUE_H
#define RECS_QUEUE_H

#include <recs/observer.h>

/* Null if it is empty. */
static inline void *recs_queue_oldest(const recs_queue *queue) {
    return queue->oldest != queue->end ? queue->oldest : NULL;
}

static inline bool recs_queue_has_room(const recs_queue *queue, size_t bytes) {
    return (uintptr_t)queue->limit - (uintptr_t)queue->end >= bytes;
}

recs_status recs_queue_reserve(recs_world *world, recs_queue *queue, size_t bytes);
void recs_queue_release(recs_world *world, recs_queue *queue);

/* There must be room. */
static inline void *recs_queue_push(recs_queue *queue, size_t bytes) {
    queue->end += bytes;
    return queue->end - bytes;
}

static inline void recs_queue_rewind_if_empty(recs_queue *queue) {
    if (queue->oldest == queue->end) queue->oldest = queue->end = queue->start;
}

static inline void recs_queue_pop(recs_queue *queue, size_t bytes) {
    queue->oldest += bytes;
    recs_queue_rewind_if_empty(queue);
}

#endif
