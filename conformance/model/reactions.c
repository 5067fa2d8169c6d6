/* Reactions (EVT-14, EVT-15). The model runs them in waves: those to the call, then those to them.
 * A library may take any other order, so a call is defined only if no two of them can meet. */
#include "conformance/model/rules.h"

enum { MOST_WAVES = 6, MOST_REACTIONS = 4096 };

/* What a reaction that has run was about. */
typedef struct touch {
    const object *observer;
    unsigned wave;
    ecsuite_entity entity;
    ecsuite_id id;
} touch;

typedef struct reacting {
    const rule_call *call;
    size_t first_notice, own_notices; /* the call's own lie between these */
    bool follows_an_iteration;        /* which recorded the command */
    unsigned wave;
    ARRAY(touch) touches;
    reply scratch;
} reacting;

static bool reacts_to(const rule_call *s, const object *watcher, const notice *told) {
    if (!watcher->listener.reacts) return false;
    if (told->kind != NOTICE_DOUBT) return observer_hears(s, watcher, told);
    return told->of_any_id || ids_may_meet(s, &watcher->id, &told->id);
}

bool sets_off_a_reaction(const rule_call *s, journal_mark start) {
    for (size_t i = start.notices; i < s->model->notices.count; i++)
        for (size_t at = 0; at < s->world->listeners.count; at++)
            if (reacts_to(s, s->world->listeners.items[at], &s->model->notices.items[i]))
                return true;
    return false;
}

static const ecsuite_id *id_changed_by(const call *reaction) {
    return reaction->op == OP_SET ? &reaction->values[0].id : &reaction->id;
}

static bool takes_all(const call *reaction) {
    return reaction->op == OP_DESTROY || reaction->op == OP_CLEAR;
}

static bool is_event(const notice *told) {
    return told->kind == NOTICE_GAIN || told->kind == NOTICE_WRITE || told->kind == NOTICE_LOSS;
}

static bool names_entity(const call *reaction, ecsuite_entity entity) {
    bool names = reaction->id.entity == entity || reaction->id.target == entity;
    for (size_t i = 0; i < reaction->value_count; i++)
        names |= reaction->values[i].id.entity == entity || reaction->values[i].id.target == entity;
    return names;
}

/* A call on many entities, or a cascade, may stop for reactions between any two of them. */
static ecsuite_status check_other_members(const reacting *self, const notice *event,
                                          const call *reaction) {
    const rule_call *s = self->call;
    bool died = !state_find(s->state, event->entity);
    for (size_t i = 0; i < s->model->changes.count; i++) {
        const change *made = &s->model->changes.items[i];
        if (made->transaction || state_find(s->state, made->entity)) continue;
        bool lost_a_part = made->entity == event->id.target || made->entity == event->id.entity;
        if ((died && lost_a_part) || names_entity(reaction, made->entity) ||
            (made->entity == reaction->entity && made->entity != event->entity))
            return not_defined(s, "a reaction that may meet an entity before or after its death");
    }
    for (size_t i = self->first_notice; i < self->own_notices; i++) {
        const notice *own = &s->model->notices.items[i];
        if (!is_event(own) || own->entity == event->entity) continue;
        bool is_reached =
            reaction->op == OP_DESTROY && life_of(s->model, reaction->entity)->holders.count > 0;
        if (own->entity == reaction->entity || is_reached)
            return not_defined(s, "a reaction on another entity that the call changes");
    }
    return ECSUITE_OK;
}

static ecsuite_status check_timing(const reacting *self, const notice *event,
                                   const call *reaction) {
    const rule_call *s = self->call;
    choice_value timing = declared(s, CHOICE_REACTION_TIME);
    if (timing == CHOSEN_OTHER) return ECSUITE_OK;
    bool only_gives = reaction->op == OP_ADD || reaction->op == OP_SET;
    bool is_safe = timing != CHOSEN_AT_ONCE ||
                   (event->kind != NOTICE_LOSS && only_gives && reaction->entity == event->entity &&
                    !ids_may_meet(s, id_changed_by(reaction), &event->id));
    for (size_t i = self->first_notice; reaction->op != OP_SPAWN && i < self->own_notices; i++) {
        const notice *own = &s->model->notices.items[i];
        if (!is_event(own) || own->entity != reaction->entity || !state_find(s->state, own->entity))
            continue;
        bool is_the_event =
            self->wave == 0 && own->kind == event->kind && id_equal(&own->id, &event->id);
        if (!is_the_event &&
            (takes_all(reaction) || ids_may_meet(s, id_changed_by(reaction), &own->id)))
            is_safe = false;
    }
    if (is_safe) return ECSUITE_OK;
    follow(s, CHOICE_REACTION_TIME);
    return not_defined(s, "a reaction that the library does not take in the middle of a call");
}

