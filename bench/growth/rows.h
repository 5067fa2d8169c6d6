/* A study, for the result file. */
#ifndef ECSUITE_GROWTH_ROWS_H
#define ECSUITE_GROWTH_ROWS_H

#include "bench/growth/advice.h"
#include "bench/growth/arguments.h"
#include "common/results.h"

json_t *rows_start(const growth_arguments *arguments);
void rows_add(json_t *results, const growth_arguments *arguments, const trace *played,
              const trial_array *trials, const advice *given);

#endif
