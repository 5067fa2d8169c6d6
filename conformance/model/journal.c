#include "conformance/model/journal.h"

#include "conformance/model/rules.h"

journal_mark journal_here(const rule_call *s) {
    const model *m = s->model;
    return (journal_mark){m->changes.count, m->overwrites.count, m->lives.count, m->notices.count,
                          s->world->turnover};
}

void journal_undo(const rule_call *s, journal_mark mark) {
    model *m = s->model;
    while (m->overwrites.count > mark.overwrites) {
        overwrite old = m->overwrites.items[--m->overwrites.count];
        old.cell->number = old.number;
        old.cell->doubts = old.doubts;
        old.cell->list.count = old.items;
    }
    while (m->changes.count > mark.changes) {
        change old = m->changes.items[--m->changes.count];
        record_release(state_exchange(old.state, old.entity, old.before));
    }
    for (; m->lives.count > mark.lives; m->lives.count--)
        free(life_of(m, m->lives.count)->holders.items);
    m->notices.count = mark.notices;
    s->world->turnover = mark.turnover;
}

void journal_store(const rule_call *s, ecsuite_entity entity, record *stored) {
    if (stored) stored->made_in_step = s->model->time;
    record *before = state_exchange(s->state, entity, stored);
    array_push(&s->model->changes, (change){s->transaction, s->state, entity, before});
}

record *journal_edit(const rule_call *s, ecsuite_entity entity) {
    record *found = state_find(s->state, entity);
    if (found->made_in_step == s->model->time) return found;
    record *copy = record_copy(found);
    journal_store(s, entity, copy);
    return copy;
}

void journal_overwrite(const rule_call *s, cell *value, ecsuite_entity holder,
                       const ecsuite_id *id) {
    array_push(&s->model->overwrites,
               (overwrite){value, value->number, value->doubts, value->list.count, holder, *id});
}

void note_write(const rule_call *s, record *edited, const ecsuite_id *id, bool only_the_bit) {
    if (s->world->open_transactions == 0) return;
    ecsuite_id key = is_exclusive(s, id) ? with_any_target(id) : *id;
    for (size_t i = 0; i < edited->written.count; i++) {
        written_key *earlier = &edited->written.items[i];
        if (!id_equal(&earlier->key, &key)) continue;
        earlier->only_the_bit = earlier->only_the_bit && only_the_bit;
        return;
    }
    array_push(&edited->written, (written_key){key, only_the_bit});
}

static void stamp_key(life *written, const ecsuite_id *key, uint64_t time) {
    for (size_t i = 0; i < written->stamps.count; i++) {
        if (!id_equal(&written->stamps.items[i].key, key)) continue;
        written->stamps.items[i].time = time;
        return;
    }
    array_push(&written->stamps, (stamp){*key, time});
}

static void publish(const rule_call *s, const change *made) {
    life *changed = life_of(s->model, made->entity);
    record *after = state_find(made->state, made->entity);
    slots_follow(s->world, changed, after);
    if (!after) return;
    for (size_t i = 0; i < after->written.count; i++)
        stamp_key(changed, &after->written.items[i].key, s->model->time);
    array_free(&after->written);
}

void journal_settle(const rule_call *s) {
    model *m = s->model;
    for (size_t i = 0; i < m->changes.count; i++) {
        const change *made = &m->changes.items[i];
        if (!made->transaction) {
            publish(s, made);
        } else if (!state_find(made->state, made->entity)) {
            array_push(&made->transaction->destroyed, made->entity);
        }
        record_release(made->before);
    }
    m->changes.count = 0;
    m->overwrites.count = 0;
    for (size_t i = 0; i < m->notices.count; i++) tell_listeners(s, &m->notices.items[i]);
    m->notices.count = 0;
}
