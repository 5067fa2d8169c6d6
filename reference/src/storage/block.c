#include "storage/block.h"

#include "base/sanitizer.h"
#include <string.h>

/* A world has few single arrays, but may have thousands of tables, and mappings are scarce. */
#define MAP_SINGLE_FROM ((size_t)16 << 10)
#define MAP_TABLE_FROM ((size_t)64 << 10)
#define MAX_MAPPINGS 1024

/* A mapping has room for this many times its rows. */
#define HEADROOM (SIZE_MAX > UINT32_MAX ? 4 : 2)

/* A shorter lane is copied, which is as quick, and leaves the mapping in one piece. */
#define REMAP_FROM ((size_t)64 << 10)

#define LARGEST_SPARE ((size_t)1 << 20)

#define VECTOR_ALIGNMENT ((size_t)16)

/* Sizes are summed in 64 bits, which a 32-bit build could not otherwise check. */
static uint64_t row_bytes(recs_block_shape shape) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < shape.lane_count; i++) bytes += shape.lanes[i].size;
    return bytes;
}

static size_t lane_alignment(const recs_lane *lane) {
    return lane->alignment > VECTOR_ALIGNMENT ? lane->alignment : VECTOR_ALIGNMENT;
}

static uint64_t round_up(uint64_t offset, size_t power_of_two) {
    return (offset + power_of_two - 1) & ~((uint64_t)power_of_two - 1);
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

/* The largest page that a mapped lane could fill. It shares none with another lane. */
static size_t lane_page(const recs_block *block, const recs_lane *lane) {
    bool large = (uint64_t)block->row_limit * lane->size > RECS_HUGE_PAGE;
    return large ? RECS_HUGE_PAGE : recs_platform_page_size();
}

static recs_pages lane_pages(const recs_block *block, const recs_lane *lane) {
    uintptr_t first = (uintptr_t)lane->data & ~(uintptr_t)(recs_platform_page_size() - 1);
    uintptr_t last = (uintptr_t)lane->data + (size_t)block->row_limit * lane->size;
    return (recs_pages){(unsigned char *)first,
                        recs_round_up(last, lane_page(block, lane)) - first};
}

/* Gives the address of a lane, and moves `end` past it. A mapped lane starts a little before a
 * page, so that a round capacity does not reach into one more huge one. */
static uint64_t place_lane(const recs_block *block, recs_block_shape shape, size_t index,
                           uint64_t *end) {
    const recs_lane *lane = &shape.lanes[index];
    uint64_t bytes = (uint64_t)block->row_limit * lane->size;
    if (block->mapped_bytes == 0) {
        uint64_t start = round_up(*end, lane_alignment(lane));
        /* Or an overrun of a full table would land in its next lane. */
        size_t red_zone = RECS_ASAN && shape.lane_count > 1 ? lane->size : 0;
        *end = start + bytes + red_zone;
        return start;
    }
    size_t page = lane_page(block, lane), early = block->lead + stagger(shape, index);
    uint64_t start = round_up(*end + early, page) - early;
    *end = round_up(start + bytes, page);
    return start;
}

static uint64_t extent(const recs_block *block, recs_block_shape shape) {
    uint64_t end = 0;
    for (size_t i = 0; i < shape.lane_count; i++) place_lane(block, shape, i, &end);
    return end;
}

/* The lanes may start wherever the mapping does, and a page is left after the last. */
static uint64_t mapping_bytes(const recs_block *block, recs_block_shape shape) {
    size_t slack = 0;
    for (size_t i = 0; i < shape.lane_count; i++) {
        size_t page = lane_page(block, &shape.lanes[i]);
        if (page > slack) slack = page;
    }
    return extent(block, shape) + slack;
}

static bool commit_rows(const recs_block *block, recs_block_shape shape, size_t rows) {
    uint64_t end = (uintptr_t)block->start;
    for (size_t i = 0; i < shape.lane_count; i++) {
        size_t size = shape.lanes[i].size;
        unsigned char *data = (unsigned char *)(uintptr_t)place_lane(block, shape, i, &end);
        if (!recs_platform_commit(data + block->rows * size, (rows - block->rows) * size)) {
            return false;
        }
    }
    return true;
}

/* Counts rows that were only reserved as allocated. */
static void count_rows(recs_world *world, recs_block *block, recs_block_shape shape, size_t rows) {
    size_t added = (size_t)((rows - block->rows) * row_bytes(shape));
    recs_usage_add(&world->usage, added);
    world->reserved_bytes -= added;
    block->bytes += added;
    block->rows = (uint32_t)rows;
}

/* AddressSanitizer watches only the heap. */
static bool may_map(const recs_world *world) {
    return world->may_map && world->mapping_count < MAX_MAPPINGS && !recs_asan_is_running();
}

/* A mapping that was kept serves a block that is laid out as its last one was, whose pages are then
 * the same ones. */
static bool take_spare_mapping(recs_world *world, recs_block *block, recs_block_shape shape,
                               size_t rows) {
    for (size_t i = 0; i < RECS_SPARE_MAPPINGS; i++) {
        recs_block *spare = &world->spare_mappings[i];
        if (spare->row_limit != block->row_limit) continue;
        recs_block taken = {spare->start,     0,          spare->mapped_bytes, 0, 0,
                            spare->row_limit, spare->lead};
        if (mapping_bytes(&taken, shape) != taken.mapped_bytes || !commit_rows(&taken, shape, rows))
            continue;
        *block = taken;
        *spare = (recs_block){0};
        return true;
    }
    return false;
}

/* The rows are committed, but not yet counted. */
static bool map_block(recs_world *world, recs_block *block, recs_block_shape shape, size_t rows,
                      const recs_block *remapped) {
    size_t threshold = shape.lane_count == 1 ? MAP_SINGLE_FROM : MAP_TABLE_FROM;
    if (rows * row_bytes(shape) < threshold || !may_map(world)) return false;
    /* A young block gets more, to spare it a move while a move would cost as much as its growth. */
    size_t young_rows = (size_t)(4 * threshold / row_bytes(shape));
    size_t limit = HEADROOM * (rows > young_rows ? rows : young_rows);
    if (limit > RECS_MAX_SLOTS) limit = RECS_MAX_SLOTS;

    uint32_t lead = remapped ? remapped->lead : next_lead(world);
    *block = (recs_block){.mapped_bytes = 1, .row_limit = (uint32_t)limit, .lead = lead};
    uint64_t bytes = mapping_bytes(block, shape);
    if (bytes > PTRDIFF_MAX) return false;
    block->mapped_bytes = (size_t)bytes;
    if (!shape.zeroed && !remapped && take_spare_mapping(world, block, shape, rows)) return true;
    block->start = recs_platform_map(block->mapped_bytes);
    if (!block->start) return false;
    if (!commit_rows(block, shape, rows)) {
        recs_platform_unmap(block->start, block->mapped_bytes);
        return false;
    }
    world->mapping_count++;
    world->reserved_bytes += block->mapped_bytes;
    atomic_fetch_add_explicit(&world->usage.allocations, 1, memory_order_relaxed);
    return true;
}

static bool allocate_block(recs_world *world, recs_block *block, recs_block_shape shape,
                           size_t rows) {
    *block = (recs_block){.rows = (uint32_t)rows, .row_limit = (uint32_t)rows};
    for (size_t i = 0; i < shape.lane_count; i++) {
        size_t alignment = lane_alignment(&shape.lanes[i]);
        if (alignment > block->alignment) block->alignment = (uint32_t)alignment;
    }
    uint64_t bytes = extent(block, shape);
    if (bytes > PTRDIFF_MAX) return false;
    block->bytes = (size_t)bytes;
    block->start = recs_allocate(world, block->bytes, block->alignment);
    if (!block->start) return false;
    recs_set_poisoned(block->start, block->bytes, true);
    return true;
}

/* What was written before stays on small pages, so a lane wastes a huge page only once it has
 * filled about as much. The advice covers the whole lane, since a remap needs it in one piece. */
static void prefer_huge_pages(const recs_block *block, const recs_lane *lane, size_t rows) {
    bool was_large = (size_t)block->rows * lane->size > RECS_HUGE_PAGE;
    if (was_large || rows * lane->size <= RECS_HUGE_PAGE) return;
    recs_pages pages = lane_pages(block, lane);
    recs_platform_prefer_huge_pages(pages.start, pages.bytes);
}

bool recs_block_extend(recs_world *world, recs_block *block, recs_block_shape shape, size_t rows) {
    if (rows <= block->rows) return true;
    if (rows > block->row_limit || !commit_rows(block, shape, rows)) return false;
    for (size_t i = 0; i < shape.lane_count; i++) prefer_huge_pages(block, &shape.lanes[i], rows);
    count_rows(world, block, shape, rows);
    return true;
}

/* Takes a lane's pages from the old block, which then starts after them: another thread may map the
 * gap at once, so it must never be unmapped again. */
static bool remap_lane(recs_world *world, recs_block *old, const recs_lane *from,
                       const recs_block *block, const recs_lane *to) {
    size_t bytes = (size_t)old->rows * from->size;
    if (bytes < REMAP_FROM) return false;
    recs_pages pages = lane_pages(old, from);
    if (!recs_platform_remap(pages, lane_pages(block, to))) return false;
    size_t before = (size_t)(pages.start - old->start), gone = before + pages.bytes;
    if (before != 0) recs_platform_unmap(old->start, before);
    old->start += gone;
    old->mapped_bytes -= gone;
    old->bytes -= bytes;
    world->reserved_bytes -= gone - bytes;
    recs_usage_subtract(&world->usage, bytes);
    return true;
}

recs_status recs_block_move(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows, recs_block *kept) {
    if (row_bytes(shape) > UINT64_MAX / 16 / rows) return RECS_OVERFLOW;
    recs_block old = *block, moved;
    bool grows = rows > old.rows;
    bool remaps = !kept && old.mapped_bytes != 0 && rows > old.row_limit;
    /* Pages can change hands only if each lane keeps its place in them. */
    bool mapped = map_block(world, &moved, shape, rows, remaps ? &old : NULL);
    if (!mapped && !allocate_block(world, &moved, shape, rows)) return RECS_NO_MEMORY;

    uint64_t end = (uintptr_t)moved.start;
    for (size_t i = 0; i < shape.lane_count; i++) {
        recs_lane *lane = &shape.lanes[i];
        const recs_lane from = *lane;
        lane->data = (unsigned char *)(uintptr_t)place_lane(&moved, shape, i, &end);
        bool remapped = mapped && remaps && remap_lane(world, &old, &from, &moved, lane);
        if (mapped) prefer_huge_pages(&moved, lane, rows);
        if (remapped) continue;
        size_t used = shape.used_rows * lane->size;
        recs_set_poisoned(lane->data, rows * lane->size, false);
        if (used != 0) memcpy(lane->data, from.data, used);
        if (shape.zeroed && !mapped) memset(lane->data + used, 0, rows * lane->size - used);
        if (grows) world->bytes_moved += used;
    }
    if (mapped) count_rows(world, &moved, shape, rows);
    world->core.layout++;
    *block = moved;
    if (kept) {
        *kept = old;
    } else {
        recs_block_release(world, &old);
    }
    return RECS_OK;
}

recs_status recs_block_grow(recs_world *world, recs_block *block, recs_block_shape shape,
                            size_t rows) {
    if (recs_block_extend(world, block, shape, rows)) return RECS_OK;
    return recs_block_move(world, block, shape, rows, NULL);
}

static void unmap(recs_world *world, recs_block *block) {
    recs_platform_unmap(block->start, block->mapped_bytes);
    world->reserved_bytes -= block->mapped_bytes;
    world->mapping_count--;
    *block = (recs_block){0};
}

/* From now on its bytes are only reserved. */
static void uncount_rows(recs_world *world, const recs_block *block) {
    recs_usage_subtract(&world->usage, block->bytes);
    world->reserved_bytes += block->bytes;
}

void recs_block_release(recs_world *world, recs_block *block) {
    if (block->mapped_bytes != 0) {
        uncount_rows(world, block);
        unmap(world, block);
    } else {
        recs_release(world, block->start, block->bytes, block->alignment);
        *block = (recs_block){0};
    }
}

void recs_block_retire(recs_world *world, recs_block *block) {
    if (block->mapped_bytes == 0 || block->bytes > LARGEST_SPARE) {
        recs_block_release(world, block);
        return;
    }
    recs_block *spare = world->spare_mappings;
    while (spare->start && spare + 1 != world->spare_mappings + RECS_SPARE_MAPPINGS) spare++;
    if (spare->start) unmap(world, spare);
    uncount_rows(world, block);
    *spare = *block;
    *block = (recs_block){0};
}

void recs_blocks_release_spares(recs_world *world) {
    for (size_t i = 0; i < RECS_SPARE_MAPPINGS; i++) {
        if (world->spare_mappings[i].start) unmap(world, &world->spare_mappings[i]);
    }
}
