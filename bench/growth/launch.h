/* Starts runs of one trace, each in a fresh process. */
#ifndef ECSUITE_GROWTH_LAUNCH_H
#define ECSUITE_GROWTH_LAUNCH_H

#include "adapters/host/isolate.h"
#include "bench/growth/shared_results.h"
#include "bench/trace/trace.h"

typedef struct launcher {
    shared_run *shared;
    size_t shared_size;
    int shared_file;
    isolate_caps caps;
} launcher;

launcher launcher_open(const char *plugin, const lab_game *game, const trace *played,
                       double seconds);
void launcher_close(launcher *self);

typedef enum launch_outcome { LAUNCH_FINISHED, LAUNCH_OVER_CAP, LAUNCH_FAILED } launch_outcome;

/* The results are in the shared memory. Ends the process if it is interrupted. */
launch_outcome launch_run(launcher *self, const lab_policy *settings, const char *allocator,
                          bool survey, problem *why);

/* The median time of the whole process, as hyperfine sees it; 0 if hyperfine gives none. */
double launch_under_hyperfine(launcher *self, const lab_policy *settings, const char *allocator,
                              unsigned runs);

#endif
