/* What is left open in a flush by a library that merges or reorders its commands. */
#include "conformance/model/flush.h"

void note_named(flush *self, const ecsuite_id *id) {
    if (id->entity) number_map_put(&self->named, id->entity, 0);
    if (id->target) number_map_put(&self->named, id->target, 0);
}

/* A clear, or a remove by wildcard, may be moved ahead of the destroy of a parent that it drops. */
void note_dropped_parents(flush *self, const call *recorded) {
    if (recorded->entity_is_pending || (recorded->op != OP_CLEAR && recorded->op != OP_REMOVE))
        return;
    const record *subject = state_find(self->flushing->state, recorded->entity);
    for (size_t i = 0; subject && i < subject->count; i++) {
        const ecsuite_id *held = &subject->holdings[i].id;
        if (id_traits(held) & ECSUITE_CASCADING &&
            (recorded->op == OP_CLEAR || id_covers(&recorded->id, held)))
            note_named(self, held);
    }
}

/* Under `batched`, a value that is removed and added again may be the old one. */
void doubt_added_again(flush *self, const call *direct) {
    if (direct->op == OP_REMOVE || direct->op == OP_CLEAR)
        number_map_put(&self->stripped, direct->entity, 0);
    if (direct->op != OP_ADD || !number_map_find(&self->stripped, direct->entity)) return;
    const record *subject = state_find(self->flushing->state, direct->entity);
    /* A reaction may have taken it away again. */
    const holding *held = subject ? record_find(subject, &direct->id) : NULL;
    cell *value = held ? held->value : NULL;
    if (!value || !(value->doubts & DOUBT_NEW_VALUE)) return;
    journal_overwrite(self->flushing, value, 0, &direct->id);
    value->doubts |= DOUBT_BATCHED;
}

/* Under `batched`, sets from different buffers may land in the order in which they were recorded.
 */
void doubt_overtaken_set(flush *self, const call *direct, uint64_t recorded_at) {
    const rule_call *s = self->flushing;
    if (direct->op != OP_SET || self->order.count < 2 ||
        declared(s, CHOICE_DEFERRED_ORDER) != CHOSEN_BATCHED)
        return;
    const ecsuite_id *id = &direct->values[0].id;
    const record *subject = state_find(s->state, direct->entity);
    const holding *held = subject ? record_find(subject, id) : NULL;
    for (size_t i = 0; held && i < self->sets.count; i++) {
        const earlier_set *other = &self->sets.items[i];
        if (other->entity != direct->entity || !id_equal(&other->id, id) ||
            other->recorded_at < recorded_at)
            continue;
        follow(s, CHOICE_DEFERRED_ORDER);
        journal_overwrite(s, held->value, 0, id);
        held->value->doubts |= DOUBT_BATCHED;
    }
    array_push(&self->sets, (earlier_set){direct->entity, *id, recorded_at});
}

static bool may_meet(const rule_call *s, const notice *first, const notice *second) {
    return first->of_any_id || second->of_any_id || ids_may_meet(s, &first->id, &second->id);
}

/* Whether the subject has had an earlier command in this flush. */
static bool note_commanded(flush *self, notice named, size_t earlier_count) {
    bool is_merged = false;
    for (size_t i = 0; i < earlier_count; i++) {
        const notice *earlier = &self->commanded.items[i];
        if (earlier->entity != named.entity) continue;
        is_merged = true;
        if (!may_meet(self->flushing, earlier, &named)) continue;
        add_notice(self->flushing, *earlier);
        add_notice(self->flushing, named);
    }
    array_push(&self->commanded, named);
    return is_merged;
}

/* All of an entity's commands may run at the turn of its first. */
static void doubt_rank(const rule_call *s, ecsuite_entity subject, uint64_t flush_began) {
    const record *child = state_find(s->state, subject);
    for (size_t i = 0; child && i < child->count; i++) {
        const holding *held = &child->holdings[i];
        if (id_type_has_children(held->id.type) && held->rank >> 32 > flush_began)
            journal_edit(s, subject)->holdings[i].rank_unknown = true;
        child = state_find(s->state, subject);
    }
}

ecsuite_status doubt_merged_command(flush *self, const call *direct, ecsuite_entity subject,
                                    journal_mark start) {
    const rule_call *s = self->flushing;
    if (declared(s, CHOICE_DEFERRED_ORDER) != CHOSEN_BATCHED) return ECSUITE_OK;
    size_t earlier = self->commanded.count, notices = s->model->notices.count;
    notice named = {.kind = NOTICE_DOUBT, .entity = subject, .id = direct->id};
    named.of_any_id = direct->op == OP_DESTROY || direct->op == OP_CLEAR;
    /* A spawn with no value names no id, and is a command all the same. */
    if (direct->op == OP_SPAWN) named.id = (ecsuite_id){.type = ECSUITE_TYPE_END};
    bool is_merged = direct->op != OP_SET && note_commanded(self, named, earlier);
    for (size_t i = 0; i < direct->value_count; i++) {
        named.id = direct->values[i].id;
        is_merged |= note_commanded(self, named, earlier);
    }
    if (is_merged) doubt_rank(s, subject, self->began);
    if (is_merged && (notices != s->model->notices.count || s->model->uses_hidden_ids))
        follow(s, CHOICE_DEFERRED_ORDER);
    self->has_merged |= is_merged;
    self->has_reacted |= sets_off_a_reaction(s, start);
    if (!self->has_merged || !self->has_reacted) return ECSUITE_OK;
    follow(s, CHOICE_DEFERRED_ORDER);
    return not_defined(s, "a reaction in a flush whose commands are merged");
}

static ecsuite_status note_id_change(flush *self, id_change next) {
    for (size_t i = 0; i < self->id_changes.count; i++) {
        const id_change *earlier = &self->id_changes.items[i];
        if (earlier->entity == next.entity && earlier->removes != next.removes &&
            (id_covers(&earlier->id, &next.id) || id_covers(&next.id, &earlier->id)))
            return permitted(self->flushing, CHOICE_DEFERRED_OPPOSITES, ECSUITE_OK,
                             "a flush that both gives an entity an id and removes it");
    }
    array_push(&self->id_changes, next);
    return ECSUITE_OK;
}

ecsuite_status check_opposites(flush *self, const call *direct, ecsuite_entity subject) {
    if (declared(self->flushing, CHOICE_DEFERRED_OPPOSITES) != CHOSEN_UNDEFINED) return ECSUITE_OK;
    if (operation_fields(direct->op) & IN_ID)
        TRY(note_id_change(self, (id_change){subject, direct->id, direct->op == OP_REMOVE}));
    for (size_t i = 0; i < direct->value_count; i++)
        TRY(note_id_change(self, (id_change){subject, direct->values[i].id, false}));
    return ECSUITE_OK;
}

ecsuite_status check_named_parts_live(const flush *self) {
    const rule_call *s = self->flushing;
    for (size_t i = 0; i < s->model->changes.count; i++) {
        ecsuite_entity changed = s->model->changes.items[i].entity;
        if (!number_map_find(&self->named, changed) || state_find(s->state, changed)) continue;
        if (follow(s, CHOICE_DEFERRED_ORDER) == CHOSEN_BATCHED ||
            follow(s, CHOICE_DEATHS) == CHOSEN_END_OF_FRAME)
            return not_defined(s, "a flush that destroys a part of an id which it names");
    }
    return ECSUITE_OK;
}
