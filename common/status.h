/* Exit statuses, and the ways in which a command reports trouble. */
#ifndef ECSUITE_COMMON_STATUS_H
#define ECSUITE_COMMON_STATUS_H

#include <stdbool.h>

#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

enum exit_status {
    STATUS_OK = 0,         /* all is well, or inconclusive */
    STATUS_FELL_SHORT = 1, /* a library failed or regressed */
    STATUS_BAD_INPUT = 2,  /* bad usage or input */
    STATUS_BROKEN = 3,     /* the suite itself broke */
};

/* Print "ecsuite: MESSAGE" to standard error, with control characters made harmless. */
void warning(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fatal_input(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void fatal_broken(const char *format, ...) PRINTF_LIKE(1, 2);

/* Flushes standard output and returns `status`, or exits with STATUS_BROKEN if output was lost. */
int finish_output(int status);

/* Why something failed, for code that must not exit: readers, and whatever libFuzzer drives. */
typedef struct problem {
    char message[2048];
} problem;

/* Returns false, so that a caller can write `return problem_set(...)`. The old message may be one
 * of the values. */
bool problem_set(problem *why, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
