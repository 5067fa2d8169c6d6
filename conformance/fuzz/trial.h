/* One sequence on a library. */
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "adapters/host/library.h"
#include "conformance/engine/hint.h"
#include "conformance/engine/outcome.h"
#include "conformance/fuzz/sequence.h"

enum { MOST_LEFT_OUT = 1024 };

/* Can live in shared memory, where it says how far a process came that did not finish. */
typedef struct trial_record {
    outcome outcome;
    bool is_loaded;       /* the adapter */
    bool lacks_operation; /* it failed by answering `unsupported` to what every library must have */
    size_t at; /* the step that is running or failed; the count, once the worlds are freed */
    size_t left_out_count;
    uint32_t left_out[MOST_LEFT_OUT]; /* each step that the library did not support, in turn */
    char message[2048];
    char hint[HINT_SIZE];
} trial_record;

/* A library that is open in this process. */
typedef struct open_library {
    const rulebook *rules;
    backend *target;
    bool is_model;
} open_library;

open_library trial_open(const library *subject, const rulebook *rules);

/* Steps that the library does not support are taken out of the sequence, and after a wrong answer
 * so are those that follow. A wrong answer gets a message and a hint if the labels have names. */
outcome trial_run(const open_library *opened, sequence *tried, trial_record *record);

/* The same in a process of its own, so the outcome may be a crash or a timeout. OUTCOME_ERROR if
 * the run was interrupted or the adapter did not load. `output` may be null. */
outcome trial_run_isolated(const library *subject, const rulebook *rules, isolate_caps caps,
                           sequence *tried, trial_record *record, char **output);

/* Runs the sequences in one process of their own, until one does not pass. Gives the index of the
 * last that ran, which the record is about. */
size_t trial_run_until_failure(const library *subject, const rulebook *rules, isolate_caps caps,
                               sequence *const *tried, size_t count, trial_record *record);

/* Makes the changes to the sequence that another process made to its copy, as its record tells. */
void trial_follow(sequence *tried, const rulebook *rules, const trial_record *record);

#endif
