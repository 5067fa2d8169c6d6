/* The command line of `ecsuite bench`. */
#ifndef ECSUITE_BENCH_ARGUMENTS_H
#define ECSUITE_BENCH_ARGUMENTS_H

#include "bench/game/game.h"
#include "bench/round/shared_results.h"
#include "common/options.h"

/* With fewer rounds, Mann-Whitney can never call a difference. */
enum { FEWEST_ROUNDS_TO_TELL = 4 };

/* With every default filled in, except where a comment says otherwise. */
typedef struct bench_arguments {
    string_array adapters, allocators;
    string_array workloads; /* empty for all, unless games are named */
    game_array games;
    bool games_named;
    count_array sizes;
    bool full;
    bool sizes_named;
    bool usual_sizes; /* those of a run with no options */
    workload_settings settings;
    metric metric;
    uint32_t rounds;
    uint32_t rounds_if_slow; /* for large worlds, and for servers */
    uint64_t seed;
    double timeout;  /* 0 to go by the size */
    uint64_t memory; /* likewise */
    const char *json;
} bench_arguments;

/* Exits with STATUS_BAD_INPUT on any misuse. */
bench_arguments arguments_read(int argc, char **argv);
void arguments_free(bench_arguments *arguments);

#endif
