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

/* A few children, in an order that has each after its ancestors. */
typedef struct recs_heirs {
    size_t count;
    recs_entity entities[RECS_PICKS];
    void *values[RECS_PICKS];        /* each one's `handed` */
    const void *parents[RECS_PICKS]; /* its parent's */
    const void *locals[RECS_PICKS];  /* its `local`, if there is such a component */
} recs_heirs;

typedef struct recs_hand_down_desc {
    recs_id relation;
    recs_id handed; /* a component with data, such as the place in the world */
    recs_id local;  /* another, such as the offset from the parent; or left zeroed */
    void (*visit)(const recs_heirs *heirs, void *context);
    void *context;
} recs_hand_down_desc;

/* The quickest way to work out each child's value from its parent's, in a whole forest. It passes
 * over a child for which recs_get would find one of the values missing. A cycle starts anywhere.
 * It is a direct iteration, so `visit` can make no structural change. If memory runs out beside an
 * open transaction, some children may have been visited. */
RECS_API recs_status recs_hand_down(recs_world *world, const recs_hand_down_desc *desc);

/* The matches of a query, each after its ancestors. */
RECS_API recs_status recs_walk(recs_world *world, const recs_query_desc *desc, recs_id relation,
                               recs_entities *matches);

#endif
