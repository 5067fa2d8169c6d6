/* Trackers, and writes through queries. A tracker is the library's own change detection, never a
 * list that the adapter keeps. Here `terms` are further terms, and there may be none. */
#ifndef ECSUITE_CHANGES_H
#define ECSUITE_CHANGES_H

#include <ecsuite/types.h>

#define ECSUITE_CHANGES "changes/1"

/* Kinds of tracker. All but CHANGED need a feature of their own. The id of CHILDREN is (R,*). */
enum { ECSUITE_TRACK_ADDED, ECSUITE_TRACK_CHANGED, ECSUITE_TRACK_REMOVED, ECSUITE_TRACK_CHILDREN };

typedef struct ecsuite_tracker ecsuite_tracker;

typedef struct ecsuite_changes {
    uint32_t size;

    /* Feature `trackers`. There are terms only under `tracker-terms`. A library that cannot track
     * such an id, or no more of it, answers UNSUPPORTED. */
    ecsuite_status (*track)(ecsuite_world *world, uint32_t kind, const ecsuite_id *id,
                            const ecsuite_term *terms, size_t count, ecsuite_tracker **tracker);
    ecsuite_status (*poll)(ecsuite_world *world, ecsuite_tracker *tracker,
                           const ecsuite_entity_sink *sink);
    /* The suite drops a world's trackers before the world. */
    void (*untrack)(ecsuite_world *world, ecsuite_tracker *tracker);

    /* Feature `write-matching`: runs a query for the id and the terms, as a system that writes the
     * id would, and gives each match this value. */
    ecsuite_status (*write_matching)(ecsuite_world *world, const ecsuite_id *id, const void *data,
                                     const ecsuite_term *terms, size_t count);
    /* Feature `write-named`: the same, by a query that is asked for this one entity. */
    ecsuite_status (*write_named)(ecsuite_world *world, ecsuite_entity entity, const ecsuite_id *id,
                                  const void *data);
} ecsuite_changes;

#endif
