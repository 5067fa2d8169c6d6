/* Blocks: parallel arrays that grow together. A large one is mapped with room to spare, so it
 * grows without a copy, and moves to huge pages once it is large enough to fill them. */
#ifndef RECS_BLOCK_H
#define RECS_BLOCK_H

#include "state.h"

typedef struct recs_block_shape {
    recs_lane *lanes;
    size_t lane_count;
    size_t used_rows; /* those to carry over */
    bool zeroed;      /* the rest must read as zeros */
} recs_block_shape;

/* Moves the lanes to a new block of `rows` rows. The caller disposes of the old one. */
recs_status recs_block_move(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows, recs_block *old);

/* Grows the block where it is, if it can. */
bool recs_block_extend(recs_world *world, recs_block *block, recs_block_shape shape, size_t rows);

/* Makes sure of at least `rows` rows. */
recs_status recs_block_grow(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows);

void recs_block_release(recs_world *world, recs_block *block);

static inline bool recs_block_contains(const recs_block *block, const void *address) {
    size_t extent = block->mapped_bytes != 0 ? block->mapped_bytes : block->bytes;
    return (uintptr_t)address - (uintptr_t)block->start < extent;
}

#endif
