/* A sequence as a case that `check` replays, and the way back. */
#ifndef FUZZ_CASEFILE_H
#define FUZZ_CASEFILE_H

#include "conformance/fuzz/sequence.h"
#include "conformance/language/reader.h"

/* Names the labels in the order in which they are bound: e1, e2, t1, q1. */
void sequence_name_labels(sequence *self);

/* A new string. The head has the clauses that the last steps fall under, and as `given` the
 * library's declarations that the sequence runs into. The labels must have names. */
char *sequence_to_case(const sequence *self, const rulebook *rules, const char *name);

/* The model's expectations replace those of the case. False if it cannot be read. */
bool sequence_from_case(const written_case *source, const rulebook *rules, sequence *out);
bool sequence_from_text(const char *text, const rulebook *rules, sequence *out);

#endif
