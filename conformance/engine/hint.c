#include "conformance/engine/hint.h"

#include <stdio.h>
#include <string.h>

#include "adapters/host/isolate.h"
#include "conformance/engine/judge.h"
#include "conformance/engine/oracle.h"

typedef struct failure {
    const step_array *steps;
    size_t at;
    const claims *declared;
    executor *answered;
} failure;

/* What a set of declarations makes of a failure. */
typedef enum excuse { NO_EXCUSE, RIGHT_ANSWER, NEVER_SENT, EXCUSE_END } excuse;

static bool passes_on(oracle *spec, const step *next) {
    isolate_heartbeat();
    if (!oracle_run(spec, next)) return false;
    return judge_passes(&spec->run, next) || oracle_is_unsure(spec) || spec->slack.allows_others ||
           spec->slack.optional_count > 0;
}

/* The model's last answer, without what it does not know and without its own handles. */
static const expectation *demanded_by(const oracle *spec, const step *last, arena *memory) {
    expectation *seen = oracle_observe(spec, last, memory);
    bool is_unsure = oracle_is_unsure(spec);
    if (!seen || (is_unsure && seen->kind == EXPECT_EQUAL) || oracle_lacks_the_list(spec, last))
        return NULL;
    for (size_t i = 0; i < seen->rows.count; i++) {
        seen->rows.items[i].entity.number = 0;
        if (is_unsure) seen->rows.items[i].values.count = 0;
    }
    return seen;
}

static excuse excuse_for_step(oracle *spec, step last, executor *answered) {
    if (!oracle_run(spec, &last)) return spec->undefined ? NEVER_SENT : NO_EXCUSE;
    if (!answered) return NO_EXCUSE;
    arena memory = {0};
    last.expected = demanded_by(spec, &last, &memory);
    bool is_right = judge_passes(answered, &last);
    arena_free(&memory);
    return is_right ? RIGHT_ANSWER : NO_EXCUSE;
}

static excuse excuse_under(const failure *self, const claims *supposed) {
    oracle spec;
    oracle_start(&spec, supposed);
    /* An `insert` must make the calls that the library got. */
    spec.run.set_adds = claims_choice_is(self->declared, CHOICE_SET_MISSING, "adds");
    size_t at = 0;
    while (at < self->at && passes_on(&spec, &self->steps->items[at])) at++;
    excuse found =
        at < self->at ? NO_EXCUSE : excuse_for_step(&spec, self->steps->items[at], self->answered);
    oracle_free(&spec);
    return found;
}

/* Adds each other value of the topic to the list of its excuse. */
static void try_topic(const failure *self, choice topic, text_buffer lists[EXCUSE_END]) {
    claims supposed = *self->declared;
    char *values = xstrdup(choice_values(topic)), *rest = values;
    for (const char *value; (value = strsep(&rest, " "));) {
        if (claims_choice_is(self->declared, topic, value)) continue;
        snprintf(supposed.choices[topic], CLAIMS_VALUE_SIZE, "%s", value);
        excuse found = excuse_under(self, &supposed);
        if (found != NO_EXCUSE)
            text_format(&lists[found], "%s%s=%s", lists[found].length ? " or " : "",
                        choice_topic(topic), value);
    }
    free(values);
}

static void hint_at_choices(const failure *self, char hint[HINT_SIZE]) {
    /* Where the model gives the same answer as it is, the case is at fault. */
    if (excuse_under(self, self->declared) != NO_EXCUSE) return;
    text_buffer lists[EXCUSE_END] = {0};
    for (choice topic = 0; topic < CHOICE_END; topic++)
        if (topic != CHOICE_CONFLICTS || !self->declared->features[FEATURE_CONFLICT_POLICIES])
            try_topic(self, topic, lists);
    if (lists[RIGHT_ANSWER].length)
        snprintf(hint, HINT_SIZE, "that answer is right for a library that declares %s",
                 lists[RIGHT_ANSWER].bytes);
    else if (lists[NEVER_SENT].length)
        snprintf(hint, HINT_SIZE, "this step is not sent to a library that declares %s",
                 lists[NEVER_SENT].bytes);
    for (excuse kind = 0; kind < EXCUSE_END; kind++) text_free(&lists[kind]);
}

/* The model never repeats a handle, so it cannot be asked about this. */
static void hint_at_reuse(const failure *self, char hint[HINT_SIZE]) {
    bool was_reset = false;
    for (size_t i = 0; i < self->at; i++) {
        verb which = self->steps->items[i].verb;
        was_reset |= (verb_operation(which)->effects & EFFECT_RESETS) == EFFECT_RESETS;
    }
    snprintf(hint, HINT_SIZE, "a dead entity's handle may come back in a library that declares %s",
             was_reset ? "handles-after-reset=may-repeat" : "slot-reuses=N");
}

void hint_write(const step_array *steps, size_t failed, const claims *declared, executor *answered,
                char hint[HINT_SIZE]) {
    hint[0] = '\0';
    failure self = {steps, failed, declared, answered};
    if (failed >= steps->count) return;
    if (answered && answered->saw_handle_reused)
        hint_at_reuse(&self, hint);
    else if (!answered || answered->answer.status != ECSUITE_UNSUPPORTED)
        hint_at_choices(&self, hint);
}
