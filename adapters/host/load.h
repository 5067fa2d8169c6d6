/* Asks an adapter what it is. */
#ifndef ECSUITE_HOST_LOAD_H
#define ECSUITE_HOST_LOAD_H

#include "adapters/host/isolate.h"
#include "adapters/host/library.h"

/* Loads each of these in a process of its own, all at once, and fills in `claims` and `timed`.
 * failures[i] becomes null, or a new string that says why that adapter cannot be used. */
void libraries_describe(library *libraries, size_t count, char **failures);

#endif
