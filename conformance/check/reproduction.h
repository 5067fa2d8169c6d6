/* The program that a known failure cites at the end of its reason, as in `(repro/NAME)`. */
#ifndef CONFORMANCE_CHECK_REPRODUCTION_H
#define CONFORMANCE_CHECK_REPRODUCTION_H

#include "conformance/cli/known.h"

/* A new object from the name of each file to its text: the program, then the headers beside it
 * that it includes. Null if the reason cites none, or the list has no such file beside it. */
json_t *reproduction_json(const known_list *list, const known_failure *entry);

#endif
