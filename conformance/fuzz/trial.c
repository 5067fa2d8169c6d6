#include "conformance/fuzz/trial.h"

#include <stdio.h>

#include "conformance/cli/subject.h"
#include "conformance/engine/judge.h"

open_library trial_open(const library *subject, const rulebook *rules) {
    return (open_library){rules, subject_open(subject, &subject->claims)};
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
    while (record->at < tried->script.steps.count && record->left_out_count < MOST_LEFT_OUT) {
        const step *next = &tried->script.steps.items[record->at];
        isolate_heartbeat();
        executor_run(&run, next);
        if (judge_passes(&run, next)) {
            record->at++;
        } else if (run.answer.status == ECSUITE_UNSUPPORTED && !step_is_required(next)) {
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

typedef struct trial_task {
    const library *subject;
    const rulebook *rules;
    sequence *tried;
    trial_record *record;
} trial_task;

static void run_task(void *argument) {
    const trial_task *task = argument;
    open_library opened = trial_open(task->subject, task->rules);
    task->record->is_loaded = true;
    trial_run(&opened, task->tried, task->record);
    opened.target->close(opened.target);
}

void trial_follow(sequence *tried, const rulebook *rules, const trial_record *record) {
    for (size_t i = 0; i < record->left_out_count && i < MOST_LEFT_OUT; i++)
        if (record->left_out[i] < tried->script.steps.count)
            sequence_leave_out(tried, rules, record->left_out[i]);
    if (record->outcome != OUTCOME_PASS) cut_after(tried, record->at);
}

outcome trial_run_isolated(const library *subject, const rulebook *rules, isolate_caps caps,
                           sequence *tried, trial_record *record, char **output) {
    trial_record *shared = isolate_shared_new(sizeof *shared);
    isolate_result ending =
        isolate_run(run_task, &(trial_task){subject, rules, tried, shared}, caps);
    *record = *shared;
    isolate_shared_free(shared, sizeof *shared);
    record->message[sizeof record->message - 1] = record->hint[sizeof record->hint - 1] = '\0';

    if (ending.outcome != ISOLATE_FINISHED && record->outcome != OUTCOME_FAIL) {
        bool is_the_librarys = record->is_loaded && ending.outcome != ISOLATE_CANCELLED;
        record->outcome = is_the_librarys ? outcome_of_ending(ending.outcome) : OUTCOME_ERROR;
        snprintf(record->message, sizeof record->message, "%s", ending.cause);
    }
    if (record->outcome != OUTCOME_ERROR) trial_follow(tried, rules, record);
    if (output) *output = xstrdup(ending.output);
    isolate_result_free(&ending);
    return record->outcome;
}
