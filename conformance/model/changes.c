/* Trackers, and writes through queries (CHG, HIE-7). */
#include "conformance/model/rules.h"

/* What has happened to an entity since the last poll. */
enum { GAINED = 1 << 0, WRITTEN = 1 << 1, LOST = 1 << 2, PERHAPS = 1 << 3 };

typedef enum verdict { LEFT_OUT, OPTIONAL, YIELDED } verdict;

static size_t marks_of(const listener *tracker, ecsuite_entity entity) {
    const size_t *marks = number_map_find(&tracker->marks, entity);
    return marks ? *marks : 0;
}

static void mark(listener *tracker, ecsuite_entity entity, size_t added) {
    number_map_put(&tracker->marks, entity, marks_of(tracker, entity) | added);
}

static bool is_clean_up(const rule_call *s, const notice *told) {
    const ecsuite_id *id = &told->id;
    return told->kind == NOTICE_LOSS &&
           ((id->form == ECSUITE_PAIR && !state_find(s->state, id->target)) ||
            (id->type == ECSUITE_BY_ENTITY && !state_find(s->state, id->entity)));
}

void tell_tracker(const rule_call *s, object *tracker, const notice *told) {
    listener *self = &tracker->listener;
    if (told->kind == NOTICE_TABLE) {
        number_map_put(&self->disturbed_tables, (uint64_t)told->value | 1, 0);
        return;
    }
    /* A holder may pass through other tables on its way, even to its own death. */
    self->saw_clean_up |= is_clean_up(s, told);
    if (!id_covers(&tracker->id, &told->id)) return;
    if (self->kind == ECSUITE_TRACK_CHILDREN) {
        if (told->kind == NOTICE_REORDER) mark(self, told->id.target, WRITTEN);
        if (told->kind == NOTICE_REPLACE) mark(self, told->id.target, PERHAPS);
    } else if (told->kind == NOTICE_LOSS) {
        bool is_silent = told->by_reset && follow(s, CHOICE_RESET_EVENTS) == CHOSEN_SILENT;
        mark(self, told->entity, is_silent ? PERHAPS : LOST);
    } else if (told->kind == NOTICE_GAIN) {
        mark(self, told->entity, GAINED);
    } else if (told->kind == NOTICE_WRITE && !told->comes_with_gain) {
        mark(self, told->entity, WRITTEN);
    }
}

bool tracks_by_table(const rule_call *s) {
    for (size_t i = 0; i < s->world->listeners.count; i++)
        if (s->world->listeners.items[i]->kind == KIND_TRACKER)
            return follow(s, CHOICE_GRANULARITY) == CHOSEN_TABLE;
    return false;
}

static void start_period(const rule_call *s, listener *tracker) {
    number_map_free(&tracker->marks);
    number_map_free(&tracker->disturbed_tables);
    state_free(&tracker->at_last_poll);
    tracker->in_doubt = tracker->saw_clean_up = false;
    bool starts_empty = !tracker->was_polled && declared(s, CHOICE_FIRST_POLL) == CHOSEN_ALL;
    if (declared(s, CHOICE_UNDONE_CHANGES) == CHOSEN_UNSPECIFIED && !starts_empty)
        tracker->at_last_poll = state_copy(s->state);
}

static ecsuite_status check_tracked_id(const rule_call *s) {
    const ecsuite_id *id = &s->request->id;
    if (s->request->number == ECSUITE_TRACK_CHILDREN) {
        if (id_type_has_children(id->type) && id_is_wildcard(id)) return ECSUITE_OK;
        return not_defined(s, "a tracker of children whose id is not (ChildOf,*)");
    }
    if (id_is_wildcard(id)) return not_defined(s, "a tracker of a wildcard");
    if (s->request->number == ECSUITE_TRACK_CHANGED && id_size(id) == 0)
        return not_defined(s, "a changed tracker of an id without data");
    return check_kept_id(s, id);
}

static ecsuite_status check_further_terms(const rule_call *s, const ecsuite_id *id) {
    for (size_t t = 0; t < s->request->term_count; t++)
        if (id_equal(&s->request->terms[t].id, id))
            TRY(permitted(s, CHOICE_REPEATED_TERMS, ECSUITE_OK, "a query that names an id twice"));
    return ECSUITE_OK;
}

ecsuite_status rule_track(rule_call *s) {
    TRY(check_tracked_id(s));
    TRY(check_further_terms(s, &s->request->id));
    TRY(check_kept_terms(s));
    TRY(use_hidden_ids(s));
    start_period(s, &listener_new(s, KIND_TRACKER)->listener);
    return ECSUITE_OK;
}

