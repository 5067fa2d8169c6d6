/* The numbered clauses, read from the pages of the spec. */
#ifndef CONFORMANCE_CLAUSES_H
#define CONFORMANCE_CLAUSES_H

#include <jansson.h>

/* A new object from each clause's number to its text, on one line. */
json_t *clauses_load(void);

/* A new string: the clause's first sentence, or "" if there is no such clause. */
char *clause_summary(const json_t *clauses, const char *number);

#endif
