/* Values that a direct iteration hands out while a transaction is open. recs cannot see a write
 * through a pointer, so it keeps each value, in an image or an undo record, as not written.
 * Snapshots read that, and a commit compares it with the stored value to learn of a write. */
#ifndef RECS_WATCH_H
#define RECS_WATCH_H

#include "storage/history.h"

/* `values` are those of `id` for these entities. A transaction must be open. */
recs_status recs_watch_column(recs_world *world, const void *values, const recs_entity *entities,
                              size_t count, recs_id id);

/* Does nothing while no transaction is open. */
recs_status recs_watch_pool(recs_world *world, const recs_pool *pool);

/* For a snapshot that begins inside loops: watches all that they can reach. */
recs_status recs_watch_open_iterations(recs_world *world);

/* Whether the record's entity still holds the id, with another value. */
bool recs_watched_value_changed(const recs_world *world, const recs_undo *undo);

/* Whether an image shows a write to this key since the snapshot; for a null one, to any key of the
 * entity. */
bool recs_watched_column_changed(const recs_world *world, recs_entity entity,
                                 const recs_version *key, uint64_t snapshot);

#endif
