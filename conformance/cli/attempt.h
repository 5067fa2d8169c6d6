/* One case on one library. This is what runs in the case's own process. */
#ifndef CONFORMANCE_ATTEMPT_H
#define CONFORMANCE_ATTEMPT_H

#include "adapters/host/library.h"
#include "conformance/battery/battery.h"
#include "conformance/engine/hint.h"
#include "conformance/engine/outcome.h"

typedef enum attempt_phase {
    PHASE_PREPARING, /* only the suite's own code has run */
    PHASE_LOADING,
    PHASE_RUNNING,
    PHASE_FREEING,
} attempt_phase;

/* Lives in shared memory, so that it says how far a process came that did not finish. */
typedef struct attempt_report {
    attempt_phase phase;
    size_t line;
    size_t steps_done;
    outcome outcome;
    bool is_other_choice;
    bool follows_others; /* in the same server */
    double seconds;
    char step[256]; /* the failing step as it ran, if it was made by a repeat */
    char message[2048];
    char hint[HINT_SIZE];
} attempt_report;

typedef struct attempt {
    const library *subject;
    const battery_case *tried;
    attempt_report *report;
    backend **kept_open; /* null, or where the library stays open for the next attempt */
} attempt;

/* An isolate_function, whose argument is an attempt. */
void attempt_run(void *argument);
/* The same, for a written case whose process ended in a step. It fills the hint alone. */
void attempt_find_hint(void *argument);

#endif
