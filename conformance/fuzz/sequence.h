/* A script that the fuzzer made. Its expectations come from the model, which also decides what
 * stays in it, so any list of steps can be turned into a fair sequence. */
#ifndef FUZZ_SEQUENCE_H
#define FUZZ_SEQUENCE_H

#include "conformance/engine/oracle.h"

/* A library's claims under each conflict policy that it offers. */
typedef struct rulebook {
    claims by_policy[2];
    bool has_both;
} rulebook;

rulebook *rulebook_new(const claims *library);

typedef struct sequence {
    script script;
    bool last_wins; /* the world is set up so, in a library that offers both policies */
    bool writes_to_the_dead;
} sequence;

static inline const claims *claims_for(const rulebook *rules, const sequence *steps) {
    return &rules->by_policy[steps->last_wins];
}

/* Builds a sequence step by step. It must not move once it is started. */
typedef struct annotator {
    oracle spec;
    sequence *out;
    bool placeholders_unknown, skipped_unknown; /* from some step on */
    bool slots_unknown; /* the capacity no longer follows from the slots handed out */
    bool filled, has_ended;
} annotator;

/* `out` is empty but for its policy. */
void annotator_start(annotator *self, const rulebook *rules, sequence *out);
void annotator_finish(annotator *self);

/* Appends a copy of the step with the model's answer as its expectation. False if the step is left
 * out: it names a label that nothing bound, or the library lacks it or leaves it undefined. */
bool annotator_add(annotator *self, const step *next);

/* Whether the step, if it came next, would add to, set, remove from or clear a dead entity. */
bool annotator_is_dead_write(const annotator *self, const step *next);

/* A new sequence from those of the steps that can stay. */
sequence sequence_from(const rulebook *rules, const step_array *steps, bool last_wins);

static inline sequence sequence_copy(const rulebook *rules, const sequence *source) {
    return sequence_from(rules, &source->script.steps, source->last_wins);
}

/* Takes out a step that the library answered with `unsupported`. The types that it named stay
 * defined, and the steps before it stay as they are. */
void sequence_leave_out(sequence *self, const rulebook *rules, size_t index);

#endif
