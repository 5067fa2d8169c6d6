/* A tracker, as the library sees it. */
#ifndef RECS_TRACKERS_H
#define RECS_TRACKERS_H

#include "notices/listener.h"

#include <recs/tracker.h>

enum { RECS_GROUP_SLOTS = RECS_DETAIL_MARK_BITS * RECS_DETAIL_MARK_BITS };

struct recs_tracker {
    recs_listener listener; /* first, so that a cast leads from one to the other */
    recs_change_kind kind;
    recs_array groups;
    recs_map has_lost; /* by handle */
    recs_array losers;
    bool has_terms;
    recs_query_desc terms[];
};

static inline bool recs_tracker_covers(const recs_tracker *tracker, recs_entity entity) {
    return recs_slot_of(entity) / RECS_GROUP_SLOTS < tracker->groups.count;
}

/* For these two the tracker must cover the entity, and no other thread may be marking. */
RECS_INLINE void recs_tracker_mark(const recs_tracker *tracker, recs_entity entity) {
    recs_marks_set(tracker->groups.items, recs_slot_of(entity));
}

RECS_INLINE void recs_tracker_unmark(const recs_tracker *tracker, recs_entity entity) {
    uint64_t slot = recs_slot_of(entity);
    recs_mark_group *group = (recs_mark_group *)tracker->groups.items + slot / RECS_GROUP_SLOTS;
    group->words[slot / RECS_DETAIL_MARK_BITS % RECS_DETAIL_MARK_BITS] &= ~recs_mark_bit(slot);
}

/* Makes room for what the notice marks; and marks it. The id is known to match. */
recs_status recs_tracker_promise(recs_tracker *tracker, const recs_notice *notice);
void recs_tracker_tell(recs_tracker *tracker, const recs_notice *notice);

/* For values that are handed out for writing. There is room for every holder, so these cannot fail,
 * and the threads of a frozen world may call them at once. */
void recs_trackers_mark_written(const recs_type *type, recs_id id, const recs_entity *holders,
                                size_t count);
void recs_trackers_mark_pool(const recs_world *world, const recs_pool *pool);

void recs_trackers_mark_reordered(const recs_type *relation, recs_entity parent);

#endif
