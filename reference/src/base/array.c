#include "base/array.h"

#include "base/try.h"
#include "memory.h"
#include <string.h>

recs_status recs_array_reserve(recs_world *world, recs_array *array, size_t extra,
                               size_t item_size) {
    size_t used = array->count * item_size;
    size_t needed = used + extra * item_size;
    if (needed <= array->bytes) return RECS_OK;
    size_t bytes = array->bytes == 0 ? 4 * item_size : 2 * array->bytes;
    if (bytes < needed) bytes = needed;
    void *items = recs_allocate(world, bytes, RECS_WORD_ALIGNMENT);
    if (!items) return RECS_NO_MEMORY;
    if (used != 0) memcpy(items, array->items, used);
    recs_release(world, array->items, array->bytes, RECS_WORD_ALIGNMENT);
    array->items = items;
    array->bytes = bytes;
    return RECS_OK;
}

recs_status recs_array_append(recs_world *world, recs_array *array, const void *items, size_t count,
                              size_t item_size) {
    if (count == 0) return RECS_OK;
    RECS_TRY(recs_array_reserve(world, array, count, item_size));
    memcpy((unsigned char *)array->items + array->count * item_size, items, count * item_size);
    array->count += count;
    return RECS_OK;
}

void recs_array_release(recs_world *world, recs_array *array) {
    recs_release(world, array->items, array->bytes, RECS_WORD_ALIGNMENT);
    *array = (recs_array){0};
}
