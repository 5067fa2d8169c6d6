/* Standard C has threads, but no way to map memory, so the heap serves. */
#include "base/platform.h"

#ifdef RECS_C11

size_t recs_platform_page_size(void) {
    return 4096;
}

void *recs_platform_map(size_t bytes) {
    (void)bytes;
    return NULL;
}

bool recs_platform_commit(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
    return false;
}

void recs_platform_unmap(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

void recs_platform_prefer_huge_pages(void *start, size_t bytes) {
    (void)start;
    (void)bytes;
}

bool recs_platform_remap(recs_pages from, recs_pages to) {
    (void)from;
    (void)to;
    return false;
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

bool recs_mutex_try_lock(recs_mutex *mutex) {
    return mtx_trylock(mutex) == thrd_success;
}

void recs_mutex_unlock(recs_mutex *mutex) {
    mtx_unlock(mutex);
}

void recs_thread_yield(void) {
    thrd_yield();
}

#endif
