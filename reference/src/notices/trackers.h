/* A tracker, as the library sees it. */
#ifndef RECS_TRACKERS_H
#define RECS_TRACKERS_H

#include "notices/listener.h"

#include <recs/tracker.h>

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
