/* A study, for the terminal. */
#ifndef ECSUITE_GROWTH_TABLE_H
#define ECSUITE_GROWTH_TABLE_H

#include "bench/growth/advice.h"
#include "bench/growth/arguments.h"

void table_print(const growth_arguments *arguments, const trace *played, const trial_array *trials,
                 const advice *given);

#endif
