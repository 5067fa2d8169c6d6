/* A contest is one workload at one size under one allocator, with an entry for each library. */
#ifndef ECSUITE_BENCH_CONTEST_H
#define ECSUITE_BENCH_CONTEST_H

#include "adapters/host/library.h"
#include "bench/arguments.h"

typedef struct entry {
    const library *library;
    verdict verdict;       /* VERDICT_PASS until a round says otherwise */
    ARRAY(double) samples; /* one a round; none unless the verdict is a pass */
    double allocations;
    char *message; /* null for a pass */
} entry;

typedef struct contest {
    const workload *work;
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

/* As result files spell them. */
const char *contest_unit(const contest *self);
const char *verdict_name(verdict outcome);

#endif
