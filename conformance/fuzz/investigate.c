#include "conformance/fuzz/investigate.h"

#include <string.h>

#include "common/clock.h"
#include "common/interrupt.h"
#include "common/limits.h"
#include "common/numbers.h"
#include "common/terminal.h"
#include "conformance/fuzz/casefile.h"
#include "conformance/fuzz/root.h"
#include "conformance/fuzz/shrink.h"

#define SHRINK_SECONDS 20.0

/* While a hang is being shrunk, a step that takes this long counts as one. */
#define QUICK_TIMEOUT_SECONDS 0.2

testbed testbed_make(const library *subject, const rulebook *rules, isolate_caps caps) {
    sequence empty = {0};
    trial_record record;
    isolate_caps patient = {LIMIT_LOAD_SECONDS, caps.resident_bytes, false};
    double start = clock_seconds();
    if (trial_run_isolated(subject, rules, patient, &empty, &record, NULL) != OUTCOME_PASS) {
        exit_if_interrupted("nothing had run yet");
        fatal_input("cannot use %s: %s", subject->argument, record.message);
    }
    testbed bed = {subject, rules, caps, caps, .load_seconds = clock_seconds() - start};
    bed.caps.seconds += 3 * bed.load_seconds;
    return bed;
}

typedef struct inquiry {
    const testbed *bed;
    sequence *best;
    outcome outcome;
    bool lacks_operation;
    double deadline;
    open_library opened; /* in the process that shrinks */
    trial_record record;
} inquiry;

static outcome run_alone(inquiry *self, sequence *tried, isolate_caps caps, char **output) {
    return trial_run_isolated(self->bed->subject, self->bed->rules, caps, tried, &self->record,
                              output);
}

/* Some faults show only at some addresses. A process starts with its parent's heap, so every
 * `layout` but 0 takes other blocks out of that first. */
static outcome run_in_layout(inquiry *self, sequence *tried, uint64_t layout, char **output) {
    enum { BLOCKS = 256, LARGEST_BLOCK = 2048 };
    void *blocks[BLOCKS] = {0};
    rng random = rng_seeded(layout);
    for (size_t i = 0; layout && i < BLOCKS; i++)
        blocks[i] = xmalloc(1 + rng_below(&random, LARGEST_BLOCK));
    outcome ending = run_alone(self, tried, self->bed->caps, output);
    for (size_t i = 0; i < BLOCKS; i++) free(blocks[i]);
    return ending;
}

/* A server has a heap of its own, and is slow to start. */
static uint64_t layouts_to_try(const testbed *bed) {
    return bed->subject->piped ? 1 : 6;
}

static outcome run_until_it_fails(inquiry *self, sequence *tried, char **output) {
    outcome ending = OUTCOME_PASS;
    for (uint64_t layout = 0; ending == OUTCOME_PASS && layout < layouts_to_try(self->bed);
         layout++) {
        if (output) free(*output);
        ending = run_in_layout(self, tried, layout, output);
    }
    return ending;
}

bool can_fail(const testbed *bed, sequence *tried) {
    return outcome_is_failure(run_until_it_fails(&(inquiry){.bed = bed}, tried, NULL));
}

bool finding_always_fails(const testbed *bed, const finding *self) {
    bool fails = true;
    for (uint64_t layout = 1; fails && layout < layouts_to_try(bed); layout++) {
        sequence tried = sequence_copy(bed->rules, &self->steps);
        fails = run_in_layout(&(inquiry){.bed = bed}, &tried, layout, NULL) != OUTCOME_PASS;
        script_free(&tried.script);
    }
    return fails;
}

isolate_caps impatient_caps(const testbed *bed) {
    isolate_caps caps = bed->caps;
    double quick = QUICK_TIMEOUT_SECONDS + 3 * bed->load_seconds;
    if (quick < caps.seconds) caps.seconds = quick;
    return caps;
}

/* Any wrong answer would otherwise shrink to a call of an operation that the library lacks. */
static bool is_the_same_failure(const inquiry *self, outcome ending) {
    return ending == self->outcome && self->record.lacks_operation == self->lacks_operation;
}

static char *text_of(const inquiry *self, sequence *steps) {
    sequence_name_labels(steps);
    return sequence_to_case(steps, self->bed->rules, "candidate");
}

/* An edit can give a step that runs, but that the case language has no way to write. */
static bool can_be_read_back(const inquiry *self, sequence *steps) {
    char *text = text_of(self, steps);
    sequence read = {0};
    bool is_read = sequence_from_text(text, self->bed->rules, &read);
    script_free(&read.script);
    free(text);
    return is_read;
}

