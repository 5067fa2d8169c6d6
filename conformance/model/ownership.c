/* Owned values (OWN). The resources that are held follow from what is stored, so the model counts
 * no drops: it looks. */
#include "conformance/model/rules.h"

typedef struct survey {
    const rule_call *call;
    number_map held;
    bool is_unknown, may_hold_more;
} survey;

static void note_value(survey *self, const ecsuite_id *id, int64_t number) {
    if ((id_traits(id) & ECSUITE_OWNING) && number > 0)
        number_map_put(&self->held, (uint64_t)number, 0);
}

static void survey_state(survey *self, const state *view) {
    for (size_t i = 0; i < view->records.count; i++) {
        const record *holder = view->records.items[i];
        for (size_t h = 0; h < holder->count; h++) {
            const holding *held = &holder->holdings[h];
            if (!(id_traits(&held->id) & ECSUITE_OWNING)) continue;
            note_value(self, &held->id, held->value->number);
            self->is_unknown |= (held->value->doubts & DOUBT_BATCHED) &&
                                follow(self->call, CHOICE_DEFERRED_ORDER) == CHOSEN_BATCHED;
        }
    }
}

static void survey_world(survey *self, const world *surveyed) {
    survey_state(self, &surveyed->now);
    for (size_t b = 0; b < surveyed->buffers.count; b++) {
        const buffer *queue = &surveyed->buffers.items[b];
        for (size_t i = 0; i < queue->commands.count; i++) {
            const call *recorded = &queue->commands.items[i].request;
            for (size_t v = 0; v < recorded->value_count; v++)
                note_value(self, &recorded->values[v].id, recorded->values[v].number);
        }
    }
    self->is_unknown |= surveyed->a_flush_stopped;
    self->may_hold_more |= surveyed->open_transactions > 0;
    /* The executor has ended the frame of one world only. */
    if (surveyed != self->call->world && follow(self->call, CHOICE_DEATHS) == CHOSEN_END_OF_FRAME)
        self->may_hold_more = true;
}

static void survey_object(survey *self, const object *surveyed) {
    if (surveyed->kind == KIND_WORLD) survey_world(self, surveyed->world);
    if (surveyed->transaction && surveyed->parent->kind == KIND_WORLD)
        survey_state(self, &surveyed->transaction->view);
    const listener *observer = &surveyed->listener;
    self->may_hold_more |= observer->in_doubt;
    for (size_t i = 0; observer->kind != ECSUITE_ON_ADD && i < observer->log.count; i++)
        self->may_hold_more |= (id_traits(&observer->log.items[i].id) & ECSUITE_OWNING) != 0;
}

static void enter_missing(const rule_call *s, const number_map *from, const number_map *in,
                          int sign) {
    for (size_t i = 0; i < from->capacity; i++) {
        uint64_t resource = from->entries[i].key;
        if (resource && !number_map_find(in, resource))
            reply_add_number(s->result, sign * (int64_t)resource);
    }
}

const char *model_why_stock_is_open(const model *self) {
    return self->has_abandoned_commands ? "what is left of commands that were never flushed" : NULL;
}

ecsuite_status rule_ledger(rule_call *s) {
    model *m = s->model;
    const char *why_open = model_why_stock_is_open(m);
    if (why_open) return not_defined(s, why_open);
    survey found = {.call = s};
    for (size_t i = 0; i < m->objects.count; i++)
        if (m->objects.items[i]) survey_object(&found, m->objects.items[i]);
    enter_missing(s, &found.held, &m->in_ledger, 1);
    enter_missing(s, &m->in_ledger, &found.held, -1);
    number_map_free(&m->in_ledger);
    m->in_ledger = found.held;
    m->verdict.number_unknown = found.is_unknown;
    m->verdict.slack.allows_others = found.may_hold_more;
    return ECSUITE_OK;
}
