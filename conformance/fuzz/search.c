#include "conformance/fuzz/search.h"

#include <inttypes.h>

#include "common/clock.h"
#include "common/interrupt.h"
#include "common/limits.h"
#include "common/numbers.h"
#include "common/terminal.h"
#include "conformance/fuzz/steering.h"

/* A worker hands back this often, so that progress shows and leaks do not add up. */
#define SHIFT_SECONDS 1.0

/* How far the shrinking of the last finding may run past the time limit. */
#define OVERTIME_SECONDS 10.0

/* In memory that the worker shares. */
typedef struct tally {
    uint64_t sequences, operations; /* that have passed, since the search began */
    bool is_generating;
    trial_record record;
} tally;

typedef struct shift {
    const search *plan;
    tally *so_far;
    double deadline;
} shift;

static recipe recipe_number(const search *self, uint64_t number) {
    return steer(&self->met,
                 (recipe){self->seed, number, self->profiles, self->conflicts, NO_TRAITS, 0});
}

static sequence sequence_number(const search *self, uint64_t number) {
    return generate(self->bed.rules, recipe_number(self, number));
}

static bool has_enough(const search *self, uint64_t operations) {
    return self->most_operations && operations >= self->most_operations;
}

static void work_shift(void *argument) {
    const shift *self = argument;
    tally *so_far = self->so_far;
    open_library opened = trial_open(self->plan->bed.subject, self->plan->bed.rules);
    so_far->record.is_loaded = true;
    do {
        so_far->is_generating = true;
        sequence next = sequence_number(self->plan, so_far->sequences);
        so_far->is_generating = false;
        outcome ending = trial_run(&opened, &next, &so_far->record);
        script_free(&next.script);
        if (ending != OUTCOME_PASS) break;
        so_far->operations += so_far->record.at;
        so_far->sequences++;
        so_far->record.at = 0;
    } while (clock_seconds() < self->deadline && !has_enough(self->plan, so_far->operations));
    opened.target->close(opened.target);
}

static void enter(search *self, finding found, double start) {
    const size_t cases_before = self->met.new_goals.count;
    fault *met =
        fault_log_enter(&self->met, &self->bed, found, recipe_number(self, self->sequences));
    if (self->met.new_goals.count > cases_before) self->last_news = clock_seconds();
    if (!met) return;
    met->operations = self->operations;
    met->seconds = clock_seconds() - start;
    progress_clear();
    self->on_fault(self, met);
}

/* The worker stopped in the sequence whose number is `self->sequences`. */
static void look_into(search *self, const tally *so_far, const isolate_result *ending,
                      double start) {
    outcome seen =
        so_far->record.outcome == OUTCOME_FAIL ? OUTCOME_FAIL : outcome_of_ending(ending->outcome);
    sequence suspect = sequence_number(self, self->sequences);
    finding found;
    testbed bed = self->bed;
    /* One that is left half shrunk could not be told from a known fault, nor listed. */
    bool needs_shortest = self->met.listed.failing.count || self->met.gathers_cases;
    if (self->most_seconds && !needs_shortest)
        bed.finish_by = start + self->most_seconds + OVERTIME_SECONDS;
    if (investigate(&bed, &suspect, &found)) {
        enter(self, found, start);
    } else if (seen != OUTCOME_TIMEOUT) {
        /* A timeout that does not repeat was a busy machine. Anything else really happened. */
        suspect = sequence_number(self, self->sequences);
        char *message =
            xformat("%s in step %zu, %s", seen == OUTCOME_FAIL ? "a wrong answer" : ending->cause,
                    so_far->record.at + 1,
                    interrupted() ? "and shrinking was interrupted"
                                  : "but not when the sequence runs alone: an earlier one may have "
                                    "damaged the library");
        if (seen == OUTCOME_FAIL) trial_follow(&suspect, self->bed.rules, &so_far->record);
        size_t failed_at = seen == OUTCOME_FAIL ? so_far->record.at : SIZE_MAX;
        found = finding_unshrunk(&self->bed, &suspect, failed_at, seen, message);
        free(message);
        free(found.output);
        found.output = xstrdup(ending->output);
        enter(self, found, start);
    }
    self->sequences++;
}

static void generate_only(void *argument) {
    const search *self = argument;
    sequence next = sequence_number(self, self->sequences);
    script_free(&next.script);
}

/* A worker that dies in the suite's own code may have been damaged by the library before. */
static void check_generator(search *self) {
    isolate_caps caps = {.seconds = LIMIT_LOAD_SECONDS};
    isolate_result ending = isolate_run(generate_only, self, caps);
    if (ending.outcome != ISOLATE_FINISHED && ending.outcome != ISOLATE_CANCELLED)
        fatal_broken("making sequence %" PRIu64 " of seed %" PRIu64 ": %s\n%s", self->sequences,
                     self->seed, ending.cause, ending.output);
    isolate_result_free(&ending);
}

static void run_shift(search *self, tally *so_far, double start) {
    *so_far = (tally){.sequences = self->sequences, .operations = self->operations};
    shift next = {self, so_far, clock_seconds() + SHIFT_SECONDS + 20 * self->bed.load_seconds};
    if (self->most_seconds && next.deadline > start + self->most_seconds)
        next.deadline = start + self->most_seconds;
    isolate_result ending = isolate_run(work_shift, &next, self->bed.caps);
    self->sequences = so_far->sequences;
    self->operations = so_far->operations + so_far->record.at;

    bool was_cut_short = ending.outcome != ISOLATE_FINISHED && ending.outcome != ISOLATE_CANCELLED;
    if (was_cut_short && !so_far->record.is_loaded)
        fatal_input("cannot use %s: %s", self->bed.subject->argument, ending.cause);
    if (was_cut_short && so_far->is_generating) check_generator(self);
    if (was_cut_short || so_far->record.outcome == OUTCOME_FAIL)
        look_into(self, so_far, &ending, start);
    isolate_result_free(&ending);
}

void search_run(search *self) {
    tally *so_far = isolate_shared_new(sizeof *so_far);
    double start = self->last_news = clock_seconds();
    while (!interrupted() && !has_enough(self, self->operations) &&
           !(self->most_seconds && clock_seconds() - start >= self->most_seconds) &&
           !(self->patience && clock_seconds() - self->last_news >= self->patience) &&
           fault_log_new_faults(&self->met) < self->most_faults) {
        progress_show("fuzzing %s: %s, %s", self->bed.subject->label,
                      format_amount(self->operations, "operation").text,
                      format_amount(fault_log_faults_met(&self->met), "fault").text);
        run_shift(self, so_far, start);
    }
    self->seconds = clock_seconds() - start;
    progress_clear();
    isolate_shared_free(so_far, sizeof *so_far);
}
