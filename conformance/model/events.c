/* Observers and their logs (EVT). */
#include "conformance/model/rules.h"

static bool is_set_event(const rule_call *s, const notice *written) {
    if (written->by_query) return follow(s, CHOICE_QUERY_WRITES) == CHOSEN_OBSERVED;
    if (!written->comes_with_gain) return true;
    choice_value first = declared(s, CHOICE_FIRST_SET);
    if (first != CHOSEN_ALWAYS || !written->is_given) follow(s, CHOICE_FIRST_SET);
    return first == CHOSEN_ALWAYS || (first != CHOSEN_NEVER && written->is_given);
}

bool observer_hears(const rule_call *s, const object *observer, const notice *told) {
    static const notice_kind heard[] = {[ECSUITE_ON_ADD] = NOTICE_GAIN,
                                        [ECSUITE_ON_SET] = NOTICE_WRITE,
                                        [ECSUITE_ON_REMOVE] = NOTICE_LOSS};
    if (observer->listener.is_deaf || told->kind != heard[observer->listener.kind] ||
        !id_covers(&observer->id, &told->id))
        return false;
    if (told->by_reset) return follow(s, CHOICE_RESET_EVENTS) != CHOSEN_SILENT;
    return told->kind != NOTICE_WRITE || is_set_event(s, told);
}

static ecsuite_status check_reaction(const rule_call *s, const call *reaction) {
    if (!operation_describe(reaction->op)->can_be_recorded || reaction->world)
        return not_defined(s, "a reaction that is no plain change");
    rule_call named = *s;
    named.request = reaction;
    TRY(check_names(&named));
    TRY(check_distinct(s, reaction));
    if (only_reshapes(reaction->op)) TRY(check_reshaping(s));
    if (reaction->op == OP_CLEAR) TRY(show_hidden_ids(s));
    bool has_wildcard = reaction->op == OP_ADD && id_is_wildcard(&reaction->id);
    for (size_t i = 0; i < reaction->value_count; i++)
        has_wildcard |= id_is_wildcard(&reaction->values[i].id);
    if (has_wildcard) return not_defined(s, "a reaction that adds a wildcard");
    if (reaction->op == OP_DESTROY && follow(s, CHOICE_DEATHS) == CHOSEN_END_OF_FRAME)
        return not_defined(s, "a reaction that destroys, where deaths wait");
    return ECSUITE_OK;
}

ecsuite_status rule_observe(rule_call *s) {
    const call *request = s->request, *reaction = request->inner;
    bool has_data = event_value_size(ECSUITE_ON_SET, &request->id) > 0;
    if (request->number == ECSUITE_ON_SET && !has_data && request->id.type != ECSUITE_ANY_RELATION)
        return not_defined(s, "set events of an id without data");
    TRY(check_kept_id(s, &request->id));
    if (reaction) TRY(check_reaction(s, reaction));
    listener *made = &listener_new(s, KIND_OBSERVER)->listener;
    made->reacts = reaction != NULL;
    if (!reaction) return ECSUITE_OK;
    made->reaction = *reaction;
    made->reaction.values =
        xmemdup(reaction->values, reaction->value_count * sizeof *reaction->values);
    return ECSUITE_OK;
}

static ecsuite_status check_logged(const rule_call *s, const notice *event) {
    TRY(check_handle(s, event->entity));
    TRY(check_handle(s, event->id.entity));
    return check_handle(s, event->id.target);
}

ecsuite_status rule_events(rule_call *s) {
    object *observer = object_requested(s, KIND_OBSERVER);
    if (!observer) return not_defined(s, "an observer that this world does not have");
    listener *drained = &observer->listener;
    model *m = s->model;
    for (size_t i = 0; i < drained->log.count; i++) TRY(check_logged(s, &drained->log.items[i]));
    m->unknown_numbers.count = 0;
    bool has_unknown_value = false;
    for (size_t i = 0; i < drained->log.count; i++) {
        const notice *event = &drained->log.items[i];
        reply_add_entity(s->result, event->entity);
        reply_add_id(s->result, &event->id);
        if (event_value_size(drained->kind, &observer->id) == 0) continue;
        reply_add_number(s->result, event->value);
        array_push(&m->unknown_numbers, event->value_unknown);
        has_unknown_value |= event->value_unknown;
    }
    if (has_unknown_value) {
        follow(s, CHOICE_NEW_VALUE);
        follow(s, CHOICE_DEFERRED_ORDER);
        m->verdict.numbers_unknown = m->unknown_numbers.items;
    }
    m->verdict.number_unknown = drained->in_doubt;
    drained->in_doubt = false;
    drained->log.count = 0;
    return ECSUITE_OK;
}

ecsuite_status rule_unobserve(rule_call *s) {
    return listener_drop(s, KIND_OBSERVER);
}
