#include "notices/queue.h"

#include "memory.h"

static size_t distance(const unsigned char *from, const unsigned char *to) {
    return (uintptr_t)to - (uintptr_t)from;
}

recs_status recs_queue_reserve(recs_world *world, recs_queue *queue, size_t bytes) {
    if (recs_queue_has_room(queue, bytes)) return RECS_OK;
    size_t used = distance(queue->oldest, queue->end), room = distance(queue->start, queue->limit);
    if (bytes > SIZE_MAX - used) return RECS_NO_MEMORY;
    /* Moving down is paid for by the records that have been taken. */
    if (used + bytes <= room && used <= distance(queue->start, queue->oldest)) {
        queue->oldest = memmove(queue->start, queue->oldest, used);
        queue->end = queue->start + used;
        return RECS_OK;
    }
    room = 2 * room < used + bytes ? used + bytes : 2 * room;
    unsigned char *start = recs_allocate(world, room, RECS_WORD_ALIGNMENT);
    if (!start) return RECS_NO_MEMORY;
    if (used != 0) memcpy(start, queue->oldest, used);
    recs_queue_release(world, queue);
    *queue = (recs_queue){start, start, start + used, start + room};
    return RECS_OK;
}

void recs_queue_release(recs_world *world, recs_queue *queue) {
    recs_release(world, queue->start, distance(queue->start, queue->limit), RECS_WORD_ALIGNMENT);
    *queue = (recs_queue){0};
}
