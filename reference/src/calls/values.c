#include "calls/values.h"

#include "storage/block.h"

bool recs_value_is_replaced(recs_values values, size_t position, const recs_type *type) {
    if (!type->exclusive) return false;
    recs_id any_target = recs_pair(values.items[position].id, RECS_ANY);
    for (size_t i = position + 1; i < values.count; i++) {
        if (recs_id_matches(values.items[i].id, any_target)) return true;
    }
    return false;
}

recs_status recs_values_check(const recs_world *world, recs_values values, size_t count) {
    if (values.count != 0 && !values.items) return RECS_INVALID;
    for (size_t i = 0; i < values.count; i++) {
        const recs_value *value = &values.items[i];
        RECS_TRY(recs_id_check(world, value->id));
        if (!recs_value_fits(value, recs_type_of(world, value->id), count)) return RECS_INVALID;
    }
    return RECS_OK;
}

recs_status recs_values_reserve_pools(recs_world *world, recs_values values, size_t count,
                                      uint64_t highest_slot) {
    for (size_t i = 0; i < values.count; i++) {
        recs_id id = values.items[i].id;
        const recs_type *type = recs_type_of(world, id);
        if (type->pool) RECS_TRY(recs_pool_reserve(world, type->pool, (size_t)highest_slot, count));
        if (!type->pair_pool) continue;
        size_t targets = 1;
        for (size_t earlier = 0; earlier < i; earlier++) {
            targets += recs_type_of(world, values.items[earlier].id) == type;
        }
        if (targets > SIZE_MAX / count) return RECS_LIMIT;
        RECS_TRY(recs_pair_pool_reserve(world, type->pair_pool, targets * count, highest_slot, id));
    }
    return RECS_OK;
}

bool recs_values_lie_in_storage(const recs_world *world, const recs_table *table,
                                recs_values values) {
    for (size_t i = 0; i < values.count; i++) {
        const void *data = values.items[i].data;
        if (table && recs_block_contains(&table->block, data)) return true;
        if (!data || !recs_world_has_pools(world)) continue;
        for (size_t grown = 0; grown < values.count; grown++) {
            const recs_type *type = recs_type_of(world, values.items[grown].id);
            if (type->pool && recs_block_contains(&type->pool->value_block, data)) return true;
            if (type->pair_pool && recs_block_contains(&type->pair_pool->block, data)) return true;
        }
    }
    return false;
}

static size_t span_of(const recs_value *value, size_t count) {
    return value->data ? (count - 1) * value->stride + value->size : 0;
}

recs_value *recs_values_copy(recs_world *world, recs_values values, size_t count, size_t *bytes) {
    *bytes = values.count * sizeof(recs_value);
    for (size_t i = 0; i < values.count; i++) *bytes += span_of(&values.items[i], count);
    recs_value *copies = recs_allocate(world, *bytes, RECS_WORD_ALIGNMENT);
    if (!copies) return NULL;
    unsigned char *data = (unsigned char *)(copies + values.count);
    for (size_t i = 0; i < values.count; i++) {
        copies[i] = values.items[i];
        if (!copies[i].data) continue;
        copies[i].data = memcpy(data, copies[i].data, span_of(&copies[i], count));
        data += span_of(&copies[i], count);
    }
    return copies;
}
