/* What a recorded spawn is known by until its flush. */
#ifndef RECS_PLACEHOLDER_H
#define RECS_PLACEHOLDER_H

#include <recs/handles.h>

/* The buffer id in the high half, and the negated local id (-1, -2, ...) in the low half. */
typedef struct recs_placeholder {
    uint64_t bits;
} recs_placeholder;

RECS_INLINE recs_placeholder recs_placeholder_make(int32_t buffer_id, int32_t local_id) {
    recs_placeholder made = {(uint64_t)(uint32_t)buffer_id << 32 | (0U - (uint32_t)local_id)};
    return made;
}

RECS_INLINE int32_t recs_placeholder_buffer(recs_placeholder placeholder) {
    return (int32_t)(uint32_t)(placeholder.bits >> 32);
}

RECS_INLINE int32_t recs_placeholder_local(recs_placeholder placeholder) {
    return (int32_t)(0U - (uint32_t)placeholder.bits);
}

/* A placeholder's bits could be a handle's. A *pending entity* is a placeholder with a mark that no
 * handle has, so it can go wherever a command takes an entity. To a world it is dead. */
#define RECS_DETAIL_PENDING (UINT64_C(1) << 63)

RECS_INLINE recs_entity recs_pending(recs_placeholder placeholder) {
    /* No buffer has a negative id, and the mark would turn one into an id that a buffer has. */
    bool possible = placeholder.bits < RECS_DETAIL_PENDING;
    return recs_entity_from_bits(RECS_DETAIL_PENDING | (possible ? placeholder.bits : 0));
}

RECS_INLINE bool recs_is_pending(recs_entity entity) {
    return entity.bits >= RECS_DETAIL_PENDING;
}

RECS_INLINE recs_placeholder recs_placeholder_of(recs_entity pending) {
    recs_placeholder placeholder = {pending.bits & ~RECS_DETAIL_PENDING};
    return placeholder;
}

#endif
