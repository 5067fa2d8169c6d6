/* The ids and values that an entity holds (CMP). */
#include "conformance/model/rules.h"

/* One call may have a choice of its own, and else goes with the others of its kind. */
static choice topic_for_dead(const rule_call *s, bool has_own, choice own, choice general) {
    return has_own && follow(s, own) != CHOSEN_OTHER ? own : general;
}

ecsuite_status subject_to_read(const rule_call *s, const record **subject) {
    static const record holds_nothing;
    *subject = state_find(s->state, s->request->entity);
    if (*subject) return ECSUITE_OK;
    *subject = &holds_nothing;
    choice topic = topic_for_dead(s, s->request->op == OP_HAS, CHOICE_DEAD_HAS, CHOICE_DEAD_READ);
    return permitted(s, topic, ECSUITE_DEAD, "reading a dead entity");
}

ecsuite_status subject_to_write(const rule_call *s, const record **subject) {
    *subject = state_find(s->state, s->request->entity);
    if (*subject) return ECSUITE_OK;
    bool removes = operation_has_effect(s->request->op, EFFECT_REMOVES_ID);
    choice topic = topic_for_dead(s, removes, CHOICE_DEAD_REMOVE, CHOICE_DEAD_WRITE);
    return permitted(s, topic, ECSUITE_DEAD, "writing to a dead entity");
}

bool only_reshapes(operation op) {
    return op == OP_ADD || op == OP_ADD_SEVERAL || op == OP_CLEAR || op == OP_PLACE ||
           operation_has_effect(op, EFFECT_REMOVES_ID);
}

ecsuite_status check_reshaping(const rule_call *s) {
    if (follow(s, CHOICE_COMPOSITION) != CHOSEN_FIXED_AT_SPAWN) return ECSUITE_OK;
    return not_defined(s, "changing which ids an entity holds");
}

ecsuite_status check_id_count(const rule_call *s, size_t count) {
    return within_limit(s, DECLARED_IDS_PER_ENTITY, count, "too many ids on one entity");
}

holding *find_held(const rule_call *s, const record *holder, const ecsuite_id *id) {
    return type_died_since_named(s, id) ? NULL : record_find(holder, id);
}

void detach(const rule_call *s, ecsuite_entity entity, const ecsuite_id *pattern) {
    if (!find_held(s, state_find(s->state, entity), pattern)) return;
    record *holder = journal_edit(s, entity);
    for (size_t i = holder->count; i > 0; i--) {
        holding *held = &holder->holdings[i - 1];
        if (!id_covers(pattern, &held->id)) continue;
        note_write(s, holder, &held->id, false);
        record_drop(holder, held);
    }
}

static void note_holder(const rule_call *s, ecsuite_entity part, ecsuite_entity holder) {
    entity_list *holders = &life_of(s->model, part)->holders;
    if (holders->count == 0 || holders->items[holders->count - 1] != holder)
        array_push(holders, holder);
}

static void drop_replaced_target(const rule_call *s, ecsuite_entity entity,
                                 const ecsuite_id *pair) {
    ecsuite_id relation = with_any_target(pair);
    if (!record_find(state_find(s->state, entity), &relation)) return;
    if ((id_traits(pair) & ECSUITE_EXCLUSIVE) || follow(s, CHOICE_RELATION_TARGETS) == CHOSEN_ONE)
        detach(s, entity, &relation);
}

holding *attach(const rule_call *s, ecsuite_entity entity, const ecsuite_id *id, int64_t number,
                unsigned doubts) {
    if (id->type == ECSUITE_BY_ENTITY) note_holder(s, id->entity, entity);
    if (id->form == ECSUITE_PAIR) {
        s->world->a_table_held_a_pair |= !(id_traits(id) & ECSUITE_POOLED);
        note_holder(s, id->target, entity);
        drop_replaced_target(s, entity, id);
    }
    record *holder = journal_edit(s, entity);
    note_write(s, holder, id, false);
    cell *value = id_size(id) > 0 ? cell_new(number, doubts) : NULL;
    holding *added = record_add(holder, (holding){.id = *id, .value = value});
    rank_last(s, added);
    return added;
}

cell *cell_to_write(const rule_call *s, ecsuite_entity entity, const ecsuite_id *id) {
    if (id_is_in_place(id)) {
        cell *shared = record_find(state_find(s->state, entity), id)->value;
        journal_overwrite(s, shared, entity, id);
        return shared;
    }
    record *holder = journal_edit(s, entity);
    holding *held = record_find(holder, id);
    note_write(s, holder, id, false);
    holding_unshare(held);
    return held->value;
}

