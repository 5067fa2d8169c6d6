/* Sets of components as bits. Components get bits 0, 1, 2, ... in the order of registration, and
 * no bit is given out twice. Those past RECS_MAX_MASK_BITS have none, but work everywhere else. */
#ifndef RECS_MASK_H
#define RECS_MASK_H

#include <recs/handles.h>
#include <recs/status.h>

#define RECS_MAX_MASK_BITS 512U

/* Bit i is `words[i / 64] >> i % 64`. */
typedef struct recs_mask {
    uint64_t words[RECS_MAX_MASK_BITS / 64];
} recs_mask;

/* RECS_LIMIT for a component that has no bit, RECS_INVALID for a pair or a plain entity. */
RECS_API recs_status recs_component_bit(const recs_world *world, recs_id component, unsigned *bit);

/* Sets the component's bit. */
RECS_API recs_status recs_mask_add(const recs_world *world, recs_mask *mask, recs_id component);

RECS_API recs_status recs_mask_of(const recs_world *world, recs_entity entity, recs_mask *mask);

/* RECS_OK if the entity has every bit, else RECS_ABSENT or RECS_DEAD. */
RECS_API recs_status recs_probe_mask(const recs_world *world, recs_entity entity,
                                     const recs_mask *mask);

/* `count` entities with zeroed values. `entities` may be null. */
RECS_API recs_status recs_spawn_mask(recs_world *world, const recs_mask *mask, size_t count,
                                     recs_entity *entities);

RECS_INLINE bool recs_mask_test(const recs_mask *mask, unsigned bit) {
    return bit < RECS_MAX_MASK_BITS && (mask->words[bit / 64] >> bit % 64 & 1) != 0;
}

#endif
