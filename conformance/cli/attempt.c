#include "conformance/cli/attempt.h"

#include <stdio.h>
#include <string.h>

#include "common/limits.h"
#include "conformance/battery/fitness.h"
#include "conformance/cli/subject.h"
#include "conformance/engine/judge.h"
#include "conformance/language/writer.h"

/* Takes over the message. A cut can split a character, which those who show it repair. */
static void conclude(attempt_report *report, outcome ending, char *message) {
    report->outcome = ending;
    snprintf(report->message, sizeof report->message, "%s", message);
    free(message);
}

static void note_step(const attempt *self, const script *steps, const step *failed) {
    char *as_written = case_line(&self->tried->written, failed->line);
    text_buffer as_run = {0};
    if (strchr(as_written, '$')) write_operation(&(writer){&as_run, steps}, failed);
    snprintf(self->report->step, sizeof self->report->step, "%s", text_string(&as_run));
    text_free(&as_run);
    free(as_written);
}

static void conclude_step(const attempt *self, const executor *run, const script *steps,
                          const step *failed) {
    note_step(self, steps, failed);
    if (run->answer.status != ECSUITE_UNSUPPORTED)
        conclude(self->report, OUTCOME_FAIL, judge_explain(run, failed, steps));
    else if (step_is_required(failed, &self->subject->claims))
        conclude(self->report, OUTCOME_FAIL, xstrdup(REQUIRED_BUT_UNSUPPORTED));
    else
        conclude(self->report, OUTCOME_UNSUPPORTED,
                 xstrdup(run->refusal ? run->refusal : "the library has no way to do this step"));
}

static void run_steps(const attempt *self, const script *steps, const claims *as) {
    attempt_report *report = self->report;
    report->phase = PHASE_LOADING;
    backend *target = self->kept_open ? *self->kept_open : NULL;
    if (!target) target = subject_open(self->subject, as);
    executor run;
    executor_start(&run, target, as);
    if (!subject_is_model(self->subject)) executor_foresee(&run, &steps->steps);

    report->phase = PHASE_RUNNING;
    for (; report->steps_done < steps->steps.count; report->steps_done++) {
        const step *next = &steps->steps.items[report->steps_done];
        report->line = next->line;
        isolate_heartbeat();
        executor_run(&run, next);
        if (judge_passes(&run, next)) continue;
        conclude_step(self, &run, steps, next);
        hint_write(&steps->steps, report->steps_done, as, &run, report->hint);
        break;
    }
    report->phase = PHASE_FREEING;
    executor_free(&run);
    if (self->kept_open)
        *self->kept_open = target;
    else
        target->close(target);
}

static bool is_turned_down(attempt_report *report, misfit found) {
    if (!found.reason) return false;
    if (found.line) report->line = found.line;
    report->is_other_choice = found.is_other_choice;
    conclude(report, OUTCOME_UNSUPPORTED, found.reason);
    return true;
}

static void run_written(const attempt *self, const claims *as) {
    const written_case *written = &self->tried->written;
    script steps = {0};
    problem why;
    if (!case_expand(written, LIMIT_REPETITIONS, &steps, &why))
        conclude(self->report, OUTCOME_ERROR, xstrdup(why.message));
    else if (!is_turned_down(self->report, find_misfit(&steps, &written->premises, as)))
        run_steps(self, &steps, as);
    script_free(&steps);
}

static void run_threaded(const attempt *self, const claims *as) {
    self->report->phase = PHASE_LOADING;
    backend *target = subject_open(self->subject, as);
    self->report->phase = PHASE_RUNNING;
    problem why;
    if (!self->tried->threaded->run(target, as, &why))
        conclude(self->report, OUTCOME_FAIL, xstrdup(why.message));
    target->close(target);
}

static misfit adopt(const attempt *self, claims *as) {
    *as = self->subject->claims;
    if (self->tried->threaded && self->subject->piped)
        return (misfit){.reason = xstrdup("needs threads, which the pipe cannot carry")};
    return adopt_premises(as, &self->tried->written.premises, subject_is_model(self->subject));
}

void attempt_run(void *argument) {
    const attempt *self = argument;
    claims as;
    if (is_turned_down(self->report, adopt(self, &as))) return;
    if (self->tried->threaded)
        run_threaded(self, &as);
    else
        run_written(self, &as);
}

void attempt_find_hint(void *argument) {
    const attempt *self = argument;
    claims as;
    free(adopt(self, &as).reason);
    script steps = {0};
    problem ignored;
    if (case_expand(&self->tried->written, LIMIT_REPETITIONS, &steps, &ignored))
        hint_write(&steps.steps, self->report->steps_done, &as, NULL, self->report->hint);
    script_free(&steps);
}
