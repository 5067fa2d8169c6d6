/* The short way past the journal. If all who hear of a change are direct listeners, and each has
 * room, nothing can fail and nothing runs afterwards: so a call tells them as it goes. A call that
 * finds otherwise has changed nothing, and takes the checked path.
 *
 * All of this needs a world whose core.change_slots is not 0. */
#ifndef RECS_AUDIENCE_H
#define RECS_AUDIENCE_H

#include "notices/observers.h"
#include "notices/trackers.h"
#include "storage/table.h"

/* Whether the world is noticing, and open to this. It reads nothing that a shared world writes. */
static inline bool recs_may_tell_directly(const recs_world *world) {
    return world->core.change_slots != world->unnoticed_slots;
}

/* Those who hear of a change to one table component, whose value is or will be in `lane`. */
void recs_audience_of_type(recs_audience *audience, const recs_type *type, recs_notice_kind kind,
                           size_t lane);

/* Those who hear of an entity that comes with all of a table's values, or goes. */
void recs_audience_gather(recs_world *world, recs_audience *audience, recs_table *table, bool goes);

RECS_INLINE const recs_audience *recs_audience_of_table(recs_world *world, recs_table *table,
                                                        bool goes) {
    recs_audience *audience = &world->noticing.recent_audiences[goes];
    if (RECS_UNLIKELY(audience->table != table || audience->layout != world->core.layout))
        recs_audience_gather(world, audience, table, goes);
    return audience;
}

/* True only if nothing in the table is noticed. It may take a gathering to find that out. */
static inline bool recs_table_is_known_quiet(const recs_world *world, const recs_table *table) {
    return table->quiet_epoch == world->noticing.epoch;
}

RECS_INLINE bool recs_audience_is_ready(const recs_audience *audience, recs_entity entity) {
    if (audience->needs_journal) return false;
    for (size_t i = 0; i < audience->observer_count; i++) {
        const recs_log *log = &audience->observers[i].observer->log;
        if (!recs_queue_has_room(&log->entries, log->entry_bytes)) return false;
    }
    for (size_t i = 0; i < audience->tracker_count; i++) {
        if (!recs_tracker_covers(audience->trackers[i], entity)) return false;
    }
    return true;
}

/* For the next entity, for which there must be a slot. Null unless it is ready. */
RECS_INLINE const recs_audience *recs_audience_of_spawn(recs_world *world, recs_table *table) {
    const recs_audience *audience = recs_audience_of_table(world, table, false);
    recs_slot_preview preview = recs_slots_preview(world);
    return recs_audience_is_ready(audience, recs_slots_next(world, &preview)) ? audience : NULL;
}

/* The row has the values: the new ones, or those that are about to be lost. */
RECS_INLINE void recs_audience_tell(const recs_audience *audience, recs_location at, bool loses) {
    for (size_t i = 0; i < audience->observer_count; i++) {
        recs_observer *observer = audience->observers[i].observer;
        unsigned char *value = recs_observer_push(observer, at.entity);
        if (observer->value_size == 0) continue;
        recs_copy(value, recs_table_value(at.table, audience->observers[i].lane, at.row),
                  observer->value_size);
    }
    for (size_t i = 0; i < audience->tracker_count; i++) {
        if (loses) {
            recs_tracker_unmark(audience->trackers[i], at.entity);
        } else {
            recs_tracker_mark(audience->trackers[i], at.entity);
        }
    }
}

/* Adds a noticed table component along a known edge, or removes it. An add may have a value. False,
 * with nothing changed, if it cannot be done the short way. */
bool recs_step_directly(recs_world *world, recs_entity entity, recs_id id, recs_notice_kind kind,
                        const void *value, size_t size);

#endif
