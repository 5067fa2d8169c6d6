#include "conformance/check/run.h"

#include <string.h>

#include "common/interrupt.h"
#include "common/terminal.h"
#include "conformance/check/shift.h"
#include "conformance/cli/replay.h"

static char *describe_ending(const attempt_report *report, const isolate_result *ending,
                             const battery_case *tried) {
    if (tried->threaded && report->phase == PHASE_RUNNING) return xstrdup(ending->cause);
    switch (report->phase) {
    case PHASE_PREPARING: return xformat("%s, while the model ran the case", ending->cause);
    case PHASE_LOADING: return xformat("%s, while the adapter was loading", ending->cause);
    case PHASE_RUNNING:
        return xformat("%s, at step %zu (line %zu)", ending->cause, report->steps_done + 1,
                       report->line);
    default: return xformat("%s, while the case's worlds were being freed", ending->cause);
    }
}

static char *shown_step(const attempt_report *report, const battery_case *tried) {
    if (*report->step)
        return utf8_repaired(report->step, strnlen(report->step, sizeof report->step));
    if (report->line == tried->written.line) return xstrdup("");
    char *line = case_line(&tried->written, report->line), *arrow = strstr(line, "->");
    if (arrow) *arrow = '\0';
    trim(line);
    return line;
}

static void find_hint(attempt *task, isolate_caps caps) {
    isolate_result ending = isolate_run(attempt_find_hint, task, caps);
    isolate_result_free(&ending);
}

static void free_texts(case_result *result) {
    free(result->step);
    free(result->message);
    free(result->hint);
    free(result->output);
}

static void fill_result(case_result *result, attempt *task, const isolate_result *ending,
                        isolate_caps caps) {
    attempt_report *report = task->report;
    /* A wrong answer says more than a crash of the broken world that follows it. */
    bool concluded = ending->outcome == ISOLATE_FINISHED || report->outcome == OUTCOME_FAIL;
    if (concluded) {
        result->outcome = report->outcome < OUTCOME_END ? report->outcome : OUTCOME_CRASH;
        result->message =
            utf8_repaired(report->message, strnlen(report->message, sizeof report->message));
    } else {
        result->outcome =
            report->phase == PHASE_PREPARING ? OUTCOME_ERROR : outcome_of_ending(ending->outcome);
        result->message = describe_ending(report, ending, result->tried);
        if (report->phase == PHASE_RUNNING && !result->tried->threaded && !interrupted())
            find_hint(task, caps);
    }
    if (result->outcome == OUTCOME_PASS || (!concluded && report->phase != PHASE_RUNNING))
        report->line = result->tried->written.line;
    result->is_other_choice = report->is_other_choice;
    result->line = report->line;
    result->step = shown_step(report, result->tried);
    result->hint = utf8_repaired(report->hint, strnlen(report->hint, sizeof report->hint));
    result->output = xstrdup(ending->output ? ending->output : "");
    result->seconds = concluded && report->seconds > 0 ? report->seconds : ending->seconds;
    result->ran_out = ending->outcome == ISOLATE_TIMEOUT || ending->outcome == ISOLATE_MEMORY;
}

/* A runtime may pause at any time, and a server that has run other cases may be the worse for them.
 */
static bool is_in_doubt(const case_result *result, const attempt_report *report) {
    return (outcome_is_failure(result->outcome) || result->ran_out) && result->subject->piped &&
           (report->follows_others || result->outcome == OUTCOME_TIMEOUT);
}

static void record_result(case_result *result, attempt task, const isolate_result *ending,
                          isolate_caps caps) {
    case_result first = *result;
    fill_result(result, &task, ending, caps);
    if (first.awaits_fresh_server && !first.ran_out && result->outcome == OUTCOME_PASS) {
        free_texts(result);
        *result = first;
        result->message = xformat("%s; it passes in a fresh server, so an earlier case left "
                                  "something behind (WLD-2)",
                                  first.message);
        free(first.message);
    } else {
        free_texts(&first);
    }
    result->awaits_fresh_server = !first.awaits_fresh_server && is_in_doubt(result, task.report);
    result->is_done = !result->awaits_fresh_server;
}

/* Gives the position of the shift's last case. Those before it ended well. */
static size_t record_shift(check_run *self, const shift *ended, isolate_result ending) {
    size_t position = ended->first;
    for (size_t at = 0; at + sizeof position <= ending.sent.length; at += sizeof position) {
        record_result(&self->results[position], queue_attempt(ended->queue, position),
                      &(isolate_result){.outcome = ISOLATE_FINISHED}, self->caps);
        memcpy(&position, ending.sent.bytes + at, sizeof position);
    }
    record_result(&self->results[position], queue_attempt(ended->queue, position), &ending,
                  self->caps);
    isolate_result_free(&ending);
    return position;
}

