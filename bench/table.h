/* The results as the terminal shows them. */
#ifndef ECSUITE_BENCH_TABLE_H
#define ECSUITE_BENCH_TABLE_H

#include "bench/contest.h"

void table_print(const bench_arguments *arguments, const library_array *libraries,
                 const contest_array *contests, double stolen);

#endif
