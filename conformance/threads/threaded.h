/* The cases that need real threads. They are written in C, and run beside the battery's others. */
#ifndef CONFORMANCE_THREADED_H
#define CONFORMANCE_THREADED_H

#include "conformance/language/reader.h"

typedef struct threaded_case {
    const char *name, *summary, *file;
    profile profile;
    const char *clauses[4];
    case_premises premises; /* beside `threads`. No model runs first, so these must be complete */
    bool (*run)(backend *target, const claims *library, problem *why);
} threaded_case;

extern const threaded_case parallel_recording, parallel_transfers, parallel_spawners,
    parallel_workers;

/* Ends at null. */
extern const threaded_case *const threaded_cases[];

#endif
