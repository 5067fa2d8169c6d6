/* Getting one component of many entities, in a loop that also writes or calls:
 *
 *     const recs_lookup positions = recs_lookup_of(world, position);
 *     for (size_t i = 0; i < count; i++) ((Position *)recs_lookup_get_mut(&positions,
 * picked[i]))->x++;
 *
 * A lookup finds the component's columns once, where recs_get finds them each time. It answers as
 * recs_get and recs_get_mut do, for as long as the world lives. After a structural change it may be
 * no quicker than they are, so make it just before the loop. It needs no freeing. */
#ifndef RECS_LOOKUP_H
#define RECS_LOOKUP_H

#include <recs/access.h>

typedef struct recs_lookup {
    recs_world *world; /* private, as are all */
    recs_id id;
    uint64_t layout;
    recs_finder finder;
} recs_lookup;

RECS_INLINE recs_lookup recs_lookup_of(recs_world *world, recs_id id);
RECS_INLINE const void *recs_lookup_get(const recs_lookup *lookup, recs_entity entity);
RECS_INLINE void *recs_lookup_get_mut(const recs_lookup *lookup, recs_entity entity);

#include <recs/detail/lookup.h>

#endif
