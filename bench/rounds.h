/* The schedule: which process runs when. */
#ifndef ECSUITE_BENCH_ROUNDS_H
#define ECSUITE_BENCH_ROUNDS_H

#include "bench/contest.h"

/* Fills in every entry, or exits on Ctrl-C. */
void rounds_run(const bench_arguments *arguments, contest_array *contests);

#endif
