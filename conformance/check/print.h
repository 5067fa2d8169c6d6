/* What `check` shows on standard output. */
#ifndef CONFORMANCE_PRINT_H
#define CONFORMANCE_PRINT_H

#include "conformance/check/run.h"

/* Prints the result if it needs attention, or under --verbose if it is no plain pass. */
void print_result(const check_run *run, const case_result *result);

/* Stale lines of known-failures files, the verdicts, and the table of anomalies. */
void print_summary(const check_run *run);

/* A new string of several lines: the clauses, the place, the message and the replay command. */
char *describe_failure(const check_run *run, const case_result *result);

#endif
