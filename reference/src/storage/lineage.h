/* The pairs of an exclusive pooled relation, parents first. It is made for the first descent, and
 * then follows the pool: a new pair goes last, and one that is erased leaves a gap. The next
 * descent mends the order, so a forest that changes little costs little. */
#ifndef RECS_LINEAGE_H
#define RECS_LINEAGE_H

#include "state.h"

typedef struct recs_descent_step {
    recs_entity child; /* null in a gap */
    uint32_t parent;   /* a slot */
    uint32_t pair;
} recs_descent_step;

/* All zeros is one that is not kept. */
typedef struct recs_lineage {
    recs_descent_step *steps;
    uint32_t *places; /* in `steps`, by the number of a pair */
    uint32_t room;    /* of both; 0 once it has fallen behind the pool */
    uint32_t count;
    uint32_t settled; /* each of these first steps is before those of its descendants */
    uint32_t gaps;
    size_t bytes;
} recs_lineage;

static inline void recs_lineage_append(recs_lineage *lineage, recs_descent_step step) {
    if (lineage->count >= lineage->room || step.pair >= lineage->room) {
        lineage->room = 0;
        return;
    }
    lineage->places[step.pair] = lineage->count;
    lineage->steps[lineage->count++] = step;
}

static inline void recs_lineage_erase(recs_lineage *lineage, uint32_t pair) {
    if (lineage->room == 0) return;
    lineage->steps[lineage->places[pair]] = (recs_descent_step){0};
    lineage->gaps++;
}

static inline bool recs_lineage_is_settled(const recs_lineage *lineage) {
    return lineage->room != 0 && lineage->settled == lineage->count;
}

/* Brings it up to date with the pool, whose own lineage it is, or else a new one. */
recs_status recs_lineage_settle(recs_world *world, recs_lineage *lineage,
                                const struct recs_pair_pool *pool);

void recs_lineage_release(recs_world *world, recs_lineage *lineage);

#endif
