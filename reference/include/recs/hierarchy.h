/* Trees that are made of the pairs of an exclusive relation. For ancestor terms, see
 * recs_query_desc. A relation that is not exclusive, or not `ordered` where the order is asked for,
 * is RECS_INVALID. */
#ifndef RECS_HIERARCHY_H
#define RECS_HIERARCHY_H

#include <recs/entities.h>
#include <recs/query.h>

/* The holders of (relation, parent), in the order of their attachment. */
RECS_API recs_status recs_children(recs_world *world, recs_id relation, recs_entity parent,
                                   recs_entities *children);

/* Makes the entity a child if it is none, and puts it after `index` of the others, or last. */
RECS_API recs_status recs_place(recs_world *world, recs_entity child, recs_id relation,
                                recs_entity parent, size_t index);

/* All that is below the entity, a generation at a time. */
RECS_API recs_status recs_descendants(recs_world *world, recs_id relation, recs_entity root,
                                      recs_entities *descendants);

/* Every child under the relation, each after its ancestors, and beside it in `parents` its parent.
 * It is the quickest way to hand something down a whole forest. A cycle starts anywhere. */
RECS_API recs_status recs_lineage(recs_world *world, recs_id relation, recs_entities *children,
                                  recs_entities *parents);

/* The matches of a query, each after its ancestors. */
RECS_API recs_status recs_walk(recs_world *world, const recs_query_desc *desc, recs_id relation,
                               recs_entities *matches);

#endif
