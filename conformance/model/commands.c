/* The pool of command buffers, and recording (CMD). */
#include "conformance/model/rules.h"

static bool has_pool(const rule_call *s) {
    return s->model->features[FEATURE_COMMAND_POOL];
}

buffer *buffer_of(const world *self, int32_t system) {
    for (size_t i = 0; i < self->buffers.count; i++)
        if (self->buffers.items[i].system == system) return &self->buffers.items[i];
    return NULL;
}

static buffer *buffer_requested(const rule_call *s) {
    return buffer_of(s->world, (int32_t)s->request->number);
}

static size_t rented_count(const world *self) {
    size_t count = 0;
    for (size_t i = 0; i < self->buffers.count; i++) count += self->buffers.items[i].rented;
    return count;
}

/* The subject of a recorded call; 0 for a spawn or a placeholder. */
static ecsuite_entity real_subject(const call *recorded) {
    return recorded->op == OP_SPAWN || recorded->entity_is_pending ? 0 : recorded->entity;
}

void buffer_return(model *self, buffer *returned) {
    for (size_t i = 0; i < returned->commands.count; i++) {
        const call *recorded = &returned->commands.items[i].request;
        if (real_subject(recorded)) life_of(self, recorded->entity)->queued_commands--;
        free((void *)recorded->values);
    }
    free(returned->commands.items);
    *returned = (buffer){.system = returned->system};
}

bool has_queued_commands(const world *self) {
    for (size_t i = 0; i < self->buffers.count; i++)
        if (self->buffers.items[i].commands.count > 0) return true;
    return false;
}

static bool spawns_are_queued(const rule_call *s) {
    for (size_t i = 0; i < s->world->buffers.count; i++)
        if (s->world->buffers.items[i].spawns > 0) return true;
    return false;
}

bool queued_spawns_may_show(const rule_call *s) {
    return spawns_are_queued(s) && follow(s, CHOICE_DEFERRED_SPAWN) == CHOSEN_RESERVED;
}

bool queued_spawns_may_hold_handles(const rule_call *s) {
    return queued_spawns_may_show(s) ||
           (spawns_are_queued(s) && follow(s, CHOICE_HANDLES_AFTER_RESET) == CHOSEN_MAY_REPEAT);
}

ecsuite_status rule_rent(rule_call *s) {
    if (!s->model->features[FEATURE_SEVERAL_BUFFERS] && rented_count(s->world) > 0)
        return not_defined(s, "a second buffer in a library that has one");
    if (!buffer_requested(s))
        array_push(&s->world->buffers, (buffer){.system = (int32_t)s->request->number});

    buffer *taken = buffer_requested(s);
    if (taken->rented) {
        if (!has_pool(s)) return not_defined(s, "renting twice from a library without a pool");
        s->world->a_rent_was_refused = true;
        return ECSUITE_ALREADY_RENTED;
    }
    taken->rented = true;
    taken->id = ++s->world->last_buffer_id;
    taken->id_is_unknown = s->world->a_rent_was_refused;
    return ECSUITE_OK;
}

ecsuite_status rule_return(rule_call *s) {
    buffer *returned = buffer_requested(s);
    if (returned) buffer_return(s->model, returned);
    return ECSUITE_OK;
}

ecsuite_status rule_clear_buffers(rule_call *s) {
    for (size_t i = 0; i < s->world->buffers.count; i++)
        buffer_return(s->model, &s->world->buffers.items[i]);
    return ECSUITE_OK;
}

ecsuite_status rule_rented(rule_call *s) {
    s->result->number = (int64_t)rented_count(s->world);
    return ECSUITE_OK;
}

ecsuite_status rule_queued(rule_call *s) {
    for (size_t i = 0; i < s->world->buffers.count; i++)
        s->result->number += (int64_t)s->world->buffers.items[i].commands.count;
    return ECSUITE_OK;
}

ecsuite_status rule_buffer_id(rule_call *s) {
    const buffer *found = buffer_requested(s);
    s->result->number = found && found->rented ? (int64_t)found->id : -1;
    s->model->verdict.number_unknown = found && found->id_is_unknown;
    return ECSUITE_OK;
}

/* Without global placeholders, one means something only in the buffer that gave it. */
static ecsuite_status check_placeholder(const rule_call *s, ecsuite_placeholder placeholder) {
    if (buffer_gave(buffer_requested(s), placeholder)) return ECSUITE_OK;
    if (!s->model->features[FEATURE_PLACEHOLDERS])
        return not_defined(s, "a placeholder from another buffer");
    for (size_t i = 0; i < s->world->buffers.count; i++)
        if (buffer_gave(&s->world->buffers.items[i], placeholder)) return ECSUITE_OK;
    return permitted(s, CHOICE_STALE_PLACEHOLDER, ECSUITE_OK, "a placeholder that has expired");
}

