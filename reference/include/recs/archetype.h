/* A declared set of ids, which finds its table once instead of at every spawn. */
#ifndef RECS_ARCHETYPE_H
#define RECS_ARCHETYPE_H

#include <recs/handles.h>
#include <recs/status.h>

typedef struct recs_archetype recs_archetype;

/* A value whose id is known from its position. Null `data` means zeros. */
typedef struct recs_data {
    const void *data;
    size_t size;
} recs_data;

/* The ids must be distinct, with one target at most for an exclusive relation. */
RECS_API recs_status recs_archetype_create(recs_world *world, const recs_id *ids, size_t count,
                                           recs_archetype **archetype);

/* The same, with null for any failure. */
RECS_API recs_archetype *recs_archetype_new(recs_world *world, const recs_id *ids, size_t count);

/* Optional: the world frees those that are left. */
RECS_API void recs_archetype_free(recs_archetype *archetype);

/* Makes room for `count` more entities of this archetype: slots, rows and pools. */
RECS_API recs_status recs_archetype_reserve(recs_archetype *archetype, size_t count);

/* Spawns an entity that holds every id. `values[i]` is for id i, and ids past `value_count` are
 * zeroed. Fastest with the tags declared last, a value for all else, and constant sizes:
 *
 *     recs_data values[] = {{&position, sizeof position}, {&velocity, sizeof velocity}};
 *     recs_spawn_as(mover, values, 2, &entity);
 */
RECS_INLINE recs_status recs_spawn_as(recs_archetype *archetype, const recs_data *values,
                                      size_t value_count, recs_entity *entity);

#include <recs/detail/spawn.h>

#endif
