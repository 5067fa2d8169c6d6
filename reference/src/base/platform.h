/* Everything that needs the operating system. One of platform_posix.c, platform_win32.c and
 * platform_c11.c provides it, and the other two compile to nothing. platform.c has what two share.
 */
#ifndef RECS_PLATFORM_H
#define RECS_PLATFORM_H

#include <recs/detail/compiler.h>

#ifdef _WIN32
#define RECS_WIN32
/* An SRWLOCK, without the macros that windows.h would bring to every file. */
typedef struct recs_mutex {
    void *state;
} recs_mutex;
#elif (defined(__unix__) || defined(__APPLE__)) && !defined(RECS_PORTABLE)
#define RECS_POSIX
#include <pthread.h>
typedef pthread_mutex_t recs_mutex;
#else
#define RECS_C11
#include <threads.h>
typedef mtx_t recs_mutex;
#endif

#ifdef __GNUC__
#define RECS_NOINLINE __attribute__((noinline))
#define RECS_PREFETCH_FAR(address) __builtin_prefetch(address, 0, 2)
#else
#define RECS_NOINLINE
#define RECS_PREFETCH_FAR(address) ((void)(address))
#endif

#define RECS_CACHE_LINE 64
#define RECS_HUGE_PAGE ((size_t)2 << 20)

static inline void recs_prefetch_bytes(const void *start, size_t bytes) {
    for (size_t at = 0; at < bytes; at += RECS_CACHE_LINE)
        RECS_PREFETCH((const void *)((uintptr_t)start + at));
}

/* The heap. `size` is a multiple of `alignment`. */
void *recs_platform_allocate(size_t size, size_t alignment);
void recs_platform_free(void *block);

size_t recs_platform_page_size(void);

/* Address space, of which the committed parts read as zeros, and take memory only where they are
 * written. Null or false if refused. */
void *recs_platform_map(size_t bytes);
bool recs_platform_commit(void *start, size_t bytes);
void recs_platform_unmap(void *start, size_t bytes);
void recs_platform_prefer_huge_pages(void *start, size_t bytes);

/* Whole pages of a mapping. */
typedef struct recs_pages {
    unsigned char *start;
    size_t bytes;
} recs_pages;

/* Hands the pages of `from` to `to`, which is unused and no shorter, without a copy. `from` is then
 * unmapped, and a system that can do this can also unmap the rest piece by piece. False if nothing
 * was done. */
bool recs_platform_remap(recs_pages from, recs_pages to);

bool recs_mutex_init(recs_mutex *mutex);
void recs_mutex_destroy(recs_mutex *mutex);
void recs_mutex_lock(recs_mutex *mutex);
bool recs_mutex_try_lock(recs_mutex *mutex);
void recs_mutex_unlock(recs_mutex *mutex);
void recs_thread_yield(void);

/* Differs between running threads, barring a rare clash. */
uint32_t recs_thread_token(void);

#endif
