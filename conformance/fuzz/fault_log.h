/* The faults that a search has met, each once, and those that were known before it. */
#ifndef FUZZ_FAULT_LOG_H
#define FUZZ_FAULT_LOG_H

#include "conformance/fuzz/generator.h"
#include "conformance/fuzz/listing.h"
#include "conformance/fuzz/reduce.h"

typedef struct fault {
    const known_failure *known;     /* or null */
    const known_failure *resembles; /* or null; only for a new one */
    ARRAY(trait_set) needs;         /* of each of its cases and findings */
    uint64_t hits;                  /* 0 for a known one that has not been met */
    uint64_t repeats;               /* how strongly sequences keep clear of it */

    /* When it was first met. */
    finding first;
    uint64_t operations;
    double seconds;
    char *file, *replay; /* null for a known one */

    /* For listing a new one: enough cases to cover all its findings, and if any can pass. */
    string_array cases;
    const known_failure *bare_line; /* that its name fits, or null */
    ARRAY(uint64_t) origins;        /* the numbers of the sequences that met it */
    trait_set changes;              /* in those cases */
    bool is_unstable;
} fault;

typedef struct fault_log {
    listing listed;
    bool gathers_cases; /* of new faults */
    double repeat_cost; /* of meeting a fault again, where a plug-in's is 1 */
    goal_array known_goals, new_goals;
    ARRAY(fault) faults;
} fault_log;

/* Takes over the list, and replays its cases. */
void fault_log_open(fault_log *self, const testbed *bed, known_list known);

/* Takes over the finding. Gives its fault if this search had not met that before, else null. */
fault *fault_log_enter(fault_log *self, const testbed *bed, finding found, recipe origin);

size_t fault_log_new_faults(const fault_log *self);
size_t fault_log_faults_met(const fault_log *self);
void fault_log_free(fault_log *self);

#endif
