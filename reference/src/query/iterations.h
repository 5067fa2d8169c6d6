/* The direct iterations that are open, each of which holds the world. */
#ifndef RECS_ITERATIONS_H
#define RECS_ITERATIONS_H

#include "state.h"

/* From the oldest, at 0, to the newest. */
static inline recs_iteration *recs_iteration_at(const recs_world *world, size_t position) {
    if (position < RECS_INLINE_ITERATIONS)
        return (recs_iteration *)&world->iterations.first[position];
    return (recs_iteration *)world->iterations.more.items + (position - RECS_INLINE_ITERATIONS);
}

/* Gives the iteration its serial. */
recs_status recs_iterations_open(recs_world *world, recs_iteration iteration, uint64_t *serial);
/* The same for one that hands out columns, which must not move under it. */
recs_status recs_iterations_open_on_tables(recs_world *world, recs_iteration iteration,
                                           uint64_t *serial);

bool recs_iterations_use(const recs_world *world, const struct recs_query *query);

void recs_iterations_freeze(recs_world *world, bool frozen);

#endif
