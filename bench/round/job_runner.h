/* Runs one job: calls the passes, reads the clock, and judges what the loop gave. */
#ifndef ECSUITE_BENCH_ROUND_JOB_RUNNER_H
#define ECSUITE_BENCH_ROUND_JOB_RUNNER_H

#include <ecsuite/timed.h>

#include "bench/round/shared_results.h"

/* Writes the reply and ends the process. */
_Noreturn void job_runner_run(shared_round *shared, const ecsuite_timed *timed);

#endif
