/* The growth policies, as arithmetic. */
#ifndef RECS_GROWTH_H
#define RECS_GROWTH_H

#include <recs/world.h>

/* Applies the defaults and minimums, and refuses what makes no sense. */
recs_status recs_settings_resolve(const recs_world_desc *desc, recs_world_desc *settings);

/* Raises `*capacity` until `required` fits. */
recs_status recs_grow_slots(const recs_world_desc *settings, size_t required, size_t *capacity);

/* The same for a table, which starts tiny and doubles until the policy's own increment. */
recs_status recs_grow_rows(const recs_world_desc *settings, size_t required, size_t *capacity);

/* The capacity of a pool that holds this slot. */
size_t recs_pool_capacity_for(size_t slot);

#endif
