/* A flush makes the direct calls, one by one (CMD-2, CMD-4, CMD-13 to CMD-21). */
#include "conformance/model/flush.h"

/* False if the placeholder is unresolved. */
static bool resolve(flush *self, ecsuite_entity *placeholder) {
    const size_t *entity = number_map_find(&self->spawned, *placeholder);
    if (entity) {
        *placeholder = *entity;
        return true;
    }
    for (size_t i = 0; i < self->order.count; i++)
        if (buffer_gave(self->order.items[i], *placeholder)) return false;
    self->met_stale_placeholder = true;
    return false;
}

static bool resolve_value(flush *self, call_value *value) {
    if ((value->pending & ECSUITE_PENDING_TARGET) && !resolve(self, &value->id.target))
        return false;
    ecsuite_entity link = (ecsuite_entity)value->number;
    if ((value->pending & ECSUITE_PENDING_LINK) && !resolve(self, &link)) return false;
    value->number = (int64_t)link;
    return true;
}

/* Turns a copy of a recorded call into the direct one. */
static bool resolve_call(flush *self, call *direct) {
    self->values.count = 0;
    for (size_t i = 0; i < direct->value_count; i++) {
        array_push(&self->values, direct->values[i]);
        if (!resolve_value(self, &self->values.items[i])) return false;
    }
    direct->values = self->values.items;
    if (direct->entity_is_pending && !resolve(self, &direct->entity)) return false;
    return !direct->target_is_pending || resolve(self, &direct->id.target);
}

static bool died_in(const flush *self, ecsuite_entity entity) {
    return entity && life_of(self->flushing->model, entity)->at_death.freed > self->freed_before;
}

static ecsuite_status skip_dead_subject(const rule_call *s) {
    TRY(permitted(s, CHOICE_DEAD_DEFERRED, ECSUITE_OK, "a flush with a command for a dead entity"));
    return ECSUITE_DEAD;
}

/* What was refused is skipped, or else the flush ends with it. */
static ecsuite_status meet_refusal(const flush *self, ecsuite_status refusal) {
    rule_call *s = self->flushing;
    if (follow(s, CHOICE_FAILED_COMMAND) != CHOSEN_STOPS) return refusal;
    bool order_is_open = declared(s, CHOICE_DEFERRED_ORDER) == CHOSEN_BATCHED;
    for (size_t i = 0; i < self->order.count; i++)
        order_is_open |= self->order.items[i]->in_iteration_order;
    if (order_is_open) return not_defined(s, "a flush that stops, of commands in no set order");
    s->changes_stand = true;
    return refusal;
}

/* Any status but OK and NOT_DEFINED means that the command did not run. */
static ecsuite_status run_command(flush *self, const command *recorded) {
    const rule_call *s = self->flushing;
    call direct = recorded->request;
    if (!resolve_call(self, &direct)) {
        if (!s->model->features[FEATURE_PLACEHOLDERS]) return skip_dead_subject(s);
        if (self->met_stale_placeholder)
            TRY(permitted(s, CHOICE_STALE_PLACEHOLDER, ECSUITE_OK,
                          "a flush without the spawn of a placeholder"));
        return ECSUITE_DEAD;
    }
    note_named(self, &direct.id);
    for (size_t i = 0; i < direct.value_count; i++) note_named(self, &direct.values[i].id);

    if (direct.op != OP_SPAWN && !state_find(s->state, direct.entity)) {
        TRY(check_handle(s, direct.entity));
        if (died_in(self, direct.entity) && follow(s, CHOICE_DEATHS) == CHOSEN_END_OF_FRAME)
            return not_defined(s, "a command for an entity that is dying");
        ecsuite_status skipped = skip_dead_subject(s);
        if (skipped == NOT_DEFINED || follow(s, CHOICE_FAILED_COMMAND) != CHOSEN_STOPS)
            return skipped;
    }
    journal_mark start = journal_here(s);
    ecsuite_status status = run_inner_rule(s, &direct, recorded->recorded_at, &self->scratch);
    if (status == NOT_DEFINED) return status;
    bool spawned = direct.op == OP_SPAWN && status == ECSUITE_OK;
    ecsuite_entity subject = spawned ? (ecsuite_entity)self->scratch.number : direct.entity;
    TRY(doubt_merged_command(self, &direct, subject, start));
    TRY(check_opposites(self, &direct, subject));
    if (status != ECSUITE_OK) return meet_refusal(self, status);
    doubt_added_again(self, &direct);
    doubt_overtaken_set(self, &direct, recorded->recorded_at);
    if (spawned) {
        follow(s, CHOICE_FLUSH_MAP);
        number_map_put(&self->spawned, recorded->placeholder, subject);
        reply_add_number(s->result, (int64_t)recorded->placeholder);
        reply_add_entity(s->result, subject);
    }
    return ECSUITE_OK;
}

