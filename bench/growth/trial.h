/* One policy on one allocator, and what was measured of it on a trace. */
#ifndef ECSUITE_GROWTH_TRIAL_H
#define ECSUITE_GROWTH_TRIAL_H

#include "bench/growth/policy.h"
#include "bench/growth/shared_results.h"

/* The largest values in a run of frames. */
typedef struct series_point {
    uint64_t frame, live, capacity, bytes;
    double ns;
} series_point;

enum { SERIES_POINTS = 400 };

typedef struct trial {
    policy policy;
    const char *allocator;
    bool searched; /* the search tried it; nobody asked for it */
    bool outside;  /* it has no bytes but resident ones, and no slack */
    bool surveyed; /* it has allocations, and bytes in its series */
    char *mishap;  /* why it has no figures; null if it has */

    /* These are the same in every run. */
    ARRAY(uint32_t) capacities;
    lab_reading end;
    uint64_t estimated_bytes, worst_slack;
    double mean_slack;
    ARRAY(series_point) series;

    /* One of each a round, and in `frame_ns` one for each frame of each round. */
    ARRAY(double) totals_ns, worst_frames_ns;
    ARRAY(float) frame_ns;

    uint64_t resident_peak_bytes; /* the most in any round, since a budget must hold in all */

    /* Medians over the rounds. */
    double total_ns, worst_frame_ns, p99_frame_ns;
    double process_ns; /* 0 if hyperfine did not time it */

    bool frontier, recommended;
} trial;

typedef ARRAY(trial) trial_array;

/* Adds one of `frames` frames to the series. They come in order. */
void trial_plot(trial *self, size_t frames, series_point frame);
/* The round's frames go into `frame_ns`. */
void trial_add_round(trial *self, double total_ns, uint64_t resident_peak_bytes);
double trial_ns_spent(const trial *self);

void trial_take_survey(trial *self, const shared_run *shared);
void trial_take_round(trial *self, const shared_run *shared);
/* Works out the medians, after at least one round. */
void trial_conclude(trial *self);
void trials_free(trial_array *trials);

static inline size_t trial_resizes(const trial *self) {
    return self->capacities.count ? self->capacities.count - 1 : 0;
}

static inline bool trial_is_own(const trial *self) {
    return self->policy.settings.growth == LAB_OWN;
}

static inline bool trial_is_baseline(const trial *self) {
    return self->policy.settings.growth == LAB_RESERVE;
}

#endif
