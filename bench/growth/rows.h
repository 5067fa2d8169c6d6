/* A study, for the result file. */
#ifndef ECSUITE_GROWTH_ROWS_H
#define ECSUITE_GROWTH_ROWS_H

#include "bench/growth/arguments.h"
#include "bench/growth/finding.h"
#include "common/results.h"

json_t *rows_start(const growth_arguments *arguments);
void rows_add(json_t *results, const growth_arguments *arguments, const finding *found);

#endif
