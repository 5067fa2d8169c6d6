/* Measures any library from outside, through the steps of games: under its own growth, and under
 * each policy as a schedule of its reserve calls. */
#ifndef ECSUITE_GROWTH_OUTSIDE_H
#define ECSUITE_GROWTH_OUTSIDE_H

#include "bench/game/program.h"
#include "bench/growth/arguments.h"
#include "bench/growth/finding.h"

/* Fills in the finding's trials. */
void outside_study(const growth_arguments *arguments, program *steps, finding *found);

#endif
