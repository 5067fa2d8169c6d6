/* A tracker's marks, and the inline path of recs/tracker.h. */
#ifndef RECS_DETAIL_TRACKER_H
#define RECS_DETAIL_TRACKER_H

#include <recs/lookup.h>

enum { RECS_DETAIL_MARK_BITS = 32 };

/* A bit for each of 1,024 slots. */
typedef struct recs_mark_group {
    uint32_t summary; /* which words may have a bit */
    uint32_t words[RECS_DETAIL_MARK_BITS];
} recs_mark_group;

/* The start of a route's type. */
typedef struct recs_type_head {
    recs_slot_set disabled;
    recs_mark_group *write_marks; /* null unless exactly one tracker marks its writes */
} recs_type_head;

RECS_INLINE uint32_t recs_mark_bit(uint64_t position) {
    return UINT32_C(1) << position % RECS_DETAIL_MARK_BITS;
}

/* The groups must cover the slot, and no other thread may be marking. */
RECS_INLINE void recs_marks_set(recs_mark_group *groups, uint64_t slot) {
    uint64_t word = slot / RECS_DETAIL_MARK_BITS;
    recs_mark_group *group = groups + word / RECS_DETAIL_MARK_BITS;
    uint32_t *bits = &group->words[word % RECS_DETAIL_MARK_BITS];
    if (RECS_UNLIKELY(*bits == 0)) group->summary |= recs_mark_bit(word);
    *bits |= recs_mark_bit(slot);
}

RECS_INLINE void *recs_lookup_get_tracked(const recs_lookup *lookup, recs_entity entity) {
    /* Within this bound the world is not frozen, so no other thread marks. */
    size_t bound = recs_core_of(lookup->world)->change_slots;
    unsigned char *value;
    if (RECS_LIKELY(recs_lookup_value(lookup, bound, entity, false, &value))) {
        recs_mark_group *marks =
            ((const recs_type_head *)(const void *)lookup->finder.route.type)->write_marks;
        if (RECS_LIKELY(marks)) {
            recs_marks_set(marks, recs_slot_of(entity));
            return value;
        }
    }
    return recs_detail_get_mut(lookup->world, entity, lookup->id);
}

#endif
