/* What observers and trackers hear of a call: the difference between the records before and after
 * it. So no rule has to know of them, and none can forget them. */
#include "conformance/model/rules.h"

void add_notice(const rule_call *s, notice added) {
    if (s->world->listeners.count > 0) array_push(&s->model->notices, added);
}

static notice about(const rule_call *s, notice_kind kind, ecsuite_entity entity,
                    const holding *held) {
    operation op = s->request->op;
    return (notice){.kind = kind,
                    .entity = entity,
                    .id = held->id,
                    .value = held->value ? held->value->number : 0,
                    .value_unknown = held->value && value_is_unknown(s, held->value),
                    .by_query = op == OP_WRITE_MATCHING || op == OP_WRITE_NAMED,
                    .by_reset = operation_has_effect(op, EFFECT_RESETS)};
}

static void notice_list(const rule_call *s, const holding *held) {
    if (id_type_has_children(held->id.type))
        add_notice(s, (notice){.kind = NOTICE_REORDER, .id = held->id});
}

static void notice_table(const rule_call *s, const record *member) {
    if (member) add_notice(s, (notice){.kind = NOTICE_TABLE, .value = (int64_t)member->table});
}

static void notice_holding(const rule_call *s, ecsuite_entity entity, const holding *before,
                           const holding *after) {
    if (!before) add_notice(s, about(s, NOTICE_GAIN, entity, after));
    if (!before || before->rank != after->rank) notice_list(s, after);
    /* A Versioned cell is copied when it is written. */
    if (!after->value || (before && before->value == after->value)) return;
    notice written = about(s, NOTICE_WRITE, entity, after);
    written.comes_with_gain = !before;
    written.is_given = s->request->op == OP_COMMIT || !(after->value->doubts & DOUBT_NEW_VALUE);
    add_notice(s, written);
}

static void notice_entity(const rule_call *s, ecsuite_entity entity, const record *before) {
    const record *after = state_find(&s->world->now, entity);
    notice_table(s, before);
    notice_table(s, after);
    for (size_t i = 0; before && i < before->count; i++) {
        const holding *held = &before->holdings[i];
        if (after && record_find(after, &held->id)) continue;
        add_notice(s, about(s, NOTICE_LOSS, entity, held));
        notice_list(s, held);
    }
    for (size_t i = 0; after && i < after->count; i++) {
        const holding *held = &after->holdings[i];
        notice_holding(s, entity, before ? record_find(before, &held->id) : NULL, held);
    }
}

static void notice_overwrite(const rule_call *s, const overwrite *made) {
    const record *holder = made->entity ? state_find(&s->world->now, made->entity) : NULL;
    const holding *held = holder ? record_find(holder, &made->id) : NULL;
    if (!held || held->value != made->cell) return;
    add_notice(s, about(s, NOTICE_WRITE, made->entity, held));
    notice_table(s, holder);
}

void notice_changes(const rule_call *s, journal_mark start) {
    number_map seen = {0};
    for (size_t i = start.changes; i < s->model->changes.count; i++) {
        const change *made = &s->model->changes.items[i];
        if (made->transaction || number_map_find(&seen, made->entity)) continue;
        number_map_put(&seen, made->entity, 0);
        notice_entity(s, made->entity, made->before);
    }
    number_map_free(&seen);
    for (size_t i = start.overwrites; i < s->model->overwrites.count; i++)
        notice_overwrite(s, &s->model->overwrites.items[i]);
}

void tell_listeners(const rule_call *s, const notice *told) {
    for (size_t i = 0; i < s->world->listeners.count; i++) {
        object *watcher = s->world->listeners.items[i];
        if (watcher->listener.is_deaf) continue;
        if (told->kind == NOTICE_DOUBT)
            watcher->listener.in_doubt |=
                told->of_any_id || ids_may_meet(s, &watcher->id, &told->id);
        else if (watcher->kind == KIND_TRACKER)
            tell_tracker(s, watcher, told);
        else if (observer_hears(s, watcher, told))
            array_push(&watcher->listener.log, *told);
    }
}

object *listener_new(const rule_call *s, object_kind kind) {
    object *made = object_new(s, kind);
    made->id = s->request->id;
    made->listener.kind = s->request->number;
    keep_terms(s, made);
    array_push(&s->world->listeners, made);
    return made;
}

ecsuite_status listener_drop(const rule_call *s, object_kind kind) {
    object *dropped = object_requested(s, kind);
    if (!dropped) return not_defined(s, "an observer or tracker that this world does not have");
    count_cached_ids(s, dropped, false);
    object_free(s->model, dropped);
    return ECSUITE_OK;
}

void listener_free(object *freed) {
    listener *self = &freed->listener;
    free(self->log.items);
    free((void *)self->reaction.values);
    number_map_free(&self->marks);
    number_map_free(&self->disturbed_tables);
    state_free(&self->at_last_poll);
    world *home = freed->world;
    size_t place = 0;
    while (home->listeners.items[place] != freed) place++;
    home->listeners.items[place] = home->listeners.items[--home->listeners.count];
}
