/* What can be read from outside a library, other than the clock. */
#ifndef ECSUITE_BENCH_GAUGES_H
#define ECSUITE_BENCH_GAUGES_H

#include <stdbool.h>
#include <stdint.h>

/* Anonymous resident memory, which leaves out the pages of code that a first call brings in. */
uint64_t gauge_resident_bytes(void);

/* All that is mapped, touched or not. */
uint64_t gauge_reserved_bytes(void);

/* Null unless the counting library is preloaded. */
typedef uint64_t allocation_gauge(void);
allocation_gauge *gauge_allocations(void);

/* Callgrind runs the set-up uninstrumented, and counts a thread's instructions between toggles. */
bool gauge_instructions_available(void);
void gauge_instructions_prepare(void);
void gauge_instructions_toggle(void);

#endif
