/* A tracker tells which entities gained, changed or lost an id since it was made or last polled.
 *
 * It misses no write. So it counts as one whatever hands out a value for writing: recs_get_mut, a
 * walk of a pool, and every way to a column but recs_column_const. */
#ifndef RECS_TRACKER_H
#define RECS_TRACKER_H

#include <recs/entities.h>
#include <recs/lookup.h>
#include <recs/query.h>

typedef enum recs_change_kind {
    RECS_TRACK_ADDED,   /* holders that gained it */
    RECS_TRACK_CHANGED, /* holders that gained or wrote it */
    RECS_TRACK_REMOVED, /* all that lost it, the dead too */
    RECS_TRACK_CHILDREN /* parents whose list of children changed; the id is an ordered relation */
} recs_change_kind;

typedef struct recs_tracker_desc {
    recs_change_kind kind;
    recs_id id;                   /* no wildcard */
    const recs_query_desc *terms; /* null, or what an entity must match at the poll; copied */
} recs_tracker_desc;

typedef struct recs_tracker recs_tracker;

RECS_API recs_status recs_tracker_create(recs_world *world, const recs_tracker_desc *desc,
                                         recs_tracker **tracker);

/* A tracker with no terms, or null for any failure. */
RECS_API recs_tracker *recs_track(recs_world *world, recs_change_kind kind, recs_id id);

/* Lists each entity once, in no order, and starts afresh. A poll that fails forgets nothing. In an
 * iteration or a frozen world it is RECS_ITERATING, since a column may yet be written. */
RECS_API recs_status recs_poll(recs_tracker *tracker, recs_entities *changed);

/* Answers as recs_lookup_get_mut does. It is the quicker of the two for a table component that one
 * tracker of changes watches, outside an iteration, and the slower for one that none does. */
RECS_INLINE void *recs_lookup_get_tracked(const recs_lookup *lookup, recs_entity entity);

/* Optional: the world frees those that are left. */
RECS_API void recs_tracker_free(recs_tracker *tracker);

#include <recs/detail/tracker.h>

#endif
