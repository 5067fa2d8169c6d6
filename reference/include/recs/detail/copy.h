/* Copying values whose size is known only at run time. */
#ifndef RECS_DETAIL_COPY_H
#define RECS_DETAIL_COPY_H

#include <recs/detail/compiler.h>
#include <string.h>

RECS_INLINE void recs_copy_ends(unsigned char *to, const unsigned char *from, size_t size,
                                size_t piece) {
    unsigned char head[8], tail[8];
    memcpy(head, from, piece);
    memcpy(tail, from + size - piece, piece);
    memcpy(to, head, piece);
    memcpy(to + size - piece, tail, piece);
}

/* Two overlapping moves cover a small value. There is no call to memcpy even for a large one,
 * since a call would make every loop over columns save its registers. `size` is not zero, and the
 * two values are the same or apart. */
RECS_INLINE void recs_copy(unsigned char *to, const unsigned char *from, size_t size) {
    if (RECS_LIKELY(size - 8 <= 8)) {
        recs_copy_ends(to, from, size, 8);
    } else if (size > 16) {
        for (size_t at = 0; at < size - 16; at += 16) memmove(to + at, from + at, 16);
        memmove(to + size - 16, from + size - 16, 16);
    } else if (size >= 4) {
        recs_copy_ends(to, from, size, 4);
    } else {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
    }
}

/* Null stands for zeros, and any size will do. */
RECS_INLINE void recs_store(unsigned char *to, const void *from, size_t size) {
    if (size == 0) return;
    RECS_ASSUME(to != NULL);
    if (from) {
        recs_copy(to, (const unsigned char *)from, size);
    } else {
        memset(to, 0, size);
    }
}

#endif
