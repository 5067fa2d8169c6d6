/* Every byte that a world takes is counted here. All of it is thread-safe. */
#ifndef RECS_SRC_MEMORY_H
#define RECS_SRC_MEMORY_H

#include <recs/world.h>
#include <stdatomic.h>

typedef struct recs_usage {
    atomic_size_t bytes;
    atomic_size_t peak_bytes;
    atomic_size_t allocations;
} recs_usage;

/* The allocator of a world that was given none. */
recs_allocator recs_heap_allocator(void);

/* Null when out of memory. `size` is not zero. */
void *recs_allocate(recs_world *world, size_t size, size_t alignment);

/* Null is allowed. */
void recs_release(recs_world *world, void *block, size_t size, size_t alignment);

/* For memory that does not come from the allocator. */
void recs_usage_add(recs_usage *usage, size_t bytes);
void recs_usage_subtract(recs_usage *usage, size_t bytes);

/* Enough for any of the library's own structures. */
#define RECS_WORD_ALIGNMENT ((size_t)8)

static inline size_t recs_round_up(size_t size, size_t power_of_two) {
    return (size + power_of_two - 1) & ~(power_of_two - 1);
}

#endif
