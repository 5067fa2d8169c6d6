#include "calls/entities.h"

recs_status recs_entities_grow(recs_world *world, recs_entities *list, size_t extra) {
    recs_array array = {list->items, list->count, list->bytes};
    RECS_TRY(recs_array_reserve(world, &array, extra, sizeof(recs_entity)));
    list->items = array.items;
    list->bytes = array.bytes;
    return RECS_OK;
}

void recs_entities_free(recs_world *world, recs_entities *list) {
    recs_array_release(world, &(recs_array){list->items, list->count, list->bytes});
    *list = (recs_entities){0};
}