static void list_results(check_run *self) {
    self->result_count = self->subjects.count * self->shard.count;
    self->results = xcalloc(self->result_count, sizeof *self->results);
    for (size_t i = 0; i < self->result_count; i++) {
        size_t subject = i / self->shard.count;
        const battery_case *tried = self->shard.items[i % self->shard.count];
        self->results[i] = (case_result){.subject = &self->subjects.items[subject],
                                         .tried = tried,
                                         .known = known_find(&self->known[subject], tried->id)};
    }
}

static bool can_run(const check_run *self, size_t subject, const battery_case *tried) {
    attempt task = {&self->subjects.items[subject], tried, isolate_shared_new(sizeof *task.report),
                    NULL};
    isolate_result ending = isolate_run(attempt_run, &task, self->caps);
    bool ran = task.report->outcome != OUTCOME_UNSUPPORTED;
    isolate_result_free(&ending);
    isolate_shared_free(task.report, sizeof *task.report);
    return ran;
}

/* Which cases fall to a shard is chance, so one that ran none tries those of the others. */
static bool nothing_can_run(const check_run *self, size_t subject) {
    if (self->shard.count == 0) return false;
    for (size_t i = 0; i < self->shard.count; i++)
        if (results_of(self, subject)[i].outcome != OUTCOME_UNSUPPORTED) return false;
    for (size_t i = 0; i < self->selected.count && !interrupted(); i++)
        if (i % self->shard_count != self->shard_index - 1 &&
            can_run(self, subject, self->selected.items[i]))
            return false;
    return true;
}

void run_all_cases(check_run *self, void (*on_result)(const check_run *, const case_result *)) {
    list_results(self);
    isolate_job **jobs = xcalloc(self->jobs, sizeof *jobs);
    shift *shifts = xcalloc(self->jobs, sizeof *shifts);
    case_queue queue = queue_make(self);

    for (size_t running = 0, shown = 0;;) {
        for (size_t i = 0; i < self->jobs && !interrupted(); i++) {
            shift *next = &shifts[i];
            /* A shift that keeps its queue has a failure to confirm. */
            if (jobs[i] || !(next->queue || queue_take(&queue, NULL, &next->first))) continue;
            next->queue = &queue;
            jobs[i] = isolate_start(shift_run, next, self->caps);
            running++;
        }
        if (running == 0 && (shown == self->result_count || interrupted())) break;
        if (running == 0) {
            /* A shift was ended just as it took this case. */
            shifts[0] = (shift){&queue, shown};
            continue;
        }
        running--;
        size_t ended = isolate_wait_any(jobs, self->jobs);
        size_t last = record_shift(self, &shifts[ended], isolate_finish(jobs[ended]));
        shifts[ended] = (shift){self->results[last].is_done ? NULL : &queue, last};
        jobs[ended] = NULL;

        for (; shown < self->result_count && self->results[shown].is_done && !interrupted();
             shown++)
            on_result(self, &self->results[shown]);
        progress_show("checking %s: %zu of %zu", self->results[last].subject->label, shown,
                      self->result_count);
    }
    self->nothing_can_run = xcalloc(self->subjects.count, sizeof *self->nothing_can_run);
    for (size_t i = 0; i < self->subjects.count; i++)
        self->nothing_can_run[i] = nothing_can_run(self, i);
    progress_clear();
    exit_if_interrupted("no result was written");
    queue_free(&queue);
    free(shifts);
    free(jobs);
}

bool result_has_last_wins(const case_result *result) {
    const char *given = result->tried->written.premises.choices[CHOICE_CONFLICTS];
    const claims *declared = &result->subject->claims;
    if (*given || declared->features[FEATURE_CONFLICT_POLICIES]) return strcmp(given, "last") == 0;
    return claims_choice_is(declared, CHOICE_CONFLICTS, "last");
}

char *result_replay(const check_run *run, const case_result *result) {
    const battery_case *tried = result->tried;
    return replay_command((replay){.subject = result->subject,
                                   .file = tried->bundled ? NULL : tried->written.file,
                                   .case_id = tried->id,
                                   .ending = result->outcome,
                                   .caps = run->caps});
}

void run_free(check_run *self) {
    for (size_t i = 0; i < self->result_count; i++) free_texts(&self->results[i]);
    free(self->results);
    free(self->nothing_can_run);
    for (size_t i = 0; i < self->subjects.count; i++) known_free(&self->known[i]);
    free(self->known);
    libraries_free(&self->subjects);
    battery_free(&self->bundled);
    battery_free(&self->own);
    array_free(&self->selected);
    array_free(&self->shard);
    json_decref(self->clauses);
}
