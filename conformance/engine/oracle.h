/* The model, set up as one library: it says what that library must answer to a step, or why the
 * step cannot be sent to it. */
#ifndef CONFORMANCE_ORACLE_H
#define CONFORMANCE_ORACLE_H

#include "conformance/engine/executor.h"
#include "conformance/model/model.h"

/* It must not move once it is started. */
typedef struct oracle {
    backend gate;
    const claims *library;
    model *model;
    executor run;

    /* Of the last step. */
    const char *lacks;     /* a feature, type or limit */
    const char *undefined; /* the model's reason */
    bool number_unknown;
    list_slack slack;
    ARRAY(uint32_t) defined; /* the types that it registered */
} oracle;

/* The claims must outlive the oracle. */
void oracle_start(oracle *self, const claims *library);
void oracle_free(oracle *self);

/* False if the step must not be sent. Nothing has then changed, except that the step's types may
 * have been defined, and that `leaks` may have freed every world. Otherwise the answer is in `run`.
 */
bool oracle_run(oracle *self, const step *next);

/* A new string: why the last step must not be sent. */
char *oracle_refusal(const oracle *self);

/* The last answer as an expectation, with the members that its list may also have. */
expectation *oracle_observe(const oracle *self, const step *last, arena *memory);

/* Whether the list of the last answer may have members that the expectation does not allow. */
bool oracle_allows_more_than(const oracle *self, const expectation *expected);

/* Whether nothing can be said of the list that the last step gave. */
bool oracle_lacks_the_list(const oracle *self, const step *last);

/* Whether a library's declarations leave part of the last answer open. */
bool oracle_is_unsure(const oracle *self);

#endif
