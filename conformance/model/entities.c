/* Spawning and destroying (ENT). */
#include "conformance/model/rules.h"

/* More than the suite would ever hold in memory. */
enum { LARGEST_BATCH = 1 << 26 };

ecsuite_status check_distinct(const rule_call *s, const call *spawn) {
    for (size_t i = 0; i < spawn->value_count; i++) {
        const ecsuite_id *id = &spawn->values[i].id;
        ecsuite_id relation = with_any_target(id);
        for (size_t earlier = 0; earlier < i; earlier++) {
            const ecsuite_id *other = &spawn->values[earlier].id;
            if (id_equal(id, other)) return not_defined(s, "a call that names an id twice");
            if (!id_covers(&relation, other) || !is_exclusive(s, id)) continue;
            if (!(id_traits(id) & ECSUITE_EXCLUSIVE)) follow(s, CHOICE_RELATION_TARGETS);
            return not_defined(s, "a call that names an exclusive relation twice");
        }
    }
    return ECSUITE_OK;
}

ecsuite_status check_spawn(const rule_call *s, int64_t count) {
    if (count < 0 || count > LARGEST_BATCH) return not_defined(s, "a batch that is too large");
    TRY(check_distinct(s, s->request));
    for (size_t i = 0; i < s->request->value_count; i++)
        TRY(check_added(s, &s->request->values[i].id));
    return within_limit(s, DECLARED_ENTITIES, s->state->entities.count + (uint64_t)count,
                        "too many entities");
}

ecsuite_entity spawn_member(const rule_call *s, size_t index) {
    array_push(&s->model->lives, (life){.world = s->world->name, .born = s->model->time});
    ecsuite_entity entity = s->model->lives.count;
    s->world->turnover.taken++;
    journal_store(s, entity, record_new());
    for (size_t i = 0; i < s->request->value_count; i++) {
        const call_value *value = &s->request->values[i];
        attach(s, entity, &value->id, call_value_at(value, index), 0);
    }
    return entity;
}

ecsuite_status rule_spawn(rule_call *s) {
    TRY(check_spawn(s, 1));
    s->result->number = (int64_t)spawn_member(s, 0);
    return ECSUITE_OK;
}

ecsuite_status rule_spawn_many(rule_call *s) {
    TRY(check_spawn(s, s->request->number));
    if (s->request->number == 0 && tracks_by_table(s))
        return not_defined(s, "an empty bulk spawn, which may count as a change to its table");
    for (size_t i = 0; i < (size_t)s->request->number; i++)
        reply_add_entity(s->result, spawn_member(s, i));
    return ECSUITE_OK;
}

void note_death(const rule_call *s, ecsuite_entity entity) {
    life *ended = life_of(s->model, entity);
    s->model->deaths++;
    s->world->turnover.freed++;
    ended->has_died = true;
    ended->at_death = s->world->turnover;
}

void end_life(const rule_call *s, ecsuite_entity entity) {
    journal_store(s, entity, NULL);
    if (!s->transaction || spawned_by_transaction(s, entity)) note_death(s, entity);
}

ecsuite_status rule_destroy(rule_call *s) {
    if (!state_find(s->state, s->request->entity))
        return permitted(s, CHOICE_DEAD_DESTROY, ECSUITE_DEAD, "destroying a dead entity");
    destroy_together(s, &s->request->entity, 1);
    return ECSUITE_OK;
}

ecsuite_status rule_destroy_many(rule_call *s) {
    for (size_t i = 0; i < s->request->entity_count; i++) {
        const ecsuite_entity *member = &s->request->entities[i];
        if (!state_find(s->state, *member) && follow(s, CHOICE_DEAD_DESTROY) != CHOSEN_IGNORED)
            return not_defined(s, "a bulk destroy with a member that is dead by its turn");
        destroy_together(s, member, 1);
    }
    return ECSUITE_OK;
}

bool is_visible(const rule_call *s, ecsuite_entity entity) {
    if (!state_find(s->state, entity)) return false;
    return s->view->kind != KIND_ACCESSOR || !spawned_by_transaction(s, entity);
}

ecsuite_status rule_alive(rule_call *s) {
    s->result->number = is_visible(s, s->request->entity);
    return ECSUITE_OK;
}

ecsuite_status rule_count(rule_call *s) {
    s->result->number = (int64_t)s->state->entities.count;
    s->model->verdict.number_unknown = queued_spawns_may_show(s);
    return ECSUITE_OK;
}
