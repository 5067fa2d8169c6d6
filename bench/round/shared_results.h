/* What the runner asks of one round's process, and the answer. It lies in shared memory, whose
 * descriptor is that process's one argument, so nothing that a library prints can disturb it. */
#ifndef ECSUITE_BENCH_ROUND_SHARED_RESULTS_H
#define ECSUITE_BENCH_ROUND_SHARED_RESULTS_H

#include <limits.h>

#include "bench/workload.h"

typedef enum metric { METRIC_TIME, METRIC_INSTRUCTIONS, METRIC_ALLOCATIONS } metric;

static inline const char *metric_name(metric chosen) {
    return (const char *[]){"time", "instructions", "allocations"}[chosen];
}

typedef struct round_request {
    char plugin[PATH_MAX]; /* "" only confirms that the allocator and the metric can be had */
    char allocator[16];
    char title[64];    /* of the workload or the game, for the name of a profile */
    uint32_t workload; /* an index into workloads[] */
    uint32_t entities;
    uint64_t seed;
    workload_settings settings;
    metric metric;
} round_request;

typedef enum verdict {
    VERDICT_NONE, /* the process ended before it had one */
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_UNSUPPORTED,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_ERROR,
} verdict;

typedef struct round_reply {
    verdict verdict;
    double figure;       /* in the workload's own unit */
    double allocations;  /* in the counted regions of one pass, if they are being counted */
    uint64_t operations; /* in all counted regions */
    char message[1024];
} round_reply;

typedef struct shared_round {
    round_request request;
    round_reply reply;
} shared_round;

#endif
