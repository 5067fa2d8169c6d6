/* The calls on one entity, and their statuses. */
#include "conformance/faulty/calls.h"

#include <string.h>

ecsuite_status may_read(const view *v) {
    return v->transaction && v->transaction->finished ? ECSUITE_FINISHED : ECSUITE_OK;
}

ecsuite_status may_write(const view *v) {
    TRY(may_read(v));
    return v->transaction && v->transaction->read_only ? ECSUITE_READ_ONLY : ECSUITE_OK;
}

ecsuite_status may_restructure(const view *v) {
    TRY(may_write(v));
    return !v->transaction && v->store->iterations > 0 ? ECSUITE_ITERATING : ECSUITE_OK;
}

ecsuite_status subject_of(const view *v, ecsuite_entity entity, uint32_t *index) {
    TRY(may_read(v));
    *index = view_slot(v, entity);
    return *index ? ECSUITE_OK : ECSUITE_DEAD;
}

ecsuite_status key_to_add(const view *v, const ecsuite_id *id, key *k) {
    bool parts_live = view_key(v, id, k);
    if (key_is_wildcard(*k)) return ECSUITE_WILDCARD;
    return parts_live ? ECSUITE_OK : ECSUITE_DEAD;
}

void attach_value(const view *v, uint32_t index, key k, const void *data) {
    value_start(v->store, k, view_attach(v, index, k), data);
    if (data) notice_write(v, index, k, data);
}

void write_value(const view *v, uint32_t index, key k, const void *data) {
    void *stored = view_stored_to_write(v, index, k);
    if (FAULT(SET_DROPS_COLLECTION) && !key_has_trait(v->store, k, IN_PLACE | ECSUITE_OWNING))
        memset(stored, 0, stored_size(v->store, k));
    value_assign(v->store, k, stored, data);
    notice_write(v, index, k, data);
}

ecsuite_status held_state(const view *v, uint32_t index, key k) {
    if (!view_holds(v, index, k)) return ECSUITE_ABSENT;
    return view_is_disabled(v, index, k) ? ECSUITE_DISABLED : ECSUITE_OK;
}

static ecsuite_status check_batch(const view *v, const ecsuite_batch *batch) {
    TRY(may_restructure(v));
    key k;
    for (size_t i = 0; i < batch->value_count; i++) TRY(key_to_add(v, &batch->values[i].id, &k));
    history_offer_held_slot(v->store);
    return ECSUITE_OK;
}

static ecsuite_entity make_member(const view *v, uint32_t index, const ecsuite_batch *batch,
                                  size_t member) {
    view_give_life(v, index);
    for (size_t i = 0; i < batch->value_count; i++) {
        key k;
        view_key(v, &batch->values[i].id, &k);
        const char *first = batch->values[i].data;
        const char *own = first ? first + member * value_size(v->store, k) : NULL;
        value_start(v->store, k, view_attach(v, index, k), own);
        if (own) notice_write(v, index, k, FAULT(BATCH_EVENTS_SHARE_VALUE) ? first : own);
    }
    return handle_at(v->store, index);
}

ecsuite_status entity_spawn(view *v, const ecsuite_value *values, size_t count,
                            ecsuite_entity *entity) {
    ecsuite_batch one = {.count = 1, .values = values, .value_count = count};
    TRY(check_batch(v, &one));
    *entity = make_member(v, slot_take(v->store), &one, 0);
    return react(v);
}

ecsuite_status entity_spawn_many(view *v, const ecsuite_batch *batch, ecsuite_entity *entities) {
    TRY(check_batch(v, batch));
    slot_list taken = {0};
    slots_take_many(v->store, batch->count, &taken);
    for (size_t i = 0; i < taken.count; i++) entities[i] = make_member(v, taken.items[i], batch, i);
    array_free(&taken);
    return react(v);
}

static bool slot_is_free_since(const store *self, ecsuite_entity entity) {
    uint32_t index = slot_of(self, entity + (UINT64_C(1) << 32));
    return index && !slot_at(self, index)->alive && self->open.count == 0;
}

