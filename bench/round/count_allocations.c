/* A preloaded library that counts requests for memory and passes them on to the real allocator. */
#include <dlfcn.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

static atomic_uint_fast64_t requests;

/* A mapping that malloc makes for itself is not a second request. */
static _Thread_local bool inside __attribute__((tls_model("initial-exec")));

uint64_t ecsuite_allocations(void) {
    return atomic_load(&requests);
}

#define FORWARD(function, ...)                                                                     \
    static __typeof__(function) *_Atomic real;                                                     \
    if (!real) real = (__typeof__(function) *)dlsym(RTLD_NEXT, #function);                         \
    const bool was_inside = inside;                                                                \
    if (!was_inside) atomic_fetch_add_explicit(&requests, 1, memory_order_relaxed);                \
    inside = true;                                                                                 \
    __typeof__(function(__VA_ARGS__)) result = real(__VA_ARGS__);                                  \
    inside = was_inside;                                                                           \
    return result

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
void *malloc(size_t size) {
    FORWARD(malloc, size);
}

void *calloc(size_t count, size_t size) {
    FORWARD(calloc, count, size);
}

void *realloc(void *block, size_t size) {
    FORWARD(realloc, block, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    FORWARD(aligned_alloc, alignment, size);
}

void *memalign(size_t alignment, size_t size) {
    FORWARD(memalign, alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    FORWARD(posix_memalign, block, alignment, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
    FORWARD(mmap, address, size, protection, flags, file, offset);
}

void *mremap(void *address, size_t old_size, size_t new_size, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    void *destination = flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    FORWARD(mremap, address, old_size, new_size, flags, destination);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
