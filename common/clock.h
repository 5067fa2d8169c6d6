/* The monotonic clock. */
#ifndef ECSUITE_COMMON_CLOCK_H
#define ECSUITE_COMMON_CLOCK_H

#include <stdint.h>

uint64_t clock_ns(void);
double clock_seconds(void);

#endif
