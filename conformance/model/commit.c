/* Conflicts, and what a commit does to the world (TXN-8 to TXN-14). */
#include "conformance/model/rules.h"

/* Whether a commit since the transaction began wrote this key, or with null any key. */
static bool written_since(const rule_call *s, ecsuite_entity entity, const ecsuite_id *key) {
    const life *written = life_of(s->model, entity);
    for (size_t i = 0; i < written->stamps.count; i++) {
        const stamp *commit = &written->stamps.items[i];
        if (commit->time > s->transaction->began && (!key || id_equal(key, &commit->key)))
            return true;
    }
    return false;
}

/* For an entity of the view. */
static bool has_died_since(const rule_call *s, ecsuite_entity entity) {
    return entity && !spawned_by_transaction(s, entity) && !state_find(&s->world->now, entity);
}

static void note_if_lost(const rule_call *s, ecsuite_entity part, entity_list *lost) {
    if (!has_died_since(s, part)) return;
    for (size_t i = 0; i < lost->count; i++)
        if (lost->items[i] == part) return;
    array_push(lost, part);
}

/* Lists the parts that have died under the ids which the transaction wrote and still holds. */
static void find_lost_parts(const rule_call *s, const record *own, entity_list *lost) {
    for (size_t k = 0; k < own->written.count; k++) {
        const holding *held = record_find(own, &own->written.items[k].key);
        if (!held) continue;
        note_if_lost(s, held->id.entity, lost);
        note_if_lost(s, held->id.target, lost);
    }
}

static bool loses_a_write(const rule_call *s) {
    for (size_t i = 0; i < s->state->entities.count; i++) {
        ecsuite_entity entity = s->state->entities.items[i];
        const record *own = s->state->records.items[i];
        for (size_t k = 0; k < own->written.count; k++)
            if (has_died_since(s, entity) || written_since(s, entity, &own->written.items[k].key))
                return true;
    }
    return false;
}

static bool loses_a_destroy(const rule_call *s) {
    const entity_list *destroyed = &s->transaction->destroyed;
    for (size_t i = 0; i < destroyed->count; i++)
        if (state_find(&s->world->now, destroyed->items[i]) &&
            written_since(s, destroyed->items[i], NULL))
            return true;
    return false;
}

static bool last_committer_wins(const rule_call *s) {
    uint32_t chosen = s->world->config.conflicts;
    if (chosen != ECSUITE_CONFLICTS_DEFAULT) return chosen == ECSUITE_CONFLICTS_LAST;
    return follow(s, CHOICE_CONFLICTS) == CHOSEN_LAST;
}

/* Children are attached now, in the order in which the transaction attached them. */
static void rank_at_commit(const rule_call *s, holding *attached) {
    attached->rank = s->model->time << 32 | (uint32_t)attached->rank;
}

static void replace_holding(const rule_call *direct, record *target, holding *replaced,
                            const holding *stored) {
    const holding before = replaced ? *replaced : (holding){0};
    if (replaced) record_drop(target, replaced);
    if (!stored) return;
    holding *added = record_add(target, *stored);
    rank_at_commit(direct, added);
    if (!replaced || !id_equal(&before.id, &stored->id)) return;
    added->rank = before.rank;
    added->rank_unknown = before.rank_unknown;
}

/* Gives a key in the world the state that it has in the view. */
static void store_key(const rule_call *direct, record *target, const record *own,
                      written_key written) {
    const holding *stored = record_find(own, &written.key);
    holding *replaced = record_find(target, &written.key);
    if (written.only_the_bit) {
        if (replaced) replaced->disabled = stored->disabled;
    } else {
        replace_holding(direct, target, replaced, stored);
    }
    note_write(direct, target, &written.key, written.only_the_bit);
}

static void store_writes(const rule_call *s, const rule_call *direct) {
    for (size_t i = 0; i < s->state->entities.count; i++) {
        ecsuite_entity entity = s->state->entities.items[i];
        const record *own = s->state->records.items[i];
        if (spawned_by_transaction(s, entity)) {
            record *spawned = record_copy(own);
            for (size_t k = 0; k < spawned->count; k++) rank_at_commit(s, &spawned->holdings[k]);
            journal_store(direct, entity, spawned);
            continue;
        }
        for (size_t k = 0; k < own->written.count && state_find(direct->state, entity); k++)
            store_key(direct, journal_edit(direct, entity), own, own->written.items[k]);
    }
}

static bool lost_what_it_got(const rule_call *s, ecsuite_entity entity) {
    const record *own = state_find(s->state, entity), *stored = state_find(&s->world->now, entity);
    if (!stored) return true;
    if (spawned_by_transaction(s, entity)) return stored->count != own->count;
    for (size_t k = 0; k < own->written.count; k++) {
        const holding *held = record_find(own, &own->written.items[k].key);
        if (held && !own->written.items[k].only_the_bit && !record_find(stored, &held->id))
            return true;
    }
    return false;
}

static ecsuite_status apply(const rule_call *s, const rule_call *direct, entity_list *lost_parts) {
    journal_mark start = journal_here(s);
    store_writes(s, direct);
    size_t written = s->model->changes.count;
    clean_up_after(direct, lost_parts);
    destroy_together(direct, s->transaction->destroyed.items, s->transaction->destroyed.count);
    for (size_t i = start.changes; i < written; i++) {
        ecsuite_entity entity = s->model->changes.items[i].entity;
        if (lost_what_it_got(s, entity))
            add_notice(direct, (notice){.kind = NOTICE_DOUBT, .entity = entity, .of_any_id = true});
    }
    return conclude_changes(direct, start);
}

ecsuite_status rule_commit(rule_call *s) {
    rule_call direct = *s;
    enter_view(&direct, s->view->parent);
    TRY(check_structural(s));
    TRY(check_structural(&direct));

    entity_list lost_parts = {0};
    for (size_t i = 0; i < s->state->records.count; i++)
        find_lost_parts(s, s->state->records.items[i], &lost_parts);

    bool clashes = lost_parts.count > 0 || loses_a_write(s) || loses_a_destroy(s);
    ecsuite_status status =
        clashes && !last_committer_wins(s) ? ECSUITE_CONFLICT : apply(s, &direct, &lost_parts);
    array_free(&lost_parts);
    if (status != NOT_DEFINED) transaction_finish(s);
    return status;
}
