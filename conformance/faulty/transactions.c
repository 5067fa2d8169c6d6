/* Views and handles, enabled bits and collections. */
#include "conformance/faulty/calls.h"

static view *view_new(view made) {
    return xmemdup(&made, sizeof made);
}

static ecsuite_status begin(view *world, uint32_t kind, view **begun) {
    transaction *started = xcalloc(1, sizeof *started);
    started->snapshot = world->store->clock++;
    started->read_only = kind == ECSUITE_BEGIN_READ_ONLY;
    array_push(&world->store->open, started);
    *begun =
        view_new((view){.store = world->store, .transaction = started, .owns_transaction = true});
    return ECSUITE_OK;
}

static ecsuite_status rollback(view *v) {
    TRY(may_read(v));
    transaction_end(v, false);
    return ECSUITE_OK;
}

static void release(view *v) {
    if (v->owns_transaction) {
        rollback(v);
        free(v->transaction);
    }
    free(v);
}

/* The slot and key of a call on an enabled bit. */
static ecsuite_status find_bit(const view *v, ecsuite_entity entity, const ecsuite_id *id,
                               uint32_t *index, key *k) {
    TRY(subject_of(v, entity, index));
    TRY(key_to_add(v, id, k));
    return id->form == ECSUITE_PLAIN && value_size(v->store, *k) > 0 ? ECSUITE_OK : ECSUITE_INVALID;
}

static ecsuite_status flip(view *v, ecsuite_entity entity, const ecsuite_id *id, const void *data,
                           bool disabled) {
    uint32_t index;
    key k;
    TRY(may_write(v));
    if (v->only_in_place) return ECSUITE_READ_ONLY;
    TRY(find_bit(v, entity, id, &index, &k));
    if (!view_holds(v, index, k)) {
        if (!data) return ECSUITE_ABSENT;
        TRY(may_restructure(v));
        attach_value(v, index, k, data);
    } else if (data) {
        write_value(v, index, k, data);
    }
    if (view_is_disabled(v, index, k) != disabled) view_set_disabled(v, index, k, disabled);
    return react(v);
}

static ecsuite_status enable(view *v, ecsuite_entity entity, const ecsuite_id *id,
                             const void *data) {
    return flip(v, entity, id, data, false);
}

static ecsuite_status disable(view *v, ecsuite_entity entity, const ecsuite_id *id) {
    return flip(v, entity, id, NULL, true);
}

static ecsuite_status state(view *v, ecsuite_entity entity, const ecsuite_id *id) {
    uint32_t index;
    key k;
    TRY(find_bit(v, entity, id, &index, &k));
    return held_state(v, index, k);
}

static ecsuite_status open_handle(view *v, ecsuite_entity entity, uint32_t mode, view **handle) {
    if (mode & ECSUITE_OPEN_WRITABLE) TRY(may_write(v));
    bool alive;
    TRY(entity_alive(v, entity, &alive));
    *handle = NULL;
    if (!alive) return mode & ECSUITE_OPEN_TRY ? ECSUITE_OK : ECSUITE_DEAD;
    *handle = view_new((view){.store = v->store,
                              .transaction = v->transaction,
                              .is_handle = true,
                              .only_in_place = v->only_in_place});
    return ECSUITE_OK;
}

static ecsuite_status check_in_archetype(const view *v, const uint32_t *types, size_t type_count,
                                         const ecsuite_id *id) {
    key k;
    TRY(key_to_add(v, id, &k));
    for (size_t i = 0; i < type_count; i++)
        if (k == key_of_type(types[i])) return ECSUITE_OK;
    return ECSUITE_INVALID;
}

static ecsuite_status spawn_as(view *v, const uint32_t *types, size_t type_count,
                               const ecsuite_batch *batch, ecsuite_entity *entities) {
    TRY(may_write(v));
    for (size_t i = 0; i < batch->value_count; i++)
        TRY(check_in_archetype(v, types, type_count, &batch->values[i].id));
    TRY(entity_spawn_many(v, batch, entities));
    for (size_t member = 0; member < batch->count; member++) {
        uint32_t index = (uint32_t)entities[member];
        for (size_t i = 0; i < type_count; i++) {
            key k = key_of_type(types[i]);
            if (!key_has_trait(v->store, k, IN_PLACE) || view_holds(v, index, k)) continue;
            attach_value(v, index, k, NULL);
            view_set_disabled(v, index, k, true);
        }
    }
    return ECSUITE_OK;
}

static ecsuite_status accessor(view *v, const uint32_t *types, size_t type_count, view **made) {
    (void)types;
    (void)type_count;
    TRY(may_read(v));
    *made =
        view_new((view){.store = v->store, .transaction = v->transaction, .hides_spawns = true});
    return ECSUITE_OK;
}

static ecsuite_status worker(view *v, view **made) {
    *made =
        view_new((view){.store = v->store, .transaction = v->transaction, .only_in_place = true});
    return ECSUITE_OK;
}

static ecsuite_status find_collection(const view *v, ecsuite_entity entity, const ecsuite_id *id,
                                      uint32_t *index, key *k) {
    TRY(subject_of(v, entity, index));
    view_key(v, id, k);
    if (key_is_wildcard(*k)) return ECSUITE_WILDCARD;
    if (!key_has_trait(v->store, *k, ECSUITE_COLLECTION)) return ECSUITE_INVALID;
    return held_state(v, *index, *k);
}

static ecsuite_status append(view *v, ecsuite_entity entity, const ecsuite_id *id, int32_t number) {
    uint32_t index;
    key k;
    view_key(v, id, &k);
    if (v->only_in_place && !key_has_trait(v->store, k, IN_PLACE)) return ECSUITE_READ_ONLY;
    TRY(find_collection(v, entity, id, &index, &k));
    cell *list = value_in(v->store, k, view_stored_to_write(v, index, k));
    item *added = arena_new(v->store, sizeof *added);
    *added = (item){number, list->last};
    list->last = added;
    notice_write(v, index, k, list);
    return react(v);
}

static ecsuite_status items(view *v, ecsuite_entity entity, const ecsuite_id *id,
                            const ecsuite_item_sink *sink) {
    uint32_t index;
    key k;
    TRY(find_collection(v, entity, id, &index, &k));
    const cell *list = value_in(v->store, k, view_stored(v, index, k));
    ARRAY(int32_t) backwards = {0};
    for (const item *at = list->last; at; at = at->previous) array_push(&backwards, at->number);
    for (size_t i = backwards.count; i > 0; i--) sink->item(sink->context, backwards.items[i - 1]);
    array_free(&backwards);
    return ECSUITE_OK;
}

static ecsuite_status retained_bytes(view *world, uint64_t *bytes) {
    *bytes = history_bytes(world->store);
    return ECSUITE_OK;
}

const ecsuite_transactions faulty_transactions = {
    .size = sizeof faulty_transactions,
    .begin = begin,
    .commit = transaction_commit,
    .rollback = rollback,
    .release = release,
    .enable = enable,
    .disable = disable,
    .state = state,
    .open = open_handle,
    .spawn_as = spawn_as,
    .accessor = accessor,
    .worker = worker,
    .append = append,
    .items = items,
    .retained_bytes = retained_bytes,
};
