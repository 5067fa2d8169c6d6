/* Everything that needs the operating system. Without POSIX, C11 threads and the heap serve. */
#ifndef RECS_PLATFORM_H
#define RECS_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if (defined(__unix__) || defined(__APPLE__)) && !defined(RECS_PORTABLE)
#define RECS_POSIX
#include <pthread.h>
typedef pthread_mutex_t recs_mutex;
#else
#include <threads.h>
typedef mtx_t recs_mutex;
#endif

#ifdef __GNUC__
#define RECS_NOINLINE __attribute__((noinline))
#define RECS_PREFETCH(address) __builtin_prefetch(address)
#define RECS_PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2)
#else
#define RECS_NOINLINE
#define RECS_PREFETCH(address) ((void)(address))
#define RECS_PREFETCH_FAR(address) ((void)(address))
#endif

#define RECS_CACHE_LINE 64
#define RECS_HUGE_PAGE ((size_t)2 << 20)

static inline void recs_prefetch_bytes(const void *start, size_t bytes) {
    for (size_t at = 0; at < bytes; at += RECS_CACHE_LINE)
        RECS_PREFETCH((const void *)((uintptr_t)start + at));
}

/* Address space that reads as zeros and takes memory only where it is written. Null if refused. */
void *recs_platform_map(size_t bytes);
void recs_platform_unmap(void *start, size_t bytes);
void recs_platform_prefer_huge_pages(void *start, size_t bytes);

bool recs_mutex_init(recs_mutex *mutex);
void recs_mutex_destroy(recs_mutex *mutex);
void recs_mutex_lock(recs_mutex *mutex);
void recs_mutex_unlock(recs_mutex *mutex);
void recs_thread_yield(void);

/* Differs between running threads, barring a rare clash. */
uint32_t recs_thread_token(void);

#endif
