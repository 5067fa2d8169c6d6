/* The data that a job is given. The same request gives the same data to every library. */
#ifndef ECSUITE_BENCH_ROUND_INPUTS_H
#define ECSUITE_BENCH_ROUND_INPUTS_H

#include <ecsuite/timed.h>
#include <stddef.h>

#include "bench/round/shared_results.h"
#include "common/random.h"

/* Fills in all of the job but `frame` and the functions. */
void inputs_make(const round_request *request, ecsuite_job *job);

/* Draws the lists of `frame`, pass by pass. */
typedef struct frame_dealer {
    ecsuite_frame lists;

    rng generator;
    uint32_t entities, churned, passes_dealt;
    uint32_t *deck, *lookups, *toggles, *deaths;
} frame_dealer;

frame_dealer frame_dealer_new(const round_request *request);
void frame_deal(frame_dealer *dealer);

#endif
