/* A word for each slot that tells a destroy what to look at beside the entity's table. A mark may
 * be set needlessly, but is never missing. Worlds that need none have none. */
#ifndef RECS_MARKS_H
#define RECS_MARKS_H

#include "storage/block.h"
#include "storage/growth.h"

/* Pool n has bit n % RECS_POOL_MARKS. */
#define RECS_POOL_MARKS 28U
#define RECS_MARK_POOLS ((UINT32_C(1) << RECS_POOL_MARKS) - 1)
#define RECS_MARK_LISTED (UINT32_C(1) << 28)    /* is among the targets of the destroy under way */
#define RECS_MARK_PAIRED (UINT32_C(1) << 29)    /* has a pooled pair */
#define RECS_MARK_EXTRAS (UINT32_C(1) << 30)    /* has a disabled id or a list */
#define RECS_MARK_MENTIONED (UINT32_C(1) << 31) /* is part of an id */

static inline uint32_t recs_marks_of(const recs_world *world, recs_entity entity) {
    uint64_t slot = recs_slot_of(entity);
    return slot < world->core.mark_count ? world->core.marks[slot] : 0;
}

static inline recs_status recs_marks_reserve(recs_world *world, size_t slot) {
    recs_core *core = &world->core;
    if (slot < core->mark_count) return RECS_OK;
    recs_lane lane = {(unsigned char *)core->marks, sizeof *core->marks, 4};
    recs_block_shape shape = {&lane, 1, core->mark_count, true};
    RECS_TRY(recs_block_grow(world, &world->mark_block, shape, recs_pool_capacity_for(slot)));
    core->marks = (uint32_t *)(void *)lane.data;
    core->mark_count = world->mark_block.rows;
    return RECS_OK;
}

#endif
