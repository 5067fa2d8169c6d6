/* Stands in front of the allocator, for a plug-in too. The allocator's own statistics will not do:
 * they count the blocks that it has cached. */
#include "conformance/engine/memory_meter.h"

#include <stddef.h>

#ifdef __has_feature
#define IS_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED 1
#else
#define IS_SANITIZED 0
#endif

#if IS_SANITIZED

size_t __sanitizer_get_current_allocated_bytes(void);

int64_t memory_held(void) {
    return (int64_t)__sanitizer_get_current_allocated_bytes();
}

#else

#include <dlfcn.h>
#include <malloc.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static _Atomic int64_t held;

int64_t memory_held(void) {
    return held;
}

static void count(int64_t change) {
    atomic_fetch_add_explicit(&held, change, memory_order_relaxed);
}

static void *counted(void *block) {
    count(block != NULL);
    return block;
}

static int64_t pages(size_t size) {
    size_t page = (size_t)getpagesize();
    return (int64_t)((size + page - 1) / page);
}

/* Declares `next`, the function that this one hides. */
#define HIDES(function)                                                                            \
    static __typeof__(function) *_Atomic next;                                                     \
    if (!next) next = (__typeof__(function) *)dlsym(RTLD_NEXT, #function)

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
void *malloc(size_t size) {
    HIDES(malloc);
    return counted(next(size));
}

void *calloc(size_t members, size_t size) {
    HIDES(calloc);
    return counted(next(members, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
    HIDES(aligned_alloc);
    return counted(next(alignment, size));
}

void *memalign(size_t alignment, size_t size) {
    HIDES(memalign);
    return counted(next(alignment, size));
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    HIDES(posix_memalign);
    int error = next(block, alignment, size);
    count(error == 0);
    return error;
}

void *realloc(void *block, size_t size) {
    HIDES(realloc);
    void *moved = next(block, size);
    if (moved || size == 0) count((moved != NULL) - (block != NULL));
    return moved;
}

/* dlsym first frees the message of its last failure, as when a preloaded sanitizer starts. */
void free(void *block) {
    static void (*_Atomic next)(void *);
    static atomic_bool is_looking;
    if (!next && !atomic_exchange(&is_looking, true))
        next = (void (*)(void *))dlsym(RTLD_NEXT, "free");
    if (!next) return;
    count(-(block != NULL));
    next(block);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
    HIDES(mmap);
    void *mapped = next(address, size, protection, flags, file, offset);
    /* A fixed mapping takes the place of one that was counted. */
    if (mapped != MAP_FAILED && !(flags & MAP_FIXED)) count(pages(size));
    return mapped;
}

void *mremap(void *address, size_t old_size, size_t new_size, int flags, ...) {
    HIDES(mremap);
    va_list rest;
    va_start(rest, flags);
    void *destination = flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    void *mapped = next(address, old_size, new_size, flags, destination);
    if (mapped != MAP_FAILED) count((destination ? 0 : pages(new_size)) - pages(old_size));
    return mapped;
}

int munmap(void *address, size_t size) {
    HIDES(munmap);
    int error = next(address, size);
    if (error == 0) count(-pages(size));
    return error;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

#endif