static ecsuite_status run_buffers(flush *self) {
    const rule_call *s = self->flushing;
    bool count_is_open = !s->model->features[FEATURE_SKIP_COUNT];
    for (size_t b = 0; b < self->order.count; b++)
        for (size_t i = 0; i < self->order.items[b]->commands.count; i++)
            note_dropped_parents(self, &self->order.items[b]->commands.items[i].request);
    for (size_t b = 0; b < self->order.count; b++) {
        const buffer *running = self->order.items[b];
        count_is_open = count_is_open || running->destroys_in_that_order;
        s->world->attaches_in_any_order = running->in_iteration_order;
        for (size_t i = 0; i < running->commands.count; i++) {
            ecsuite_status status = run_command(self, &running->commands.items[i]);
            if (status == NOT_DEFINED) return status;
            if (s->changes_stand) {
                s->world->a_flush_stopped = true;
                return ECSUITE_REFUSED;
            }
            if (status != ECSUITE_OK) s->result->number++;
        }
    }
    s->model->verdict.number_unknown = count_is_open;
    return check_named_parts_live(self);
}

static ecsuite_status run_and_free(flush *self) {
    const rule_call *s = self->flushing;
    self->freed_before = s->world->turnover.freed;
    self->began = s->model->time;
    s->world->flushing = true;
    ecsuite_status status = run_buffers(self);
    s->world->flushing = s->world->attaches_in_any_order = false;
    for (size_t i = 0; status == ECSUITE_OK && i < self->order.count; i++)
        buffer_return(s->model, self->order.items[i]);

    array_free(&self->order);
    array_free(&self->values);
    array_free(&self->id_changes);
    array_free(&self->sets);
    array_free(&self->commanded);
    number_map_free(&self->spawned);
    number_map_free(&self->stripped);
    number_map_free(&self->named);
    reply_free(&self->scratch);
    return status;
}

/* Puts a buffer into the batch that starts at `batch_start`, by ascending system id. */
static void schedule(flush *self, size_t batch_start, buffer *added) {
    if (!added || !added->rented) return;
    for (size_t i = 0; i < self->order.count; i++)
        if (self->order.items[i] == added) return;

    array_push(&self->order, added);
    buffer **order = self->order.items;
    size_t place = self->order.count - 1;
    for (; place > batch_start && order[place - 1]->system > added->system; place--)
        order[place] = order[place - 1];
    order[place] = added;
}

ecsuite_status rule_flush_all(rule_call *s) {
    flush all = {.flushing = s};
    for (size_t i = 0; i < s->world->buffers.count; i++)
        schedule(&all, 0, &s->world->buffers.items[i]);
    return run_and_free(&all);
}

ecsuite_status rule_flush_batches(rule_call *s) {
    flush named = {.flushing = s};
    for (size_t b = 0; b < s->request->batch_count; b++) {
        const ecsuite_system_batch *batch = &s->request->batches[b];
        size_t batch_start = named.order.count;
        for (size_t i = 0; i < batch->count; i++)
            schedule(&named, batch_start, buffer_of(s->world, batch->systems[i]));
    }
    return run_and_free(&named);
}
