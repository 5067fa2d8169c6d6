/* What the forms of spawn have in common. All of these need the write latch. */
#ifndef RECS_SPAWN_H
#define RECS_SPAWN_H

#include "calls/values.h"

/* The table for values that were checked. */
recs_status recs_values_table(recs_world *world, recs_values values, recs_table **table);

/* Makes room for `count` entities: rows, slots and pools. */
recs_status recs_spawn_reserve(recs_world *world, recs_table *table, size_t count,
                               recs_values values);

recs_status recs_spawn_into(recs_world *world, recs_table *table, size_t count, recs_values values,
                            recs_entity *entities);

/* The whole of a direct spawn. */
recs_status recs_spawn_values(recs_world *world, size_t count, recs_values values,
                              recs_entity *entities);

#endif
