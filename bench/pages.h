/* The suite's own memory in a process that is measured. */
#ifndef ECSUITE_BENCH_PAGES_H
#define ECSUITE_BENCH_PAGES_H

#include <stddef.h>
#include <stdint.h>

enum { PAGE_BYTES = 4096 };

/* Zeroed memory from outside the heap, which is left for the library alone. It is never freed. */
void *outside_heap(size_t count, size_t size);

/* A hypervisor may take free pages back from its guest, and a fault on one then costs tens of times
 * as much. Which library meets such pages is luck, so this sees that the next ones to be handed out
 * were in use a moment ago. */
void recycle_pages_for(uint32_t entities);

#endif
