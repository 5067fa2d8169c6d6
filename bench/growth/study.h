/* Measures every setting on one trace. */
#ifndef ECSUITE_GROWTH_STUDY_H
#define ECSUITE_GROWTH_STUDY_H

#include "bench/growth/arguments.h"
#include "bench/growth/trial.h"

/* Drops the allocators that are not on this machine, or exits if the user named one of them. */
void study_confirm_allocators(growth_arguments *arguments, const char *plugin);

trial_array study_run(const growth_arguments *arguments, const trace *played, const char *plugin);

#endif