void store_value(const rule_call *s, ecsuite_entity entity, const call_value *value) {
    cell *written = cell_to_write(s, entity, &value->id);
    written->number = value->number;
    written->doubts = 0;
}

static ecsuite_status add_again(const rule_call *s, const holding *held) {
    if (declared(s, CHOICE_ADD_EXISTING) != CHOSEN_OVERWRITES)
        return permitted(s, CHOICE_ADD_EXISTING, ECSUITE_REFUSED, "adding an id that is held");
    if (!held->value) {
        overwrite_rank(s, &s->request->id);
        return ECSUITE_OK;
    }
    follow(s, CHOICE_ADD_EXISTING);
    cell *written = cell_to_write(s, s->request->entity, &s->request->id);
    written->number = 0;
    written->doubts = DOUBT_NEW_VALUE;
    return ECSUITE_OK;
}

ecsuite_status rule_add(rule_call *s) {
    const record *subject;
    TRY(subject_to_write(s, &subject));
    if (!subject) return ECSUITE_OK;
    TRY(check_added(s, &s->request->id));

    const holding *held = record_find(subject, &s->request->id);
    if (held) return add_again(s, held);
    attach(s, s->request->entity, &s->request->id, 0, DOUBT_NEW_VALUE);
    return ECSUITE_OK;
}

/* Whether a library that refuses one member has dealt with the others is its own affair. */
static ecsuite_status all_or_undefined(const rule_call *s, ecsuite_status status) {
    if (status == ECSUITE_OK || status == NOT_DEFINED) return status;
    return not_defined(s, "several ids, of which one is refused");
}

static ecsuite_status add_member(const rule_call *s, const call_value *value) {
    TRY(check_added(s, &value->id));
    if (!record_find(state_find(s->state, s->request->entity), &value->id)) {
        attach(s, s->request->entity, &value->id, value->number, 0);
        return ECSUITE_OK;
    }
    if (follow(s, CHOICE_ADD_EXISTING) != CHOSEN_OVERWRITES)
        return permitted(s, CHOICE_ADD_EXISTING, ECSUITE_REFUSED, "adding an id that is held");
    if (id_size(&value->id) > 0) store_value(s, s->request->entity, value);
    overwrite_rank(s, &value->id);
    return ECSUITE_OK;
}

ecsuite_status rule_add_several(rule_call *s) {
    TRY(check_distinct(s, s->request));
    const record *subject;
    TRY(subject_to_write(s, &subject));
    for (size_t i = 0; subject && i < s->request->value_count; i++)
        TRY(all_or_undefined(s, add_member(s, &s->request->values[i])));
    return ECSUITE_OK;
}

static ecsuite_status set_missing(const rule_call *s, const call_value *value) {
    if (s->view->kind == KIND_WRITABLE_HANDLE) return ECSUITE_ABSENT;
    TRY(permitted(s, CHOICE_SET_MISSING, ECSUITE_REFUSED, "setting an id that is not held"));
    if (declared(s, CHOICE_SET_MISSING) == CHOSEN_IGNORED) return ECSUITE_OK;
    TRY(check_reshaping(s));
    TRY(check_structural(s));
    attach(s, s->request->entity, &value->id, value->number, 0);
    return ECSUITE_OK;
}

ecsuite_status rule_set(rule_call *s) {
    const call_value *value = &s->request->values[0];
    if (id_size(&value->id) == 0 && !id_is_wildcard(&value->id))
        return not_defined(s, "setting an id without data");
    const record *subject;
    TRY(subject_to_write(s, &subject));
    if (!subject) return ECSUITE_OK;
    TRY(check_added(s, &value->id));

    const holding *held = record_find(subject, &value->id);
    if (!held) return set_missing(s, value);
    if (is_locked(s, held)) return ECSUITE_DISABLED;
    store_value(s, s->request->entity, value);
    return ECSUITE_OK;
}

/* Finds the request's id on its subject, or leaves null. */
static ecsuite_status look_up(const rule_call *s, const holding **held) {
    const record *subject;
    TRY(check_sought(s, &s->request->id));
    TRY(subject_to_read(s, &subject));
    *held = find_held(s, subject, &s->request->id);
    return ECSUITE_OK;
}

