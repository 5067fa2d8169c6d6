/* How much memory the process holds, a plug-in's included. */
#ifndef CONFORMANCE_MEMORY_METER_H
#define CONFORMANCE_MEMORY_METER_H

#include <stdint.h>

/* Blocks and mapped pages, or bytes in a build with a sanitizer. Only differences mean anything. */
int64_t memory_held(void);

#endif
