/* The results as a file, which docs/results.md describes. */
#ifndef ECSUITE_BENCH_ROWS_H
#define ECSUITE_BENCH_ROWS_H

#include "bench/contest.h"

void rows_write(const bench_arguments *arguments, const library_array *libraries,
                const contest_array *contests, double stolen_percent);

#endif
