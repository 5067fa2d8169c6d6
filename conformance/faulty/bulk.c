/* The calls on many entities, and on all of one. */
#include "conformance/faulty/calls.h"

static ecsuite_status count_live(view *v, uint64_t *count) {
    TRY(may_read(v));
    *count = v->transaction ? 0 : v->store->live;
    for (uint32_t index = 1; v->transaction && index < v->store->handed_out; index++)
        *count += view_sees(v, index);
    return ECSUITE_OK;
}

static ecsuite_status destroy_many(view *v, const ecsuite_entity *entities, size_t count) {
    TRY(may_restructure(v));
    slot_list doomed = {0};
    bool *listed = xcalloc(v->store->handed_out, sizeof *listed);
    for (size_t i = 0; i < count; i++) {
        ecsuite_entity member = entities[i];
        if (FAULT(STALE_DESTROY_HITS_OWNER) && (uint32_t)member < v->store->handed_out)
            member = handle_at(v->store, (uint32_t)member);
        uint32_t index = view_slot(v, member);
        if (index && !listed[index]) array_push(&doomed, index);
        listed[index] = true;
    }
    free(listed);
    destroy_slots(v, &doomed, DESTROY_USUALLY);
    return react(v);
}

static ecsuite_status collect(view *v, const ecsuite_term *terms, size_t count, slot_list *into) {
    TRY(may_restructure(v));
    return query_collect(v, terms, count, into);
}

static ecsuite_status destroy_matching(view *v, const ecsuite_term *terms, size_t count) {
    slot_list doomed = {0};
    TRY(collect(v, terms, count, &doomed));
    destroy_slots(v, &doomed, DESTROY_BY_QUERY);
    return react(v);
}

static ecsuite_status remove_matching(view *v, const ecsuite_term *terms, size_t count,
                                      const ecsuite_id *id) {
    slot_list matches = {0};
    TRY(collect(v, terms, count, &matches));
    key k;
    if (!view_key(v, id, &k)) matches.count = 0;
    const table *prepared = NULL;
    for (size_t i = 0; i < matches.count; i++) {
        table *home = slot_at(v->store, matches.items[i])->table;
        if (home != prepared && !key_is_wildcard(k) && table_search(home, k) >= 0)
            rows_reserve_for_move(table_toggle(v->store, home, k), home);
        prepared = home;
        detach_matching(v, matches.items[i], k);
    }
    array_free(&matches);
    return react(v);
}

static ecsuite_status add_several(view *v, ecsuite_entity entity, const ecsuite_value *values,
                                  size_t count) {
    uint32_t index;
    TRY(may_restructure(v));
    TRY(subject_of(v, entity, &index));
    for (size_t i = 0; i < count; i++) {
        key k;
        TRY(key_to_add(v, &values[i].id, &k));
        if (!view_holds(v, index, k))
            attach_value(v, index, k, values[i].data);
        else if (FAULT(SEVERAL_OVERWRITE) && values[i].data)
            write_value(v, index, k, values[i].data);
        else if (values[i].data)
            resource_discard(v->store, k, values[i].data);
    }
    return react(v);
}

static ecsuite_status remove_several(view *v, ecsuite_entity entity, const ecsuite_id *ids,
                                     size_t count) {
    uint32_t index;
    TRY(may_restructure(v));
    TRY(subject_of(v, entity, &index));
    for (size_t i = 0; i < count; i++) {
        key k;
        if (view_key(v, &ids[i], &k) && view_holds(v, index, k))
            detach_matching(v, index, k);
        else if (FAULT(SEVERAL_STOP_AT_MISSING))
            break;
    }
    return react(v);
}

const ecsuite_bulk faulty_bulk = {
    .size = sizeof faulty_bulk,
    .count = count_live,
    .clear = entity_clear,
    .spawn_many = entity_spawn_many,
    .destroy_many = destroy_many,
    .destroy_matching = destroy_matching,
    .remove_matching = remove_matching,
    .add_several = add_several,
    .remove_several = remove_several,
};

static ecsuite_status list_matching(view *v, ecsuite_entity entity, const ecsuite_id *pattern,
                                    const ecsuite_id_sink *sink) {
    uint32_t index;
    key k = EVERY_KEY;
    TRY(subject_of(v, entity, &index));
    if (pattern && !view_key(v, pattern, &k)) return ECSUITE_OK;
    key_list keys = view_keys(v, index, k);
    for (size_t i = 0; i < keys.count; i++) {
        ecsuite_id id = key_to_id(v->store, keys.items[i]);
        sink->id(sink->context, &id);
    }
    array_free(&keys);
    return ECSUITE_OK;
}

static ecsuite_status destroy_children(view *v, const ecsuite_id *pair) {
    uint32_t parent;
    TRY(may_restructure(v));
    TRY(subject_of(v, pair->target, &parent));
    slot_list doomed = {0};
    TRY(collect(v, &(ecsuite_term){.id = *pair}, 1, &doomed));
    destroy_slots(v, &doomed, DESTROY_USUALLY);
    return react(v);
}

const ecsuite_pairs faulty_pairs = {
    .size = sizeof faulty_pairs,
    .list_pairs = list_matching,
    .destroy_children = destroy_children,
    .destroy_type = world_destroy_type,
};

static ecsuite_status list_ids(view *v, ecsuite_entity entity, const ecsuite_id_sink *sink) {
    return list_matching(v, entity, NULL, sink);
}

static ecsuite_status address_of(view *v, ecsuite_entity entity, const ecsuite_id *id,
                                 uint64_t *address) {
    uint32_t index;
    key k;
    TRY(subject_of(v, entity, &index));
    if (!view_key(v, id, &k) || !view_holds(v, index, k)) return ECSUITE_ABSENT;
    *address = (uintptr_t)value_in(v->store, k, view_stored(v, index, k));
    return ECSUITE_OK;
}

static ecsuite_status table_of(view *v, ecsuite_entity entity, uint64_t *serial) {
    uint32_t index;
    TRY(subject_of(v, entity, &index));
    *serial = slot_at(v->store, index)->table->serial;
    return ECSUITE_OK;
}

const ecsuite_storage faulty_storage = {
    .size = sizeof faulty_storage,
    .list_ids = list_ids,
    .address = address_of,
    .table_of = table_of,
};
