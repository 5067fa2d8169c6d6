/* Listing pairs. To add, set, test, query or remove one, pass recs_pair(relation, target) as the
 * id. A relation is any entity; recs_component_desc can make it exclusive, cascading or typed. */
#ifndef RECS_RELATIONS_H
#define RECS_RELATIONS_H

#include <recs/handles.h>
#include <recs/status.h>

/* Writes up to `capacity` of the entity's pairs that match, and how many there are in all. */
RECS_API recs_status recs_pairs(const recs_world *world, recs_entity entity, recs_id pattern,
                                recs_id *pairs, size_t capacity, size_t *count);

/* The same for the targets of one relation. */
RECS_API recs_status recs_targets(const recs_world *world, recs_entity entity, recs_id relation,
                                  recs_entity *targets, size_t capacity, size_t *count);

/* One target, such as the parent, or null. */
RECS_API recs_entity recs_target(const recs_world *world, recs_entity entity, recs_id relation);

/* Destroys the holders of (relation, parent). The parent lives, unless a cycle leads back to it. */
RECS_API recs_status recs_destroy_children(recs_world *world, recs_id relation, recs_entity parent);

#endif