static const holding *held_in(const state *view, ecsuite_entity entity, const ecsuite_id *id) {
    const record *holder = state_find(view, entity);
    return holder ? record_find(holder, id) : NULL;
}

/* For a change that has happened: whether the entity may be as it was at the last poll. */
static verdict unless_undone(const rule_call *s, const object *tracker, ecsuite_entity entity) {
    if (declared(s, CHOICE_UNDONE_CHANGES) != CHOSEN_UNSPECIFIED) return YIELDED;
    const holding *then = held_in(&tracker->listener.at_last_poll, entity, &tracker->id);
    const holding *now = held_in(s->state, entity, &tracker->id);
    /* A comparison shows no loss of an id that is held, whatever was held before. */
    if (tracker->listener.kind == ECSUITE_TRACK_REMOVED ? then && !now : !then != !now)
        return YIELDED;
    if (tracker->listener.kind == ECSUITE_TRACK_CHANGED && now &&
        then->value->number != now->value->number && !value_is_unknown(s, then->value) &&
        !value_is_unknown(s, now->value))
        return YIELDED;
    follow(s, CHOICE_UNDONE_CHANGES);
    return OPTIONAL;
}

static verdict judge_loser(const rule_call *s, const object *tracker, ecsuite_entity entity) {
    size_t marks = marks_of(&tracker->listener, entity);
    if (!(marks & (LOST | PERHAPS))) return LEFT_OUT;
    if (!state_find(s->state, entity) && follow(s, CHOICE_DEAD_REMOVALS) == CHOSEN_LEFT_OUT)
        return LEFT_OUT;
    return marks & LOST ? unless_undone(s, tracker, entity) : OPTIONAL;
}

static verdict judge_parent(const rule_call *s, const object *tracker, ecsuite_entity entity) {
    const listener *self = &tracker->listener;
    size_t marks = marks_of(self, entity);
    bool is_parent = has_children(s, &(ecsuite_id){tracker->id.type, ECSUITE_PAIR, 0, entity});
    if (!self->was_polled && follow(s, CHOICE_FIRST_POLL) == CHOSEN_ALL)
        return is_parent ? YIELDED : OPTIONAL;
    if (!marks) return LEFT_OUT;
    return is_parent && (marks & WRITTEN) ? YIELDED : OPTIONAL;
}

static verdict judge_holder(const rule_call *s, const object *tracker, ecsuite_entity entity) {
    const listener *self = &tracker->listener;
    size_t marks = marks_of(self, entity);
    if (!self->was_polled && !(marks & GAINED) && follow(s, CHOICE_FIRST_POLL) == CHOSEN_ALL)
        marks |= GAINED;
    if (self->kind == ECSUITE_TRACK_ADDED) marks &= GAINED;
    if (self->kind == ECSUITE_TRACK_CHANGED && (marks & GAINED) &&
        follow(s, CHOICE_GAINS) == CHOSEN_ADDED_ONLY)
        return marks & (WRITTEN | LOST) ? OPTIONAL : LEFT_OUT;
    return marks & (GAINED | WRITTEN) ? unless_undone(s, tracker, entity) : LEFT_OUT;
}

static bool shares_a_change(const rule_call *s, const listener *tracker, const record *holder) {
    if (declared(s, CHOICE_GRANULARITY) != CHOSEN_TABLE) return false;
    bool may_show_early =
        has_queued_commands(s->world) && declared(s, CHOICE_DEFERRED_ORDER) == CHOSEN_BATCHED;
    bool shares = number_map_find(&tracker->disturbed_tables, holder->table | 1) ||
                  may_show_early || tracker->saw_clean_up ||
                  (tracker->disturbed_tables.count > 0 && pairs_may_move_tables(s));
    if (shares) follow(s, CHOICE_GRANULARITY);
    return shares;
}

static bool only_excludes(const object *tracker) {
    for (size_t t = 0; t < tracker->term_count; t++)
        if (tracker->terms[t].match != ECSUITE_NONE_OF) return false;
    return true;
}