static void show_progress(const inquiry *self) {
    progress_show("shrinking: %s", format_amount(self->best->script.steps.count, "step").text);
}

static bool fails_alone(void *context, sequence *candidate) {
    inquiry *self = context;
    show_progress(self);
    return is_the_same_failure(self, run_alone(self, candidate, impatient_caps(self->bed), NULL)) &&
           can_be_read_back(self, candidate);
}

static void send_sequence(void *context, sequence *steps) {
    char *text = text_of(context, steps);
    isolate_send(text, strlen(text) + 1);
    free(text);
}

static bool fails_here(void *context, sequence *candidate) {
    inquiry *self = context;
    if (self->outcome == OUTCOME_FAIL)
        return is_the_same_failure(self, trial_run(&self->opened, candidate, &self->record));

    /* A candidate that crashes or hangs takes this process with it, so it is sent ahead. */
    char *text = text_of(self, candidate), *best_text = text_of(self, self->best);
    if (strcmp(text, best_text) != 0) {
        isolate_send(text, strlen(text) + 1);
        trial_run(&self->opened, candidate, &self->record);
    }
    free(best_text);
    free(text);
    return false;
}

static void shrink_here(void *context) {
    inquiry *self = context;
    self->opened = trial_open(self->bed->subject, self->bed->rules);
    shrink(&(shrinker){.rules = self->bed->rules,
                       .best = self->best,
                       .deadline = self->deadline,
                       .still_fails = fails_here,
                       .on_progress = send_sequence,
                       .context = self});
    self->opened.target->close(self->opened.target);
}

/* The last of the texts that arrived whole, or null. */
static const char *last_text(const text_buffer *sent) {
    const char *last = NULL;
    for (size_t at = 0; at < sent->length; at += strlen(sent->bytes + at) + 1)
        if (at + strlen(sent->bytes + at) < sent->length) last = sent->bytes + at;
    return last;
}

/* Makes the sequence that a process sent the best one, if it fails in a fresh process too. */
static bool adopt(inquiry *self, const char *text) {
    sequence sent = {0};
    bool is_trusted = interrupted() && self->outcome == OUTCOME_FAIL;
    if (!sequence_from_text(text, self->bed->rules, &sent) ||
        !(is_trusted || fails_alone(self, &sent))) {
        script_free(&sent.script);
        return false;
    }
    script_free(&self->best->script);
    *self->best = sent;
    return true;
}

/* Trying many candidates in one process is far faster than starting one for each. False if the
 * work has to go on the slow way. */
static bool shrink_in_few_processes(inquiry *self) {
    bool survives = self->outcome == OUTCOME_FAIL;
    for (;;) {
        show_progress(self);
        isolate_result ending =
            isolate_run(shrink_here, self, survives ? self->bed->caps : impatient_caps(self->bed));
        const char *text = last_text(&ending.sent);
        bool is_done = ending.outcome == ISOLATE_FINISHED;
        bool has_news = text && (survives || !is_done);
        bool is_adopted = has_news && adopt(self, text);
        isolate_result_free(&ending);
        if (survives || !is_adopted) return is_done && is_adopted == has_news;
    }
}

static finding make_finding(const testbed *bed, sequence *suspect, trait_set traits, outcome ending,
                            const char *message) {
    finding made = {.outcome = ending,
                    .traits = traits,
                    .message = utf8_repaired(message, strlen(message)),
                    .hint = xstrdup(""),
                    .output = xstrdup("")};
    made.name = traits_name(made.traits, ending);
    sequence_name_labels(suspect);
    made.text = sequence_to_case(suspect, bed->rules, made.name);
    made.steps = *suspect;
    *suspect = (sequence){0};
    return made;
}

finding finding_unshrunk(const testbed *bed, sequence *suspect, size_t failed_at, outcome ending,
                         const char *message) {
    const step_array *steps = &suspect->script.steps;
    trait_set traits =
        failed_at < steps->count ? traits_of_step(&steps->items[failed_at]) : NO_TRAITS;
    return make_finding(bed, suspect, traits, ending, message);
}

