/* The schedule: which process runs when. */
#ifndef ECSUITE_BENCH_ROUNDS_H
#define ECSUITE_BENCH_ROUNDS_H

#include "bench/contest.h"

/* Exits with STATUS_BAD_INPUT if this machine lacks an allocator or a tool that was asked for. */
void rounds_require_tools(const bench_arguments *arguments);

/* Fills in every entry, or exits on Ctrl-C. */
void rounds_run(const bench_arguments *arguments, contest_array *contests);

#endif
