#include "conformance/fuzz/trial.h"

#include <stdio.h>

#include "conformance/cli/subject.h"
#include "conformance/engine/judge.h"

open_library trial_open(const library *subject, const rulebook *rules) {
    return (open_library){rules, subject_open(subject, &subject->claims),
                          subject_is_model(subject)};
}

static void record_failure(executor *run, const claims *as, const sequence *tried,
                           trial_record *record) {
    record->outcome = OUTCOME_FAIL;
    record->lacks_operation = run->answer.status == ECSUITE_UNSUPPORTED;
    if (tried->script.names.count == 0) return;
    char *message =
        record->lacks_operation
            ? xstrdup(REQUIRED_BUT_UNSUPPORTED)
            : judge_explain(run, &tried->script.steps.items[record->at], &tried->script);
    snprintf(record->message, sizeof record->message, "%s", message);
    free(message);
    hint_write(&tried->script.steps, record->at, as, run, record->hint);
}

static void cut_after(sequence *tried, size_t index) {
    if (index < tried->script.steps.count) tried->script.steps.count = index + 1;
}

outcome trial_run(const open_library *opened, sequence *tried, trial_record *record) {
    record->outcome = OUTCOME_PASS;
    record->lacks_operation = false;
    record->left_out_count = record->at = 0;
    const claims *as = claims_for(opened->rules, tried);
    executor run;
    executor_start(&run, opened->target, as);
    if (!opened->is_model) executor_foresee(&run, &tried->script.steps);
    while (record->at < tried->script.steps.count && record->left_out_count < MOST_LEFT_OUT) {
        const step *next = &tried->script.steps.items[record->at];
        isolate_heartbeat();
        executor_run(&run, next);
        if (judge_passes(&run, next)) {
            record->at++;
        } else if (run.answer.status == ECSUITE_UNSUPPORTED && !step_is_required(next, as)) {
            record->left_out[record->left_out_count++] = (uint32_t)record->at;
            sequence_leave_out(tried, opened->rules, record->at);
        } else {
            record_failure(&run, as, tried, record);
            cut_after(tried, record->at);
            break;
        }
    }
    executor_free(&run);
    return record->outcome;
}

void trial_follow(sequence *tried, const rulebook *rules, const trial_record *record) {
    for (size_t i = 0; i < record->left_out_count && i < MOST_LEFT_OUT; i++)
        if (record->left_out[i] < tried->script.steps.count)
            sequence_leave_out(tried, rules, record->left_out[i]);
    if (record->outcome != OUTCOME_PASS) cut_after(tried, record->at);
}

typedef struct shared_progress {
    size_t index;
    trial_record record;
} shared_progress;

typedef struct trial_task {
    const library *subject;
    const rulebook *rules;
    sequence *const *tried;
    size_t count;
    shared_progress *progress;
} trial_task;

static void run_task(void *argument) {
    const trial_task *task = argument;
    shared_progress *progress = task->progress;
    open_library opened = trial_open(task->subject, task->rules);
    progress->record.is_loaded = true;
    while (trial_run(&opened, task->tried[progress->index], &progress->record) == OUTCOME_PASS &&
           progress->index + 1 < task->count)
        progress->index++;
    opened.target->close(opened.target);
}

static size_t run_isolated(trial_task task, isolate_caps caps, trial_record *record,
                           char **output) {
    task.progress = isolate_shared_new(sizeof *task.progress);
    isolate_result ending = isolate_run(run_task, &task, caps);
    size_t index = task.progress->index < task.count ? task.progress->index : task.count - 1;
    *record = task.progress->record;
    isolate_shared_free(task.progress, sizeof *task.progress);
    record->message[sizeof record->message - 1] = record->hint[sizeof record->hint - 1] = '\0';

    if (ending.outcome != ISOLATE_FINISHED && record->outcome != OUTCOME_FAIL) {
        bool is_the_librarys = record->is_loaded && ending.outcome != ISOLATE_CANCELLED;
        record->outcome = is_the_librarys ? outcome_of_ending(ending.outcome) : OUTCOME_ERROR;
        snprintf(record->message, sizeof record->message, "%s", ending.cause);
    }
    if (record->outcome != OUTCOME_ERROR) trial_follow(task.tried[index], task.rules, record);
    if (output) *output = xstrdup(ending.output);
    isolate_result_free(&ending);
    return index;
}

outcome trial_run_isolated(const library *subject, const rulebook *rules, isolate_caps caps,
                           sequence *tried, trial_record *record, char **output) {
    run_isolated((trial_task){subject, rules, &tried, 1, NULL}, caps, record, output);
    return record->outcome;
}

size_t trial_run_until_failure(const library *subject, const rulebook *rules, isolate_caps caps,
                               sequence *const *tried, size_t count, trial_record *record) {
    return run_isolated((trial_task){subject, rules, tried, count, NULL}, caps, record, NULL);
}
