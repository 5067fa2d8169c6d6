/* A study, for the terminal. */
#ifndef ECSUITE_GROWTH_TABLE_H
#define ECSUITE_GROWTH_TABLE_H

#include "bench/growth/arguments.h"
#include "bench/growth/finding.h"

void table_print(const growth_arguments *arguments, const finding *found);

#endif
