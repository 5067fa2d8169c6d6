/* Runs steps on any backend: makes worlds and defines types when they are first needed, binds
 * labels, and lets go of everything in the order that the ABI promises. */
#ifndef CONFORMANCE_EXECUTOR_H
#define CONFORMANCE_EXECUTOR_H

#include "conformance/engine/translate.h"

typedef struct executor {
    backend *target;
    bindings labels;

    /* Of the last step. The reply is in the shape of the verb's result: `number` for one answer,
     * `entities` (with `numbers` for rows), `ids` or `numbers` for a list. */
    reply answer;
    held *world;
    const call *request;
    const char *refusal; /* why the executor itself answered UNSUPPORTED, or null */

    uint32_t conflicts; /* for new worlds */
    bool set_adds, can_reserve, flush_has_map;
    bool deaths_wait, deaths_are_local;
    bool split_an_insert; /* into an add and a set */
    bool spawned_unseen;  /* so an entity may have the handle of a dead label */
    bool handles_may_repeat, reset_repeats_handles;
    uint64_t possible_deaths; /* calls so far that may have killed an entity */
    bool saw_handle_reused;   /* after a possible death, in a library that declares no such thing */
    bool reactions_kill;      /* so any call may */
    bool orders_children;
    bool keeps_ledger;
    number_map owners; /* of each resource that is held, how many */
    const claims *library;
    const step_array *steps; /* all that will be run, if that is known */
    int64_t memory_at_start;
    held everything, *home;
    translation translated;
    arena memory;
} executor;

/* `library` must outlive the executor. Its choice of `conflicts` is asked for if it has both. */
void executor_start(executor *self, backend *target, const claims *library);

/* For a real library: shows it the steps that will be run, in place. Its worlds are set up for
 * them, and `leaks` can run them again. */
void executor_foresee(executor *self, const step_array *steps);

/* The reply lasts until the next step. */
const reply *executor_run(executor *self, const step *next);

/* Lets go of every world too. */
void executor_free(executor *self);

/* For qsort(), on a reply's numbers. */
static inline int compare_numbers(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Whether each label that the step uses stands for something. If not, an entity would be handle 0,
 * and anything else a fault. */
bool executor_can_run(const executor *self, const step *next);

#endif
