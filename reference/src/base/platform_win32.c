#include "base/platform.h"

#ifdef RECS_WIN32

#include <malloc.h>
#include <windows.h>

_Static_assert(sizeof(recs_mutex) == sizeof(SRWLOCK), "a mutex stands for an SRWLOCK");

void *recs_platform_allocate(size_t size, size_t alignment) {
    return _aligned_malloc(size, alignment);
}

void recs_platform_free(void *block) {
    _aligned_free(block);
}

size_t recs_platform_page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

void *recs_platform_map(size_t bytes) {
    return VirtualAlloc(NULL, bytes, MEM_RESERVE, PAGE_NOACCESS);
}

bool recs_platform_commit(void *start, size_t bytes) {
    return VirtualAlloc(start, bytes, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void recs_platform_unmap(void *start, size_t bytes) {
    (void)bytes;
    VirtualFree(start, 0, MEM_RELEASE);
}

/* Large pages take a privilege that games do not have. */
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
    InitializeSRWLock((SRWLOCK *)mutex);
    return true;
}

void recs_mutex_destroy(recs_mutex *mutex) {
    (void)mutex;
}

void recs_mutex_lock(recs_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

bool recs_mutex_try_lock(recs_mutex *mutex) {
    return TryAcquireSRWLockExclusive((SRWLOCK *)mutex) != 0;
}

void recs_mutex_unlock(recs_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void recs_thread_yield(void) {
    SwitchToThread();
}

uint32_t recs_thread_token(void) {
    return GetCurrentThreadId();
}

#endif
