/* Filling a caller's recs_entities. */
#ifndef RECS_CALLS_ENTITIES_H
#define RECS_CALLS_ENTITIES_H

#include "state.h"

#include <recs/entities.h>

recs_status recs_entities_grow(recs_world *world, recs_entities *list, size_t extra);

static inline recs_status recs_entities_reserve(recs_world *world, recs_entities *list,
                                                size_t extra) {
    bool fits = (list->count + extra) * sizeof(recs_entity) <= list->bytes;
    return fits ? RECS_OK : recs_entities_grow(world, list, extra);
}

static inline recs_status recs_entities_append(recs_world *world, recs_entities *list,
                                               const recs_entity *entities, size_t count) {
    RECS_TRY(recs_entities_reserve(world, list, count));
    for (size_t i = 0; i < count; i++) list->items[list->count++] = entities[i];
    return RECS_OK;
}

static inline recs_status recs_entities_end(recs_entities *list, recs_status status) {
    if (status != RECS_OK) list->count = 0;
    return status;
}

#endif
