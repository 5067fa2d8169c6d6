/* A run of `check`: which cases, on which libraries, and how each went. */
#ifndef CONFORMANCE_RUN_H
#define CONFORMANCE_RUN_H

#include "conformance/battery/battery.h"
#include "conformance/cli/known.h"
#include "conformance/engine/outcome.h"

typedef struct case_result {
    const library *subject;
    const battery_case *tried;
    const known_failure *known; /* or null */
    bool is_done;
    bool awaits_fresh_server; /* to confirm its failure */
    bool ran_out;             /* of time or memory */
    outcome outcome;
    bool is_other_choice; /* unsupported only as it is about a choice that was not made */
    size_t line;
    double seconds;
    char *step, *message, *hint, *output; /* never null once it is done */
} case_result;

typedef ARRAY(const battery_case *) case_selection;

typedef struct check_run {
    library_array subjects;
    bool subjects_are_named;
    known_list *known; /* for each subject */
    battery bundled, own;
    case_selection selected, shard;
    size_t shard_index, shard_count;
    json_t *clauses;
    isolate_caps caps;
    size_t jobs;
    bool verbose;

    case_result *results; /* subject by subject, each with the shard's cases in order */
    size_t result_count;
    bool *nothing_can_run; /* for each subject: no selected case can, in this shard or another */
} check_run;

/* Fills `results`, and calls `on_result` with each in order. Does not return after Ctrl-C. */
void run_all_cases(check_run *self, void (*on_result)(const check_run *, const case_result *));
void run_free(check_run *self);

/* The conflict policy that the case asks for, or else the one that the library runs it under. */
bool result_has_last_wins(const case_result *result);
/* A new string: the command that runs this one case again. */
char *result_replay(const check_run *run, const case_result *result);

static inline const case_result *results_of(const check_run *self, size_t subject) {
    return self->results + subject * self->shard.count;
}

#endif