ecsuite_status entity_destroy(view *v, ecsuite_entity entity) {
    TRY(may_restructure(v));
    if (FAULT(DOUBLE_FREE) && slot_is_free_since(v->store, entity))
        array_push(&v->store->free, (uint32_t)entity);
    slot_list doomed = {0};
    if (view_slot(v, entity)) array_push(&doomed, view_slot(v, entity));
    destroy_slots(v, &doomed, DESTROY_USUALLY);
    return react(v);
}

ecsuite_status entity_alive(view *v, ecsuite_entity entity, bool *alive) {
    TRY(may_read(v));
    uint32_t index = view_slot(v, entity);
    const draft *own = v->hides_spawns && !FAULT(ACCESSOR_SEES_SPAWNS) ? draft_of(v, index) : NULL;
    *alive = index && !(own && own->spawned);
    return ECSUITE_OK;
}

ecsuite_status entity_add(view *v, ecsuite_entity entity, const ecsuite_id *id) {
    uint32_t index;
    key k;
    TRY(may_restructure(v));
    TRY(subject_of(v, entity, &index));
    TRY(key_to_add(v, id, &k));
    if (!view_holds(v, index, k))
        attach_value(v, index, k, NULL);
    else if (FAULT(IDLE_ADD_WRITES))
        view_note_write(v, index, k, false);
    return react(v);
}

ecsuite_status entity_set(view *v, ecsuite_entity entity, const ecsuite_id *id, const void *data) {
    uint32_t index;
    key k;
    TRY(may_write(v));
    view_key(v, id, &k);
    if (v->only_in_place && !key_has_trait(v->store, k, IN_PLACE)) return ECSUITE_READ_ONLY;
    TRY(subject_of(v, entity, &index));
    TRY(key_to_add(v, id, &k));

    ecsuite_status state = held_state(v, index, k);
    if (state == ECSUITE_OK) {
        write_value(v, index, k, data);
        return react(v);
    }
    if (state != ECSUITE_ABSENT || v->is_handle) return state;
    if (!FAULT(SET_ADDS_WHILE_ITERATING)) TRY(may_restructure(v));
    attach_value(v, index, k, data);
    return react(v);
}

ecsuite_status entity_get(view *v, ecsuite_entity entity, const ecsuite_id *id, void *data) {
    uint32_t index;
    key k;
    TRY(subject_of(v, entity, &index));
    if (!view_key(v, id, &k)) return ECSUITE_ABSENT;
    TRY(held_state(v, index, k));
    memcpy(data, value_in(v->store, k, view_stored(v, index, k)), value_size(v->store, k));
    return ECSUITE_OK;
}

ecsuite_status entity_has(view *v, ecsuite_entity entity, const ecsuite_id *id, bool *has) {
    uint32_t index;
    key k;
    TRY(subject_of(v, entity, &index));
    *has = view_key(v, id, &k) && view_holds(v, index, k);
    return ECSUITE_OK;
}

void detach_matching(const view *v, uint32_t index, key pattern) {
    key_list keys = view_keys(v, index, pattern);
    for (size_t i = 0; i < keys.count; i++) {
        if (FAULT(CLEAR_LEAVES_POOLS) && pattern == EVERY_KEY && pool_of(v->store, keys.items[i]))
            continue;
        view_detach(v, index, keys.items[i]);
        if (FAULT(WILDCARD_REMOVES_ONE) && pattern != EVERY_KEY) break;
    }
    array_free(&keys);
}

ecsuite_status entity_remove(view *v, ecsuite_entity entity, const ecsuite_id *id) {
    uint32_t index;
    key k;
    TRY(may_restructure(v));
    TRY(subject_of(v, entity, &index));
    if (view_key(v, id, &k)) detach_matching(v, index, k);
    return react(v);
}

ecsuite_status entity_clear(view *v, ecsuite_entity entity) {
    uint32_t index;
    TRY(may_restructure(v));
    TRY(subject_of(v, entity, &index));
    detach_matching(v, index, EVERY_KEY);
    return react(v);
}