/* The call's terms are the tracker's. */
static verdict judge_entity(const rule_call *s, const object *tracker, ecsuite_entity entity) {
    const record *now = state_find(s->state, entity);
    if (tracker->term_count > 0 && !(now && query_matches(s, now))) {
        bool may_match =
            !now && tracker->listener.kind == ECSUITE_TRACK_REMOVED && only_excludes(tracker);
        return may_match && judge_loser(s, tracker, entity) != LEFT_OUT ? OPTIONAL : LEFT_OUT;
    }
    if (tracker->listener.kind == ECSUITE_TRACK_REMOVED) return judge_loser(s, tracker, entity);
    if (!now || tracker->listener.is_deaf) return LEFT_OUT;
    if (tracker->listener.kind == ECSUITE_TRACK_CHILDREN) return judge_parent(s, tracker, entity);
    if (!record_find(now, &tracker->id)) return LEFT_OUT;
    verdict found = judge_holder(s, tracker, entity);
    return found == LEFT_OUT && shares_a_change(s, &tracker->listener, now) ? OPTIONAL : found;
}

static ecsuite_status answer_entity(const rule_call *s, const object *tracker,
                                    ecsuite_entity entity) {
    verdict found = judge_entity(s, tracker, entity);
    if (found == YIELDED) reply_add_entity(s->result, entity);
    if (found == OPTIONAL) array_push(&s->model->optional, entity);
    /* To leave a loser out, a library must tell its handle from those of the living. */
    bool is_kept = tracker->listener.kind == ECSUITE_TRACK_REMOVED &&
                   (marks_of(&tracker->listener, entity) & (LOST | PERHAPS));
    return found != LEFT_OUT || is_kept ? check_handle(s, entity) : ECSUITE_OK;
}

ecsuite_status rule_poll(rule_call *s) {
    object *tracker = object_requested(s, KIND_TRACKER);
    if (!tracker) return not_defined(s, "a tracker that this world does not have");
    if (bits_may_split_tables(s)) return not_defined(s, "a poll in a world with enabled bits");
    listener *self = &tracker->listener;
    rule_call by_terms = *s;
    by_terms.request =
        &(call){.op = OP_POLL, .terms = tracker->terms, .term_count = tracker->term_count};
    by_terms.named_at = tracker->made_at;
    TRY(check_terms(&by_terms));
    model *m = s->model;
    m->optional.count = 0;
    for (size_t i = 0; i < s->state->entities.count; i++)
        TRY(answer_entity(&by_terms, tracker, s->state->entities.items[i]));
    for (size_t i = 0; i < self->marks.capacity; i++) {
        ecsuite_entity marked = self->marks.entries[i].key;
        if (marked && !state_find(s->state, marked)) TRY(answer_entity(&by_terms, tracker, marked));
    }
    bool recalls_losses = self->kind == ECSUITE_TRACK_REMOVED && !self->was_polled &&
                          follow(s, CHOICE_FIRST_POLL) == CHOSEN_ALL;
    m->verdict.slack = (list_slack){m->optional.items, m->optional.count, recalls_losses};
    m->verdict.number_unknown = self->in_doubt;
    self->was_polled = true;
    start_period(s, self);
    return ECSUITE_OK;
}

ecsuite_status rule_untrack(rule_call *s) {
    return listener_drop(s, KIND_TRACKER);
}

static ecsuite_status write_through_query(const rule_call *s, ecsuite_entity entity) {
    const call_value *value = &s->request->values[0];
    const cell *stored = held_in(s->state, entity, &value->id)->value;
    bool may_be_equal = stored->number == value->number || value_is_unknown(s, stored);
    if (may_be_equal &&
        (s->world->open_transactions > 0 || follow(s, CHOICE_QUERY_WRITES) == CHOSEN_OBSERVED))
        return not_defined(s, "a write through a query of the value that is there");
    store_value(s, entity, value);
    return ECSUITE_OK;
}

static ecsuite_status check_written_id(const rule_call *s) {
    const ecsuite_id *id = &s->request->values[0].id;
    if (id_size(id) == 0 || (id_traits(id) & ECSUITE_OWNING))
        return not_defined(s, "a write through a query of an id without plain data");
    return check_kept_id(s, id);
}

ecsuite_status rule_write_matching(rule_call *s) {
    const ecsuite_id *id = &s->request->values[0].id;
    TRY(check_written_id(s));
    TRY(check_further_terms(s, id));
    entity_list matches = {0};
    ecsuite_status status = query_collect(s, &matches);
    for (size_t i = 0; status == ECSUITE_OK && i < matches.count; i++)
        if (held_in(s->state, matches.items[i], id))
            status = write_through_query(s, matches.items[i]);
    array_free(&matches);
    return status;
}

ecsuite_status rule_write_named(rule_call *s) {
    TRY(check_written_id(s));
    const holding *held = held_in(s->state, s->request->entity, &s->request->values[0].id);
    if (!held || held->disabled)
        return not_defined(s, "a named write of a value that cannot be read");
    return write_through_query(s, s->request->entity);
}