ecsuite_status rule_get(rule_call *s) {
    if (id_size(&s->request->id) == 0) return not_defined(s, "getting an id without data");
    const holding *held;
    TRY(look_up(s, &held));
    if (!held) return ECSUITE_ABSENT;
    if (is_locked(s, held)) return ECSUITE_DISABLED;

    if (held->value->doubts & DOUBT_NEW_VALUE) follow(s, CHOICE_NEW_VALUE);
    if (held->value->doubts & DOUBT_BATCHED) follow(s, CHOICE_DEFERRED_ORDER);
    s->model->verdict.number_unknown = value_is_unknown(s, held->value);
    s->result->number = held->value->number;
    return ECSUITE_OK;
}

ecsuite_status rule_has(rule_call *s) {
    const holding *held;
    TRY(look_up(s, &held));
    s->result->number = held != NULL;
    return ECSUITE_OK;
}

static ecsuite_status remove_member(const rule_call *s, const ecsuite_id *id) {
    const holding *held = find_held(s, state_find(s->state, s->request->entity), id);
    if (!held)
        return permitted(s, CHOICE_REMOVE_MISSING, ECSUITE_REFUSED,
                         "removing an id that is not held");
    if (is_hidden(s, held)) return not_defined(s, "removing a disabled component");
    detach(s, s->request->entity, id);
    return ECSUITE_OK;
}

ecsuite_status rule_remove(rule_call *s) {
    const record *subject;
    TRY(check_sought(s, &s->request->id));
    TRY(subject_to_write(s, &subject));
    return subject ? remove_member(s, &s->request->id) : ECSUITE_OK;
}

ecsuite_status rule_remove_several(rule_call *s) {
    const call_value *members = s->request->values;
    for (size_t i = 0; i < s->request->value_count; i++) {
        TRY(check_sought(s, &members[i].id));
        for (size_t earlier = 0; earlier < i; earlier++)
            if (id_equal(&members[earlier].id, &members[i].id))
                return not_defined(s, "a call that names an id twice");
    }
    const record *subject;
    TRY(subject_to_write(s, &subject));
    for (size_t i = 0; subject && i < s->request->value_count; i++)
        TRY(all_or_undefined(s, remove_member(s, &members[i].id)));
    return ECSUITE_OK;
}

ecsuite_status rule_clear(rule_call *s) {
    const record *subject;
    TRY(show_hidden_ids(s));
    TRY(subject_to_write(s, &subject));
    if (!subject || subject->count == 0) return ECSUITE_OK;
    record *holder = journal_edit(s, s->request->entity);
    while (holder->count > 0) {
        note_write(s, holder, &holder->holdings[0].id, false);
        record_drop(holder, &holder->holdings[0]);
    }
    return ECSUITE_OK;
}

ecsuite_status rule_list_ids(rule_call *s) {
    const record *subject;
    TRY(subject_to_read(s, &subject));
    for (size_t i = 0; i < subject->count; i++) reply_add_id(s->result, &subject->holdings[i].id);
    return ECSUITE_OK;
}

ecsuite_status rule_address(rule_call *s) {
    const ecsuite_type *type = catalogue_type(s->request->id.type);
    if (!type || id_is_wildcard(&s->request->id))
        return not_defined(s, "the address of an id that has no type");
    TRY(within_limit(s, DECLARED_ALIGNMENT, type->alignment, "an alignment that is not honoured"));
    const holding *held;
    TRY(look_up(s, &held));
    if (!held) return ECSUITE_ABSENT;
    if (held->disabled) return not_defined(s, "the address of a disabled component");
    s->result->number = (int64_t)s->request->entity * ECSUITE_LARGEST_SIZE;
    s->model->verdict.number_unknown = true;
    return ECSUITE_OK;
}

ecsuite_status rule_reference_new(rule_call *s) {
    const record *subject = state_find(s->state, s->request->entity);
    const holding *held = subject ? record_find(subject, &s->request->id) : NULL;
    if (!held || held->disabled || id_size(&s->request->id) == 0)
        return not_defined(s, "a reference to a value that cannot be read");
    object *reference = object_new(s, KIND_REFERENCE);
    reference->entity = s->request->entity;
    reference->id = s->request->id;
    return ECSUITE_OK;
}

ecsuite_status rule_reference_get(rule_call *s) {
    const object *reference = object_requested(s, KIND_REFERENCE);
    if (!reference) return not_defined(s, "a reference that this world does not have");
    call get = {.op = OP_GET, .entity = reference->entity, .id = reference->id};
    return run_inner_rule(s, &get, reference->made_at, s->result);
}

ecsuite_status rule_reference_free(rule_call *s) {
    object *reference = object_requested(s, KIND_REFERENCE);
    if (!reference) return not_defined(s, "a reference that this world does not have");
    object_free(s->model, reference);
    return ECSUITE_OK;
}
