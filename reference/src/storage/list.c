#include "storage/list.h"

#include <string.h>

recs_list *recs_list_retain(recs_list *list) {
    if (list) atomic_fetch_add(&list->owners, 1);
    return list;
}

void recs_list_release(recs_world *world, recs_list *list) {
    if (!list || atomic_fetch_sub(&list->owners, 1) != 1) return;
    recs_release(world, list, recs_list_footprint(list), RECS_WORD_ALIGNMENT);
}

recs_status recs_list_own(recs_world *world, recs_list **list, size_t bytes) {
    recs_list *old = *list;
    if (old && atomic_load(&old->owners) == 1 && bytes <= old->capacity) return RECS_OK;
    if (bytes > SIZE_MAX / 4) return RECS_OVERFLOW;
    size_t kept = old ? old->bytes : 0;
    size_t capacity = kept + kept / 2 > bytes ? kept + kept / 2 : bytes;
    recs_list *own = recs_allocate(world, sizeof *own + capacity, RECS_WORD_ALIGNMENT);
    if (!own) return RECS_NO_MEMORY;
    atomic_init(&own->owners, 1);
    own->bytes = kept;
    own->capacity = capacity;
    if (old) memcpy(own->elements, old->elements, kept);
    recs_list_release(world, old);
    *list = own;
    return RECS_OK;
}
