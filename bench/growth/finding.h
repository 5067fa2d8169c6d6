/* What was measured of one library on one trace or game, and what follows from it. */
#ifndef ECSUITE_GROWTH_FINDING_H
#define ECSUITE_GROWTH_FINDING_H

#include "adapters/host/library.h"
#include "bench/game/game.h"
#include "bench/growth/advice.h"

typedef struct finding {
    const library *library;
    const char *subject; /* as results name it: "ramp:50000", "game:colony" */
    const trace *trace;  /* null for a game file */
    const game *game;    /* null in recs's own lab; else it was measured from outside */
    trial_array trials;
    advice given;
    bool fell_short; /* the library gave a wrong result, crashed or could not play */
} finding;

#endif