static ecsuite_status check_recorded_id(const rule_call *s, ecsuite_id id, bool target_is_pending) {
    if (target_is_pending) {
        TRY(check_placeholder(s, id.target));
        id = with_any_target(&id);
    }
    TRY(check_id(s, &id));

    /* A dead part stays dead. What the flush could not be sent with is not recorded either. */
    if (s->request->inner->op == OP_REMOVE) return check_sought(s, &id);
    if (has_dead_part(s, &id) && check_added(s, &id) == NOT_DEFINED) return NOT_DEFINED;
    return ECSUITE_OK;
}

static ecsuite_status check_recorded_subject(const rule_call *s, const call *recorded) {
    if (recorded->op == OP_SPAWN) return check_distinct(s, recorded);
    if (recorded->entity_is_pending) return check_placeholder(s, recorded->entity);
    TRY(check_handle(s, recorded->entity));
    if (state_find(s->state, recorded->entity)) return ECSUITE_OK;
    return permitted(s, CHOICE_DEAD_DEFERRED, ECSUITE_OK, "a command for a dead entity");
}

static bool takes_id(operation op) {
    return op == OP_ADD || op == OP_REMOVE;
}

static bool takes_values(operation op) {
    return op == OP_SPAWN || op == OP_SET;
}

static ecsuite_status check_recorded(const rule_call *s, const call *recorded) {
    operation op = recorded->op;
    if (!takes_id(op) && !takes_values(op) && op != OP_DESTROY && op != OP_CLEAR)
        return not_defined(s, "a call that cannot be recorded");
    if (only_reshapes(op)) TRY(check_reshaping(s));
    if (op == OP_CLEAR) TRY(show_hidden_ids(s));
    TRY(check_id_count(s, recorded->value_count));
    TRY(check_recorded_subject(s, recorded));
    if (takes_id(op)) TRY(check_recorded_id(s, recorded->id, recorded->target_is_pending));
    for (size_t i = 0; i < recorded->value_count; i++) {
        const call_value *value = &recorded->values[i];
        if (op == OP_SET && id_size(&value->id) == 0 && !id_is_wildcard(&value->id))
            return not_defined(s, "setting an id without data");
        TRY(check_recorded_id(s, value->id, value->pending & ECSUITE_PENDING_TARGET));
        if (value->pending & ECSUITE_PENDING_LINK)
            TRY(check_placeholder(s, (ecsuite_placeholder)value->number));
    }
    return ECSUITE_OK;
}

static ecsuite_status refuse_wildcards(const rule_call *s, const call *recorded) {
    for (size_t i = 0; i < recorded->value_count; i++)
        TRY(refuse_wildcard(s, &recorded->values[i].id));
    return recorded->op == OP_ADD ? refuse_wildcard(s, &recorded->id) : ECSUITE_OK;
}

/* Under `batched`, a set of what is held may show before the flush. */
static void doubt_early_set(const rule_call *s, const call *recorded) {
    const record *subject = state_find(s->state, real_subject(recorded));
    const holding *held = subject ? record_find(subject, &recorded->values[0].id) : NULL;
    if (held) held->value->doubts |= DOUBT_BATCHED;
}

static void enqueue(const rule_call *s, buffer *into, const call *recorded) {
    command added = {.request = *recorded, .recorded_at = s->model->time};
    size_t bytes = recorded->value_count * sizeof *recorded->values;
    added.request.values = bytes > 0 ? xmemdup(recorded->values, bytes) : NULL;

    if (real_subject(recorded)) life_of(s->model, recorded->entity)->queued_commands++;
    if (recorded->op == OP_SET) doubt_early_set(s, recorded);
    into->in_iteration_order |= s->world->iterated != NULL;
    into->destroys_in_that_order |= s->world->iterated && recorded->op == OP_DESTROY;
    if (recorded->op == OP_SPAWN) {
        added.placeholder = (uint64_t)into->id << 32 | ++into->spawns;
        s->result->number = (int64_t)added.placeholder;
        s->model->verdict.number_unknown = into->id_is_unknown;
        s->world->turnover.taken++; /* a library may take the slot now */
    }
    array_push(&into->commands, added);
}

ecsuite_status rule_record(rule_call *s) {
    buffer *into = buffer_requested(s);
    if (!into || (!into->rented && !has_pool(s)))
        return not_defined(s, "recording for a system that has no buffer");
    call recorded = *s->request->inner;
    if (!takes_values(recorded.op)) recorded.value_count = 0;

    TRY(check_recorded(s, &recorded));
    if (!into->rented) return ECSUITE_NOT_RENTED;
    TRY(refuse_wildcards(s, &recorded));
    enqueue(s, into, &recorded);
    return ECSUITE_OK;
}
