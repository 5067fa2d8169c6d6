/* A list that recs fills. Start it as zeros, use it for call after call, and free it before its
 * world. A call that fails leaves it empty. */
#ifndef RECS_ENTITIES_H
#define RECS_ENTITIES_H

#include <recs/handles.h>

typedef struct recs_entities {
    recs_entity *items;
    size_t count;
    size_t bytes; /* private */
} recs_entities;

RECS_API void recs_entities_free(recs_world *world, recs_entities *list);

#endif
