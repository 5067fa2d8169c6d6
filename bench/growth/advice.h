/* Which setting to use. */
#ifndef ECSUITE_GROWTH_ADVICE_H
#define ECSUITE_GROWTH_ADVICE_H

#include "bench/growth/trial.h"
#include "common/text.h"

typedef struct advice {
    text_buffer words;              /* a sentence a line */
    text_buffer code;               /* code.h adds it */
    const trial *chosen, *baseline; /* the second reserves up front; either may be null */
    const trial *smallest;          /* where nothing fits the budget */
} advice;

/* Marks the frontier and the recommended trial, and says why. A budget of 0 is none. */
advice advise(trial_array *trials, uint64_t budget);
void advice_free(advice *self);

#endif
