/* Choosing the allocator of a program that is about to be started, and confirming it from
 * inside. */
#ifndef ECSUITE_BENCH_ALLOCATOR_H
#define ECSUITE_BENCH_ALLOCATOR_H

#include <stdbool.h>

/* "glibc" or "jemalloc". */
bool allocator_is_known(const char *name);

/* These change the environment, so call them between fork and exec. The later call's library comes
 * first. jemalloc is $ECSUITE_JEMALLOC, else the system's libjemalloc.so.2. */
void allocator_preload(const char *name);
void preload_library(const char *file);

/* Whether a call of malloc really reaches it. The loader only warns of a library that is
 * missing. */
bool allocator_in_use(const char *name);

#endif
