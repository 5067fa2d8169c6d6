/* Transactions, and the views that are made from them (TXN). A transaction is a copy of the world,
 * on which the other rules work as they do on the world. */
#include "conformance/model/rules.h"

ecsuite_status rule_begin(rule_call *s) {
    static const object_kind kinds[] = {[ECSUITE_BEGIN_READ_WRITE] = KIND_TRANSACTION,
                                        [ECSUITE_BEGIN_READ_ONLY] = KIND_TRANSACTION,
                                        [ECSUITE_BEGIN_POINT_IN_TIME] = KIND_POINT_IN_TIME,
                                        [ECSUITE_BEGIN_BULK_LOAD] = KIND_BULK_LOAD};
    uint64_t kind = (uint64_t)s->request->number;
    if (kind >= COUNT_OF(kinds)) return not_defined(s, "an unknown kind of transaction");

    transaction *begun = xmalloc(sizeof *begun);
    *begun = (transaction){.view = state_copy(s->state),
                           .began = s->model->time,
                           .read_only = kind == ECSUITE_BEGIN_READ_ONLY};
    object_new(s, kinds[kind])->transaction = begun;
    s->world->open_transactions++;
    return ECSUITE_OK;
}

/* For an entity that the view sees, or has seen. */
bool spawned_by_transaction(const rule_call *s, ecsuite_entity entity) {
    const life *spawned = life_of(s->model, entity);
    return spawned->born > s->transaction->began;
}

void transaction_finish(const rule_call *s) {
    const entity_list *seen = &s->transaction->view.entities;
    for (size_t i = 0; i < seen->count; i++)
        if (spawned_by_transaction(s, seen->items[i]) &&
            !state_find(&s->world->now, seen->items[i]))
            note_death(s, seen->items[i]);
    state_free(&s->transaction->view);
    s->transaction->finished = true;
    s->world->open_transactions--;
}

ecsuite_status rule_rollback(rule_call *s) {
    transaction_finish(s);
    return ECSUITE_OK;
}

ecsuite_status rule_release(rule_call *s) {
    if (s->view->children > 0)
        return not_defined(s, "releasing a view before those that were made from it");
    if (s->view->parent->kind == KIND_WORLD && !s->transaction->finished) transaction_finish(s);
    object_free(s->model, s->view);
    return ECSUITE_OK;
}

bool write_is_forbidden(const rule_call *s) {
    if (!s->transaction) return false;
    if (s->view->parent->kind != KIND_WORKER) return s->transaction->read_only;
    if (s->request->op == OP_SET) return !id_is_in_place(&s->request->values[0].id);
    return s->request->op != OP_APPEND || !id_is_in_place(&s->request->id);
}

ecsuite_status rule_open(rule_call *s) {
    bool writable = s->request->number & ECSUITE_OPEN_WRITABLE;
    if (s->view->kind == KIND_BULK_LOAD && !writable)
        return not_defined(s, "a read-only handle from a bulk load");
    if (writable && s->transaction->read_only) return ECSUITE_READ_ONLY;
    if (!is_visible(s, s->request->entity))
        return (s->request->number & ECSUITE_OPEN_TRY) ? ECSUITE_OK : ECSUITE_DEAD;
    object_new(s, writable ? KIND_WRITABLE_HANDLE : KIND_HANDLE)->entity = s->request->entity;
    return ECSUITE_OK;
}

static ecsuite_status check_archetype(const rule_call *s) {
    for (size_t i = 0; i < s->request->type_count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (s->request->types[i] == s->request->types[earlier])
                return not_defined(s, "an archetype that names a type twice");
    return ECSUITE_OK;
}

ecsuite_status rule_accessor(rule_call *s) {
    TRY(check_archetype(s));
    object_new(s, KIND_ACCESSOR);
    return ECSUITE_OK;
}

ecsuite_status rule_worker(rule_call *s) {
    object_new(s, KIND_WORKER);
    return ECSUITE_OK;
}

static bool is_in_archetype(const call *request, const ecsuite_id *id) {
    for (size_t i = 0; i < request->type_count; i++)
        if (id->form == ECSUITE_PLAIN && id->type == request->types[i]) return true;
    return false;
}

static void add_omitted_in_place(const rule_call *s, ecsuite_entity entity) {
    for (size_t i = 0; i < s->request->type_count; i++) {
        ecsuite_id id = {.type = s->request->types[i]};
        if (id_is_in_place(&id) && !record_find(state_find(s->state, entity), &id))
            attach(s, entity, &id, 0, 0)->disabled = true;
    }
}

ecsuite_status rule_spawn_as(rule_call *s) {
    TRY(check_archetype(s));
    TRY(check_distinct(s, s->request));
    for (size_t i = 0; i < s->request->value_count; i++) {
        TRY(check_added(s, &s->request->values[i].id));
        if (!is_in_archetype(s->request, &s->request->values[i].id)) return ECSUITE_INVALID;
    }
    TRY(rule_spawn_many(s));
    for (size_t i = 0; i < s->result->entities.count; i++)
        add_omitted_in_place(s, s->result->entities.items[i]);
    return ECSUITE_OK;
}

/* The records that a view has and the world does not. */
static size_t bytes_kept_for(const rule_call *s, const state *view) {
    size_t bytes = 0;
    for (size_t i = 0; i < view->entities.count; i++)
        if (view->records.items[i] != state_find(s->state, view->entities.items[i]))
            bytes += record_bytes(view->records.items[i]);
    return bytes;
}

ecsuite_status rule_retained_bytes(rule_call *s) {
    if (s->world->open_transactions == 0) return ECSUITE_OK;
    for (size_t i = 0; i < s->model->objects.count; i++) {
        const object *view = s->model->objects.items[i];
        if (view && view->parent == s->view && view->transaction)
            s->result->number += (int64_t)bytes_kept_for(s, &view->transaction->view);
    }
    s->model->verdict.number_unknown = true;
    return ECSUITE_OK;
}
