/* Masks of MASK_BITS bits, over the first types that were registered. */
#include "conformance/faulty/calls.h"

typedef uint64_t mask;

/* 0 for a type that has no bit. */
static mask flag_of(const store *self, uint32_t type) {
    uint32_t bit = self->types[type].bit;
    if (FAULT(MASK_BIT_ALIASES)) bit %= MASK_BITS;
    return bit < MASK_BITS ? UINT64_C(1) << bit : 0;
}

static ecsuite_status mask_make(const store *self, const uint32_t *types, size_t count,
                                mask *made) {
    *made = 0;
    for (size_t i = 0; i < count; i++) {
        if (!flag_of(self, types[i])) return ECSUITE_LIMIT;
        *made |= flag_of(self, types[i]);
    }
    return ECSUITE_OK;
}

/* Fills an id for each bit, and gives how many. */
static size_t mask_ids(const store *self, mask bits, ecsuite_id ids[MASK_BITS]) {
    size_t count = 0;
    for (uint32_t type = 0; type < ECSUITE_TYPE_END; type++) {
        const type_entry *entry = &self->types[type];
        if (entry->type && !(entry->type->traits & ECSUITE_RELATION) && entry->bit < MASK_BITS &&
            (bits >> entry->bit & 1))
            ids[count++] = (ecsuite_id){.type = type};
    }
    return count;
}

static ecsuite_status mask_of_entity(const view *v, ecsuite_entity entity, mask *held) {
    uint32_t index;
    TRY(subject_of(v, entity, &index));
    *held = 0;
    key_list keys = view_keys(v, index, EVERY_KEY);
    for (size_t i = 0; i < keys.count; i++) {
        const ecsuite_type *type = key_type(v->store, keys.items[i]);
        if (type && key_target(keys.items[i]) == 0) *held |= flag_of(v->store, type->number);
    }
    array_free(&keys);
    return ECSUITE_OK;
}

static ecsuite_status mask_spawn(view *v, const uint32_t *types, size_t type_count, size_t count,
                                 ecsuite_entity *entities) {
    mask bits;
    TRY(may_restructure(v));
    TRY(mask_make(v->store, types, type_count, &bits));
    ecsuite_id ids[MASK_BITS];
    ecsuite_value values[MASK_BITS];
    ecsuite_batch batch = {count, values, mask_ids(v->store, bits, ids), true};
    for (size_t i = 0; i < batch.value_count; i++) values[i] = (ecsuite_value){ids[i], NULL};
    return entity_spawn_many(v, &batch, entities);
}

static ecsuite_status mask_read(view *v, ecsuite_entity entity, const ecsuite_id_sink *sink) {
    mask held;
    TRY(mask_of_entity(v, entity, &held));
    ecsuite_id ids[MASK_BITS];
    size_t count = mask_ids(v->store, held, ids);
    for (size_t i = 0; i < count; i++) sink->id(sink->context, &ids[i]);
    return ECSUITE_OK;
}

static ecsuite_status mask_test(view *v, ecsuite_entity entity, const uint32_t *types,
                                size_t type_count, bool *has_all) {
    mask held;
    mask wanted;
    TRY(mask_of_entity(v, entity, &held));
    TRY(mask_make(v->store, types, type_count, &wanted));
    *has_all = (held & wanted) == wanted || (FAULT(MASK_TEST_IS_ANY_OF) && (held & wanted));
    return ECSUITE_OK;
}

static ecsuite_status mask_query(view *v, const uint32_t *types, size_t type_count,
                                 const ecsuite_visitor *visitor) {
    mask bits;
    TRY(mask_make(v->store, types, type_count, &bits));
    ecsuite_id ids[MASK_BITS];
    ecsuite_term terms[MASK_BITS];
    size_t count = mask_ids(v->store, bits, ids);
    for (size_t i = 0; i < count; i++) terms[i] = (ecsuite_term){.id = ids[i]};
    return query_run(v, terms, count, visitor);
}

const ecsuite_masks faulty_masks = {
    .size = sizeof faulty_masks,
    .spawn = mask_spawn,
    .read = mask_read,
    .test = mask_test,
    .query = mask_query,
};
