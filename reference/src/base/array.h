/* A growing array of the library's own structures. All zeros is empty. */
#ifndef RECS_ARRAY_H
#define RECS_ARRAY_H

#include <recs/world.h>

typedef struct recs_array {
    void *items;
    size_t count;
    size_t bytes;
} recs_array;

/* Makes room for `extra` more items. */
recs_status recs_array_reserve(recs_world *world, recs_array *array, size_t extra,
                               size_t item_size);
recs_status recs_array_append(recs_world *world, recs_array *array, const void *items, size_t count,
                              size_t item_size);
void recs_array_release(recs_world *world, recs_array *array);

#endif
