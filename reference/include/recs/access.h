/* What one entity holds. A wrong `size`, or the value of a tag, is RECS_INVALID.
 * A pointer into the world lasts until the next structural change. Shared worlds give out none. */
#ifndef RECS_ACCESS_H
#define RECS_ACCESS_H

#include <recs/handles.h>
#include <recs/status.h>

/* Adds the id with a zeroed value. If it is there already, nothing changes. */
RECS_INLINE recs_status recs_add(recs_world *world, recs_entity entity, recs_id id);

/* Stores a copy of the value, or zeros for null, and adds the id if it is missing. */
RECS_INLINE recs_status recs_set(recs_world *world, recs_entity entity, recs_id id,
                                 const void *value, size_t size);

/* A wildcard removes every pair that it matches. Removing what is absent does nothing. */
RECS_INLINE recs_status recs_remove(recs_world *world, recs_entity entity, recs_id id);

/* recs_add for each id, all or nothing and with one move. A value is stored only if its id is new.
 * To name an id, or an exclusive relation, twice is RECS_INVALID. */
RECS_API recs_status recs_add_ids(recs_world *world, recs_entity entity, const recs_value *values,
                                  size_t count);

/* recs_remove for each id, all or nothing and with one move. */
RECS_API recs_status recs_remove_ids(recs_world *world, recs_entity entity, const recs_id *ids,
                                     size_t count);

/* Removes every id. The entity lives on. */
RECS_API recs_status recs_clear(recs_world *world, recs_entity entity);

/* Whether a live entity holds the id, enabled or not. Takes wildcards. */
RECS_INLINE bool recs_has(const recs_world *world, recs_entity entity, recs_id id);

/* The same with the reason: RECS_OK, RECS_DEAD, RECS_ABSENT or RECS_DISABLED. */
RECS_API recs_status recs_probe(const recs_world *world, recs_entity entity, recs_id id);

/* The value, or null where recs_read would fail. */
RECS_INLINE const void *recs_get(const recs_world *world, recs_entity entity, recs_id id);

/* The same for writing. To open transactions the call itself counts as the write, and the pointer
 * also ends when another begins. */
RECS_INLINE void *recs_get_mut(recs_world *world, recs_entity entity, recs_id id);

/* Copies the value out, or says why not. */
RECS_INLINE recs_status recs_read(const recs_world *world, recs_entity entity, recs_id id,
                                  void *value, size_t size);

/* recs_get for each entity, with the cache misses overlapped. Returns how many were found. */
RECS_API size_t recs_get_many(const recs_world *world, const recs_entity *entities, size_t count,
                              recs_id id, const void **values);

/* recs_read for each entity, into an array of values, with the cache misses overlapped. A value
 * that cannot be read is zeroed; `statuses`, unless null, says why. Returns how many were read. */
RECS_API size_t recs_read_many(const recs_world *world, const recs_entity *entities, size_t count,
                               recs_id id, void *values, size_t size, recs_status *statuses);

/* Flip one bit, and keep the value. Only a component with data has the bit: not a tag or a pair.
 * Getting or setting a disabled component is RECS_DISABLED. */
RECS_API recs_status recs_enable(recs_world *world, recs_entity entity, recs_id id);
RECS_API recs_status recs_disable(recs_world *world, recs_entity entity, recs_id id);

/* Leaves the id present, enabled and with this value, whatever it was before. */
RECS_API recs_status recs_enable_with(recs_world *world, recs_entity entity, recs_id id,
                                      const void *value, size_t size);

#include <recs/detail/access.h>

#endif
