/* What a run's results add up to. */
#ifndef CONFORMANCE_VERDICTS_H
#define CONFORMANCE_VERDICTS_H

#include "conformance/check/run.h"

typedef struct tally {
    size_t cases, passed, unsupported, other_choice, known, failed, errors;
} tally;

tally tally_profile(const check_run *run, size_t subject, profile which);

/* conforms, partial (the rest is unsupported), known-failures, fails, unsupported or error. */
const char *tally_verdict(tally counts);

/* A failure that the known-failures file does not list. */
bool result_is_new_failure(const case_result *result);

/* A pass that it lists, and not as unstable. */
bool result_is_unexpected_pass(const case_result *result);

/* Whether a line of a known-failures file names no case, selected or not. */
bool known_is_stale(const check_run *run, const known_failure *entry);

/* The run's exit status. */
int run_status(const check_run *run);

#endif
