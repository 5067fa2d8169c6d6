/* What `ecsuite growth` was asked to do. */
#ifndef ECSUITE_GROWTH_ARGUMENTS_H
#define ECSUITE_GROWTH_ARGUMENTS_H

#include "bench/game/game.h"
#include "bench/growth/policy.h"
#include "bench/trace/trace.h"

typedef struct growth_arguments {
    policy_array policies;
    string_array adapters;
    ARRAY(trace) traces;
    game_array games;
    ARRAY(const char *) component_texts;
    lab_game game;
    string_array allocators;
    bool allocators_named, policies_named, search_named;
    uint64_t budget; /* 0 for none */
    uint64_t rounds, seed;
    double timeout; /* 0 to let the trace's size decide */
    const char *json;
} growth_arguments;

/* Exits with STATUS_BAD_INPUT on any misuse, a bad trace file included. */
growth_arguments arguments_read(int argc, char **argv);
void arguments_free(growth_arguments *arguments);

#endif
