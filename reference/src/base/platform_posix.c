#define _GNU_SOURCE 1
#define _DARWIN_C_SOURCE 1
#include "base/platform.h"

#ifdef RECS_POSIX

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

size_t recs_platform_page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void *map_near(void *hint, size_t bytes) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef MAP_NORESERVE
    flags |= MAP_NORESERVE;
#endif
    void *start = mmap(hint, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (start == MAP_FAILED) return NULL;
#ifdef MADV_NOHUGEPAGE
    /* Where huge pages are the system's default, each small array would take a whole one. */
    madvise(start, bytes, MADV_NOHUGEPAGE);
#endif
    return start;
}

void *recs_platform_map(size_t bytes) {
    return map_near(NULL, bytes);
}

bool recs_platform_commit(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
    return true;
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

bool recs_platform_remap(recs_pages from, recs_pages to) {
#ifdef MREMAP_FIXED
    int flags = MREMAP_MAYMOVE | MREMAP_FIXED;
    if (mremap(from.start, from.bytes, to.bytes, flags, to.start) != MAP_FAILED) return true;
    /* Some kernels unmap `to` before they refuse. If it is still there, this lands elsewhere. */
    void *refill = map_near(to.start, to.bytes);
    if (refill && refill != to.start) munmap(refill, to.bytes);
#else
    (void)from;
    (void)to;
#endif
    return false;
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

bool recs_mutex_try_lock(recs_mutex *mutex) {
    return pthread_mutex_trylock(mutex) == 0;
}

void recs_mutex_unlock(recs_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void recs_thread_yield(void) {
    sched_yield();
}

#endif
