/* A shift is what one isolated process runs: one case, or for a server that takes many, case after
 * case until one fails. */
#ifndef CONFORMANCE_SHIFT_H
#define CONFORMANCE_SHIFT_H

#include <stdatomic.h>

#include "conformance/check/run.h"
#include "conformance/cli/attempt.h"

/* The cases that no shift has taken. Positions are those of the run's results. */
typedef struct case_queue {
    const check_run *run;
    size_t *order;
    atomic_size_t *taken;    /* in shared memory, */
    attempt_report *reports; /* and so are these, by position */
} case_queue;

case_queue queue_make(const check_run *run);
void queue_free(case_queue *self);

/* False if none is left, or if the next is not for `subject`, which may be null for any. */
bool queue_take(const case_queue *self, const library *subject, size_t *position);

attempt queue_attempt(const case_queue *self, size_t position);

typedef struct shift {
    const case_queue *queue;
    size_t first;
} shift;

/* An isolate_function, whose argument is a shift. It sends the position of each further case as it
 * takes it on. */
void shift_run(void *argument);

#endif
