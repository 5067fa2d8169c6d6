/* Records of one size, first in and first out. All zeros is empty. */
#ifndef RECS_QUEUE_H
#define RECS_QUEUE_H

#include "base/array.h"

#include <string.h>

typedef struct recs_queue {
    recs_array bytes;
    size_t head; /* the offset of the oldest */
} recs_queue;

/* Null if it is empty. */
static inline void *recs_queue_oldest(const recs_queue *queue) {
    return queue->head != queue->bytes.count ? (unsigned char *)queue->bytes.items + queue->head
                                             : NULL;
}

static inline recs_status recs_queue_reserve(recs_world *world, recs_queue *queue, size_t bytes) {
    recs_array *array = &queue->bytes;
    if (queue->head > array->count / 2) {
        array->count -= queue->head;
        memmove(array->items, (unsigned char *)array->items + queue->head, array->count);
        queue->head = 0;
    }
    return recs_array_reserve(world, array, bytes, 1);
}

/* There must be room. */
static inline void *recs_queue_push(recs_queue *queue, size_t bytes) {
    queue->bytes.count += bytes;
    return (unsigned char *)queue->bytes.items + queue->bytes.count - bytes;
}

static inline void recs_queue_pop(recs_queue *queue, size_t bytes) {
    queue->head += bytes;
    if (queue->head == queue->bytes.count) queue->head = queue->bytes.count = 0;
}

#endif
