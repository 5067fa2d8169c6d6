#include "conformance/engine/oracle.h"

#include "adapters/contract/needs.h"
#include "conformance/engine/judge.h"

static void answer_if_claimed(backend *gate, const call *request, reply *result) {
    oracle *self = (oracle *)gate;
    self->lacks = call_lacks(request, self->library);
    if (self->lacks) {
        result->status = ECSUITE_UNSUPPORTED;
        return;
    }
    backend *spec = model_backend(self->model);
    spec->answer(spec, request, result);
    self->undefined = model_last(self->model)->undefined;
    self->number_unknown = model_last(self->model)->number_unknown;
    self->slack = model_last(self->model)->slack;
    if (request->op == OP_DEFINE && result->status == ECSUITE_OK)
        array_push(&self->defined, request->id.type);
}

void oracle_start(oracle *self, const claims *library) {
    *self = (oracle){.gate.answer = answer_if_claimed, .library = library};
    self->model = model_open(library);
    executor_start(&self->run, &self->gate, library);
}

void oracle_free(oracle *self) {
    executor_free(&self->run);
    model_close(self->model);
    array_free(&self->defined);
}

bool oracle_run(oracle *self, const step *next) {
    self->lacks = self->undefined = NULL;
    self->number_unknown = false;
    self->slack = (list_slack){0};
    self->defined.count = 0;
    feature need = verb_unseen_need(next->verb);
    if (need != REQUIRED && !self->library->features[need]) {
        self->lacks = feature_name(need);
        return false;
    }
    if (executor_run(&self->run, next)->status == ECSUITE_UNSUPPORTED) return false;
    if (next->verb != VERB_LEAKS) return true;
    /* That step makes no call which the model could hold back. */
    self->undefined = model_why_stock_is_open(self->model);
    return !self->undefined;
}

char *oracle_refusal(const oracle *self) {
    if (self->lacks) return xformat("needs %s", self->lacks);
    if (self->undefined) return xformat("undefined in this library: %s", self->undefined);
    return xstrdup(self->run.refusal ? self->run.refusal : "the spec leaves it open");
}

static label optional_label(const oracle *self, size_t index) {
    return bindings_name_of(&self->run.labels, self->run.world, self->slack.optional[index]);
}

expectation *oracle_observe(const oracle *self, const step *last, arena *memory) {
    expectation *seen = judge_observe(&self->run, last, memory);
    if (!seen || seen->kind != EXPECT_LIST) return seen;
    seen->allows_others = self->slack.allows_others;
    for (size_t i = 0; i < self->slack.optional_count; i++)
        seen->allows_others |= optional_label(self, i) == NO_LABEL;
    if (seen->allows_others || self->slack.optional_count == 0) return seen;
    const expectation required = *seen;
    list_make(memory, &seen->rows, required.rows.count + self->slack.optional_count);
    for (size_t i = 0; i < required.rows.count; i++) seen->rows.items[i] = required.rows.items[i];
    for (size_t i = 0; i < self->slack.optional_count; i++)
        seen->rows.items[required.rows.count + i] =
            (expected_row){.entity.name = optional_label(self, i), .is_optional = true};
    return seen;
}

static bool lists(const expectation *expected, label name) {
    for (size_t i = 0; i < expected->rows.count; i++)
        if (expected->rows.items[i].entity.name == name) return true;
    return false;
}

bool oracle_allows_more_than(const oracle *self, const expectation *expected) {
    if (expected->allows_others) return false;
    for (size_t i = 0; i < self->slack.optional_count; i++)
        if (!optional_label(self, i) || !lists(expected, optional_label(self, i))) return true;
    return self->slack.allows_others;
}

bool oracle_lacks_the_list(const oracle *self, const step *last) {
    result_kind result = verb_table[last->verb].result;
    return self->number_unknown && result >= RESULT_SOME && result <= RESULT_RESOURCES;
}

bool oracle_is_unsure(const oracle *self) {
    if (self->number_unknown) return true;
    const bool *unknown = self->run.request ? model_last(self->model)->numbers_unknown : NULL;
    for (size_t i = 0; unknown && i < self->run.answer.numbers.count; i++)
        if (unknown[i]) return true;
    return false;
}
