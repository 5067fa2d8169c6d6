#define _DEFAULT_SOURCE 1
#define _DARWIN_C_SOURCE 1
#include "base/platform.h"

uint32_t recs_thread_token(void) {
    static _Thread_local const char anchor;
    return (uint32_t)((uint64_t)(uintptr_t)&anchor * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

#ifdef RECS_POSIX

#include <sched.h>
#include <sys/mman.h>

void *recs_platform_map(size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef MAP_NORESERVE
    flags |= MAP_NORESERVE;
#endif
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (start == MAP_FAILED) return NULL;
#ifdef MADV_NOHUGEPAGE
    /* Where huge pages are the system's default, each small array would take a whole one. */
    madvise(start, bytes, MADV_NOHUGEPAGE);
#endif
    return start;
}

void recs_platform_unmap(void *start, size_t bytes) {
    munmap(start, bytes);
}

void recs_platform_prefer_huge_pages(void *start, size_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(start, bytes, MADV_HUGEPAGE);
#else
    (void)start;
    (void)bytes;
#endif
}

bool recs_mutex_init(recs_mutex *mutex) {
    return pthread_mutex_init(mutex, NULL) == 0;
}

void recs_mutex_destroy(recs_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void recs_mutex_lock(recs_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void recs_mutex_unlock(recs_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void recs_thread_yield(void) {
    sched_yield();
}

#else

void *recs_platform_map(size_t bytes) {
    (void)bytes;
    return NULL;
}

void recs_platform_unmap(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

void recs_platform_prefer_huge_pages(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

bool recs_mutex_init(recs_mutex *mutex) {
    return mtx_init(mutex, mtx_plain) == thrd_success;
}

void recs_mutex_destroy(recs_mutex *mutex) {
    mtx_destroy(mutex);
}

void recs_mutex_lock(recs_mutex *mutex) {
    mtx_lock(mutex);
}

void recs_mutex_unlock(recs_mutex *mutex) {
    mtx_unlock(mutex);
}

void recs_thread_yield(void) {
    thrd_yield();
}

#endif
