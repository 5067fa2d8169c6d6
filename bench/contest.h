/* A contest is one workload at one size, or one game, under one allocator, with an entry for each
 * library. */
#ifndef ECSUITE_BENCH_CONTEST_H
#define ECSUITE_BENCH_CONTEST_H

#include "bench/arguments.h"
#include "bench/game/play.h"

/* One number a round; none unless the entry's verdict is a pass. */
typedef ARRAY(double) sample_array;

typedef struct entry {
    const library *library;
    verdict verdict; /* VERDICT_PASS until a round says otherwise */
    uint32_t rounds;
    sample_array samples;
    double allocations;
    char *message; /* null for a pass */

    /* Of a game that is timed. */
    sample_array worst_us, peak_bytes, phase_us[PHASE_COUNT];
} entry;

typedef struct contest {
    char *name;
    const workload *work; /* one of these two is null */
    const game *game;
    program *steps; /* made when an entry first needs it */
    uint32_t entities;
    const char *allocator;
    metric metric;
    uint32_t rounds;
    ARRAY(entry) entries;
} contest;

typedef ARRAY(contest) contest_array;

contest_array contests_plan(const bench_arguments *arguments, const library_array *libraries);
void contests_free(contest_array *contests);

void entry_record(entry *self, const round_reply *answer);
void entry_record_game(entry *self, metric chosen, const play_result *result);

static inline bool contest_times_game(const contest *self) {
    return self->game && self->metric == METRIC_TIME;
}

/* The adapter's words on how it keeps parents and targets, if they matter here; else null. */
const char *entry_note(const contest *current, const entry *self);

/* As result files spell them. */
const char *contest_unit(const contest *self);
const char *verdict_name(verdict outcome);

#endif