static bool clash(const rule_call *s, const touch *first, const touch *second) {
    if (first->observer == second->observer) return first->wave != second->wave;
    const call *one = &first->observer->listener.reaction,
               *other = &second->observer->listener.reaction;
    if (one->op == OP_DESTROY || other->op == OP_DESTROY) return true;
    if (one->op == OP_SPAWN || other->op == OP_SPAWN || first->entity != second->entity)
        return false;
    return takes_all(one) || takes_all(other) || ids_may_meet(s, &first->id, &second->id);
}

static ecsuite_status note_touch(reacting *self, const object *observer, const call *reaction) {
    touch next = {observer, self->wave, reaction->entity, *id_changed_by(reaction)};
    if (self->wave == MOST_WAVES || self->touches.count == MOST_REACTIONS)
        return not_defined(self->call, "reactions that may not come to an end");
    for (size_t i = 0; i < self->touches.count; i++)
        if (clash(self->call, &self->touches.items[i], &next))
            return not_defined(self->call, "reactions whose order matters");
    array_push(&self->touches, next);
    return ECSUITE_OK;
}

static ecsuite_status check_occasion(const reacting *self, const notice *event) {
    const rule_call *s = self->call;
    if (event->kind == NOTICE_DOUBT) return not_defined(s, "a reaction to events that are open");
    if (s->world->iterated) return not_defined(s, "a reaction during an iteration");
    if (self->follows_an_iteration) return not_defined(s, "a reaction to commands in no set order");
    if (s->transaction) return not_defined(s, "a reaction to a call through a transaction");
    operation op = s->request->op;
    if (op == OP_DESTROY_TYPE || op == OP_WRITE_MATCHING || operation_has_effect(op, EFFECT_RESETS))
        return not_defined(s, "a reaction to a reset, a query's write or the end of a type");
    return ECSUITE_OK;
}

/* A subject that an earlier reaction killed was alive in some other order. */
static bool was_killed_by_another(const reacting *self, const object *observer,
                                  const notice *event) {
    for (size_t i = 0; i < self->touches.count; i++) {
        const touch *earlier = &self->touches.items[i];
        bool is_the_cause = earlier->wave < self->wave && event->kind == NOTICE_LOSS &&
                            observer->listener.reaction.entity == 0;
        if (earlier->observer != observer && !is_the_cause &&
            earlier->observer->listener.reaction.op == OP_DESTROY)
            return true;
    }
    return false;
}

static ecsuite_status react(reacting *self, const object *observer, notice event) {
    const rule_call *s = self->call;
    TRY(check_occasion(self, &event));
    call reaction = observer->listener.reaction;
    if (!reaction.entity) reaction.entity = event.entity;
    TRY(check_other_members(self, &event, &reaction));
    TRY(check_timing(self, &event, &reaction));
    if (reaction.op != OP_SPAWN && !state_find(s->state, reaction.entity)) {
        if (was_killed_by_another(self, observer, &event))
            return not_defined(s, "reactions whose order matters");
        TRY(check_handle(s, reaction.entity));
        return permitted(s, CHOICE_DEAD_DEFERRED, ECSUITE_OK, "a reaction on a dead entity");
    }
    TRY(note_touch(self, observer, &reaction));
    if (life_of(s->model, reaction.entity)->queued_commands > 0 &&
        follow(s, CHOICE_DEFERRED_ORDER) == CHOSEN_BATCHED && s->world->flushing &&
        reaction.entity != event.entity)
        return not_defined(s, "a reaction on an entity that has commands queued");
    s->model->a_reaction_killed |= reaction.op == OP_DESTROY;
    ecsuite_status status = run_inner_rule(s, &reaction, observer->made_at, &self->scratch);
    return status == NOT_DEFINED ? status : ECSUITE_OK;
}

static ecsuite_status run_waves(reacting *self) {
    const rule_call *s = self->call;
    size_t end_of_wave = self->own_notices;
    for (size_t i = self->first_notice; i < s->model->notices.count; i++) {
        if (i == end_of_wave) {
            self->wave++;
            end_of_wave = s->model->notices.count;
        }
        for (size_t at = 0; at < s->world->listeners.count; at++) {
            const object *watcher = s->world->listeners.items[at];
            if (reacts_to(s, watcher, &s->model->notices.items[i]))
                TRY(react(self, watcher, s->model->notices.items[i]));
        }
    }
    return ECSUITE_OK;
}

ecsuite_status run_reactions(const rule_call *s, journal_mark start) {
    reacting self = {
        .call = s, .first_notice = start.notices, .own_notices = s->model->notices.count};
    const model_verdict verdict = s->model->verdict;
    self.follows_an_iteration = s->world->attaches_in_any_order;
    s->world->is_reacting = s->world->attaches_in_any_order = true;
    ecsuite_status status = run_waves(&self);
    s->world->is_reacting = false;
    s->world->attaches_in_any_order = self.follows_an_iteration;
    if (status == ECSUITE_OK) s->model->verdict = verdict;
    array_free(&self.touches);
    reply_free(&self.scratch);
    return status;
}
