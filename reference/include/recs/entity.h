/* Making and destroying entities. Every call is all or nothing, and every output may be null. */
#ifndef RECS_ENTITY_H
#define RECS_ENTITY_H

#include <recs/handles.h>
#include <recs/status.h>

RECS_API recs_status recs_spawn(recs_world *world, recs_entity *entity);

/* As if each value were set in turn: of two for one id or one exclusive relation, the later stays.
 * For many spawns of one shape, recs_spawn_as is faster. */
RECS_API recs_status recs_spawn_with(recs_world *world, const recs_value *values,
                                     size_t value_count, recs_entity *entity);

/* `count` entities, with shared or per-entity values (see recs_value). */
RECS_API recs_status recs_spawn_many(recs_world *world, size_t count, const recs_value *values,
                                     size_t value_count, recs_entity *entities);

/* Also removes every id that mentions the entity, and destroys the holders of cascading pairs
 * that target it, transitively. Only that clean-up, and open transactions, can need memory.
 * Destroying what is dead does nothing. */
RECS_API recs_status recs_destroy(recs_world *world, recs_entity entity);

/* The list may have dead and repeated members. */
RECS_API recs_status recs_destroy_many(recs_world *world, const recs_entity *entities,
                                       size_t count);

RECS_INLINE bool recs_is_alive(const recs_world *world, recs_entity entity);

/* Live entities, without the components. */
RECS_API size_t recs_count_all(const recs_world *world);

/* Holders of an id, which may be a wildcard. */
RECS_API size_t recs_count(const recs_world *world, recs_id id);

/* Writes up to `capacity` of the ids that the entity holds, and how many there are in all. */
RECS_API recs_status recs_ids(const recs_world *world, recs_entity entity, recs_id *ids,
                              size_t capacity, size_t *count);

/* A number that two live entities share exactly when they share a table. Compare only numbers
 * from between the same two structural changes: an entity that is alone may keep its own. */
RECS_API recs_status recs_table_of(const recs_world *world, recs_entity entity, uint32_t *table);

#include <recs/detail/layout.h>

RECS_API bool recs_detail_is_alive(const recs_world *world, recs_entity entity);

RECS_INLINE bool recs_is_alive(const recs_world *world, recs_entity entity) {
    const recs_core *core = recs_core_of(world);
    if (RECS_UNLIKELY(recs_slot_of(entity) >= core->read_slots)) {
        return recs_detail_is_alive(world, entity);
    }
    return recs_record_holds(core->records[recs_slot_of(entity)], entity);
}

#endif
