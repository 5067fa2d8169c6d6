#ifndef CONFORMANCE_PRINT_DIFFERENCES_H
#define CONFORMANCE_PRINT_DIFFERENCES_H

#include "adapters/host/library.h"

/* What changes in a move from the first library to each of the others. */
void print_differences(const library_array *libraries);

#endif
