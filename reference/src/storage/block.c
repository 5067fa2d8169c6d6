#include "storage/block.h"

#include <string.h>

/* A world has few single arrays, but may have thousands of tables, and mappings are scarce. */
#define MAP_SINGLE_FROM ((size_t)16 << 10)
#define MAP_TABLE_FROM ((size_t)64 << 10)
#define RESERVATION ((size_t)1 << 30)
#define MAX_RESERVED (UINT64_C(1) << 40)
#define VECTOR_ALIGNMENT ((size_t)16)

static size_t row_bytes(recs_block_shape shape) {
    size_t bytes = 0;
    for (size_t i = 0; i < shape.lane_count; i++) bytes += shape.lanes[i].size;
    return bytes;
}

static size_t lane_alignment(const recs_lane *lane) {
    return lane->alignment > VECTOR_ALIGNMENT ? lane->alignment : VECTOR_ALIGNMENT;
}

/* Keeps equal rows of different lanes out of the same cache sets, and their huge-page faults out
 * of the same spawn. */
static size_t stagger(recs_block_shape shape, size_t lane) {
    size_t steps = shape.lane_count == 1 ? 0 : (shape.lane_count - lane) % 16;
    return recs_round_up(steps * (4096 + 320), lane_alignment(&shape.lanes[lane]));
}

/* Keeps the pages of different blocks out of the same sets of the TLB. */
static uint32_t next_lead(const recs_world *world) {
    size_t allocations = atomic_load_explicit(&world->usage.allocations, memory_order_relaxed);
    return (uint32_t)(recs_hash(allocations) >> 59) * 4096;
}

/* Where a lane starts, if the one before it ends at `end`. A mapped lane starts a little before a
 * huge page, so that a round capacity does not reach into one more. */
static size_t lane_offset(const recs_block *block, recs_block_shape shape, size_t lane,
                          size_t end) {
    if (block->mapped_bytes == 0) return recs_round_up(end, lane_alignment(&shape.lanes[lane]));
    return recs_round_up(end, RECS_HUGE_PAGE) + RECS_HUGE_PAGE - block->lead - stagger(shape, lane);
}

static size_t extent(const recs_block *block, recs_block_shape shape) {
    size_t end = 0;
    for (size_t i = 0; i < shape.lane_count; i++) {
        end = lane_offset(block, shape, i, end) + (size_t)block->row_limit * shape.lanes[i].size;
    }
    return end;
}

static bool map_block(recs_world *world, recs_block *block, recs_block_shape shape, size_t rows) {
    size_t bytes = rows * row_bytes(shape);
    size_t threshold = shape.lane_count == 1 ? MAP_SINGLE_FROM : MAP_TABLE_FROM;
    if (!world->may_map || bytes < threshold || world->reserved_bytes > MAX_RESERVED) return false;
    size_t limit = RESERVATION / row_bytes(shape);
    if (limit < 8 * rows) limit = 8 * rows;
    if (limit > RECS_MAX_SLOTS) limit = RECS_MAX_SLOTS;

    recs_block mapped = {.mapped_bytes = 1, .row_limit = (uint32_t)limit, .lead = next_lead(world)};
    mapped.mapped_bytes = recs_round_up(extent(&mapped, shape), RECS_HUGE_PAGE) + RECS_HUGE_PAGE;
    mapped.start = recs_platform_map(mapped.mapped_bytes);
    if (!mapped.start) return false;
    world->reserved_bytes += mapped.mapped_bytes;
    atomic_fetch_add_explicit(&world->usage.allocations, 1, memory_order_relaxed);
    *block = mapped;
    return true;
}

static bool allocate_block(recs_world *world, recs_block *block, recs_block_shape shape,
                           size_t rows) {
    *block = (recs_block){.rows = (uint32_t)rows, .row_limit = (uint32_t)rows};
    for (size_t i = 0; i < shape.lane_count; i++) {
        size_t alignment = lane_alignment(&shape.lanes[i]);
        if (alignment > block->alignment) block->alignment = (uint32_t)alignment;
    }
    block->bytes = extent(block, shape);
    block->start = recs_allocate(world, block->bytes, block->alignment);
    return block->start != NULL;
}

/* What was written before stays on small pages, so a lane wastes a huge page only once it has
 * filled about as much. */
static void prefer_huge_pages(const recs_block *block, const recs_lane *lane, size_t rows) {
    bool was_large = (size_t)block->rows * lane->size > RECS_HUGE_PAGE;
    if (was_large || rows * lane->size <= RECS_HUGE_PAGE) return;
    size_t lead = -(uintptr_t)lane->data % RECS_HUGE_PAGE;
    size_t bytes = recs_round_up((size_t)block->row_limit * lane->size - lead, RECS_HUGE_PAGE);
    recs_platform_prefer_huge_pages(lane->data + lead, bytes);
}

bool recs_block_extend(recs_world *world, recs_block *block, recs_block_shape shape, size_t rows) {
    if (rows <= block->rows) return true;
    if (rows > block->row_limit) return false;
    for (size_t i = 0; i < shape.lane_count; i++) prefer_huge_pages(block, &shape.lanes[i], rows);
    size_t added = (rows - block->rows) * row_bytes(shape);
    recs_usage_add(&world->usage, added);
    world->reserved_bytes -= added;
    block->bytes += added;
    block->rows = (uint32_t)rows;
    return true;
}

recs_status recs_block_move(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows, recs_block *old) {
    if (row_bytes(shape) > SIZE_MAX / 16 / rows) return RECS_OVERFLOW;
    recs_block moved;
    bool mapped = map_block(world, &moved, shape, rows);
    if (!mapped && !allocate_block(world, &moved, shape, rows)) return RECS_NO_MEMORY;

    unsigned char *base = moved.start;
    if (mapped) base += -(uintptr_t)base % RECS_HUGE_PAGE;
    size_t end = 0;
    for (size_t i = 0; i < shape.lane_count; i++) {
        recs_lane *lane = &shape.lanes[i];
        const unsigned char *from = lane->data;
        size_t offset = lane_offset(&moved, shape, i, end);
        size_t used = shape.used_rows * lane->size;
        lane->data = base + offset;
        if (used != 0) memcpy(lane->data, from, used);
        if (shape.zeroed && !mapped) memset(lane->data + used, 0, rows * lane->size - used);
        end = offset + (size_t)moved.row_limit * lane->size;
    }
    recs_block_extend(world, &moved, shape, rows);
    if (rows > block->rows) world->bytes_moved += shape.used_rows * row_bytes(shape);
    world->layout++;
    *old = *block;
    *block = moved;
    return RECS_OK;
}

recs_status recs_block_grow(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows) {
    if (recs_block_extend(world, block, shape, rows)) return RECS_OK;
    recs_block old;
    RECS_TRY(recs_block_move(world, block, shape, rows, &old));
    recs_block_release(world, &old);
    return RECS_OK;
}

void recs_block_release(recs_world *world, recs_block *block) {
    if (block->mapped_bytes != 0) {
        recs_platform_unmap(block->start, block->mapped_bytes);
        recs_usage_subtract(&world->usage, block->bytes);
        world->reserved_bytes -= block->mapped_bytes - block->bytes;
    } else {
        recs_release(world, block->start, block->bytes, block->alignment);
    }
    *block = (recs_block){0};
}
