#include "conformance/model/rules.h"

static ecsuite_status run_call(rule_call *s) {
    if (s->request->op == OP_WORLD_NEW) return rule_world_new(s);

    object *view = object_named(s->model, s->request->world);
    if (!view) return not_defined(s, "a world or view that does not exist");
    enter_view(s, view);

    ecsuite_status status = run_rule(s);
    journal_settle(s);
    return status;
}

static void answer(backend *self, const call *request, reply *result) {
    model *m = (model *)self;
    m->verdict = (model_verdict){0};
    m->a_reaction_killed = false;
    rule_call s = {.model = m, .request = request, .result = result, .named_at = UINT64_MAX};
    const uint64_t deaths_before = m->deaths;
    ecsuite_status status = run_call(&s);
    /* The executor would accuse a library that reuses the slot. */
    if (m->deaths != deaths_before && !m->a_reaction_killed &&
        !operation_has_effect(request->op, EFFECT_MAY_KILL))
        fatal_broken("%s killed an entity, but its row lacks EFFECT_MAY_KILL",
                     operation_describe(request->op)->name);
    if (status != ECSUITE_OK) {
        reply_clear(result);
        m->verdict = (model_verdict){.undefined = m->verdict.undefined};
    }
    result->status = status;
}

static void close_backend(backend *self) {
    model_close((model *)self);
}

model *model_open(const claims *library) {
    model *self = xcalloc(1, sizeof *self);
    self->backend = (backend){.answer = answer, .close = close_backend};
    choices_read(self, library);
    return self;
}

void model_close(model *self) {
    /* An object is younger than its parent. */
    for (size_t i = self->objects.count; i > 0; i--)
        if (self->objects.items[i - 1]) object_free(self, self->objects.items[i - 1]);
    for (size_t i = 0; i < self->lives.count; i++) {
        free(self->lives.items[i].holders.items);
        free(self->lives.items[i].stamps.items);
    }
    free(self->lives.items);
    free(self->objects.items);
    free(self->changes.items);
    free(self->overwrites.items);
    free(self->notices.items);
    free(self->optional.items);
    number_map_free(&self->in_ledger);
    free(self->unknown_numbers.items);
    free(self);
}

backend *model_backend(model *self) {
    return &self->backend;
}

const model_verdict *model_last(const model *self) {
    return &self->verdict;
}

bool model_ran_into(const model *self, choice topic) {
    return self->ran_into[topic];
}

uint64_t model_peak(const model *self, declared_limit topic) {
    return self->peaks[topic];
}
