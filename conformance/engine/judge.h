/* Holds the executor's last answer against what its step expects. */
#ifndef CONFORMANCE_JUDGE_H
#define CONFORMANCE_JUDGE_H

#include "conformance/engine/executor.h"

/* An answer with a fault, or of UNSUPPORTED, never passes. It binds the label of a `keep`. */
bool judge_passes(executor *run, const step *last);

/* The answer as an expectation that it alone meets, with lists in the order of their labels. Null
 * if all that there is to say is that the step succeeded. */
expectation *judge_observe(const executor *run, const step *last, arena *memory);

/* A new string for an answer that did not pass: "expected 2, got 3". */
char *judge_explain(const executor *run, const step *last, const script *names);

#endif
