#include "memory.h"

#include "base/sanitizer.h"
#include "state.h"

static void *heap_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    /* Some allocators give less than the full alignment to a block that is smaller than it. */
    return recs_platform_allocate(recs_round_up(size, alignment), alignment);
}

static void heap_release(void *context, void *block, size_t size, size_t alignment) {
    (void)context;
    (void)size;
    (void)alignment;
    recs_platform_free(block);
}

recs_allocator recs_heap_allocator(void) {
    return (recs_allocator){.allocate = heap_allocate, .release = heap_release};
}

void recs_usage_add(recs_usage *usage, size_t bytes) {
    size_t now = atomic_fetch_add_explicit(&usage->bytes, bytes, memory_order_relaxed) + bytes;
    size_t peak = atomic_load_explicit(&usage->peak_bytes, memory_order_relaxed);
    while (now > peak && !atomic_compare_exchange_weak(&usage->peak_bytes, &peak, now)) {
    }
}

void recs_usage_subtract(recs_usage *usage, size_t bytes) {
    atomic_fetch_sub_explicit(&usage->bytes, bytes, memory_order_relaxed);
}

/* posix_memalign, on which many allocators are built, takes no less. */
static size_t at_least_a_pointer(size_t alignment) {
    return alignment < sizeof(void *) ? sizeof(void *) : alignment;
}

void *recs_allocate(recs_world *world, size_t size, size_t alignment) {
    void *block =
        world->allocator.allocate(world->allocator.context, size, at_least_a_pointer(alignment));
    if (!block) return NULL;
    atomic_fetch_add_explicit(&world->usage.allocations, 1, memory_order_relaxed);
    recs_usage_add(&world->usage, size);
    return block;
}

void recs_release(recs_world *world, void *block, size_t size, size_t alignment) {
    if (!block) return;
    recs_usage_subtract(&world->usage, size);
    /* A game's own allocator will use it again. */
    recs_set_poisoned(block, size, false);
    world->allocator.release(world->allocator.context, block, size, at_least_a_pointer(alignment));
}