/* One more run, under the full caps and with the labels named, gives the message. */
static bool confirm(inquiry *self, finding *out) {
    char *output = NULL;
    sequence_name_labels(self->best);
    outcome ending = interrupted() ? OUTCOME_ERROR : run_until_it_fails(self, self->best, &output);
    bool is_confirmed = outcome_is_failure(ending);
    if (is_confirmed) {
        bool while_freeing = self->record.at >= self->best->script.steps.count;
        char *message = xformat("%s%s", self->record.message,
                                ending == OUTCOME_FAIL ? ""
                                : while_freeing ? ", while the case's worlds were being freed"
                                                : ", in the last step");
        if (ending != OUTCOME_FAIL)
            hint_write(&self->best->script.steps, self->record.at,
                       claims_for(self->bed->rules, self->best), NULL, self->record.hint);
        *out = make_finding(self->bed, self->best, traits_of_sequence(self->best), ending, message);
        free(message);
        out->is_shrunk = true;
        out->lacks_operation = self->record.lacks_operation;
        free(out->hint);
        out->hint = utf8_repaired(self->record.hint, strlen(self->record.hint));
        free(out->output);
        out->output = output;
    } else {
        free(output);
    }
    return is_confirmed;
}

/* Whether a value is aligned depends on all that was allocated before it, which would stop any
 * step from being dropped. */
static void try_alignment_alone(inquiry *self) {
    const step *last = &self->best->script.steps.items[self->best->script.steps.count - 1];
    if (last->verb != VERB_ALIGNED || last->id.form != ECSUITE_PLAIN || !step_id_type(&last->id))
        return;
    label entity = FIRST_LABEL;
    step_value value = {.id = last->id, .value.number = step_id_size(&last->id) > 0};
    step pair[] = {{.verb = VERB_SPAWN, .entities = {&entity, 1}, .values = {&value, 1}},
                   {.verb = VERB_ALIGNED, .subject = entity, .id = last->id}};
    sequence alone =
        sequence_from(self->bed->rules, &(step_array){.items = pair, .count = 2}, false);
    bool fails = run_until_it_fails(self, &alone, NULL) == self->outcome;
    script_free(fails ? &self->best->script : &alone.script);
    if (fails) *self->best = alone;
}

static void shrink_fully(inquiry *self) {
    /* Each crash that a shared process meets starts the passes anew, which pays only for a pipe. */
    bool shares_processes = self->outcome == OUTCOME_FAIL || self->bed->subject->piped;
    if (!shares_processes || !shrink_in_few_processes(self))
        shrink(&(shrinker){.rules = self->bed->rules,
                           .best = self->best,
                           .deadline = self->deadline,
                           .still_fails = fails_alone,
                           .context = self});
}

bool investigate(const testbed *bed, sequence *suspect, finding *out) {
    inquiry self = {.bed = bed, .best = suspect};
    self.outcome = run_until_it_fails(&self, suspect, NULL);
    self.lacks_operation = self.record.lacks_operation;
    if (!outcome_is_failure(self.outcome)) {
        script_free(&suspect->script);
        return false;
    }
    /* All that is known of a fault that comes and goes is the step at which it first showed. */
    size_t failed_at = self.record.at;
    sequence whole = sequence_copy(bed->rules, suspect);
    if (self.outcome == OUTCOME_FAIL) try_alignment_alone(&self);
    self.deadline = clock_seconds() + SHRINK_SECONDS;
    if (bed->finish_by && bed->finish_by < self.deadline) self.deadline = bed->finish_by;
    shrink_fully(&self);
    sequence root;
    if (!interrupted() && find_root(bed, suspect, &root)) {
        script_free(&suspect->script);
        *suspect = root;
        self.outcome = OUTCOME_FAIL;
        self.lacks_operation = false;
        shrink_fully(&self);
    }

    if (confirm(&self, out)) {
        script_free(&whole.script);
    } else if (interrupted()) {
        *out = finding_unshrunk(bed, suspect, SIZE_MAX, self.outcome, "shrinking was interrupted");
        script_free(&whole.script);
    } else if (self.outcome == OUTCOME_TIMEOUT && !can_fail(bed, &whole)) {
        /* Pauses of the machine, or of a runtime. */
        script_free(&whole.script);
        script_free(&suspect->script);
        return false;
    } else {
        *out = finding_unshrunk(bed, &whole, failed_at, self.outcome,
                                "it does not fail every time, so it could not be shrunk");
        script_free(&suspect->script);
    }
    return true;
}

void finding_free(finding *self) {
    script_free(&self->steps.script);
    free(self->name);
    free(self->text);
    free(self->message);
    free(self->hint);
    free(self->output);
}
