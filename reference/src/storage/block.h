/* Blocks: parallel arrays that grow together. A large one is mapped with room for a few times its
 * rows. When that runs out it moves, by handing over its pages where the system can. It takes huge
 * pages once it is large enough to fill them. */
#ifndef RECS_BLOCK_H
#define RECS_BLOCK_H

#include "state.h"

typedef struct recs_block_shape {
    recs_lane *lanes;
    size_t lane_count;
    size_t used_rows; /* those to carry over */
    bool zeroed;      /* the rest must read as zeros */
} recs_block_shape;

/* Moves the lanes to a new block of `rows` rows. With `kept`, the old one stays as it is, and the
 * caller disposes of it. */
recs_status recs_block_move(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows, recs_block *kept);

/* Grows the block where it is, if it can. */
bool recs_block_extend(recs_world *world, recs_block *block, recs_block_shape shape, size_t rows);

/* Makes sure of at least `rows` rows. */
recs_status recs_block_grow(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows);

void recs_block_release(recs_world *world, recs_block *block);

/* The same for a table that goes, and may soon have a successor. A few small mappings are kept with
 * their pages, since to map and fault them in anew costs more than to fill them. */
void recs_block_retire(recs_world *world, recs_block *block);
void recs_blocks_release_spares(recs_world *world);

static inline bool recs_block_contains(const recs_block *block, const void *address) {
    size_t extent = block->mapped_bytes != 0 ? block->mapped_bytes : block->bytes;
    return (uintptr_t)address - (uintptr_t)block->start < extent;
}

#endif
