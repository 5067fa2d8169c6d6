/* Spawning in a transaction. The slot is claimed at once, and looks dead until the commit. */
#include "calls/spawn.h"
#include "transactions/view.h"

static bool names(recs_values values, recs_id id) {
    for (size_t i = 0; i < values.count; i++) {
        if (recs_id_equals(values.items[i].id, id)) return true;
    }
    return false;
}

/* Null `declared.items` stands for no archetype. */
static recs_status check(const recs_tx *tx, size_t count, recs_values declared,
                         recs_values values) {
    if (values.count != 0 && !values.items) return RECS_INVALID;
    for (size_t i = 0; i < values.count; i++) {
        const recs_value *value = &values.items[i];
        RECS_TRY(recs_view_id_check(tx, value->id));
        if (!recs_value_fits(value, recs_type_of(tx->world, value->id), count)) return RECS_INVALID;
        if (declared.items && !names(declared, value->id)) return RECS_INVALID;
    }
    return RECS_OK;
}

static recs_status reserve(recs_tx *tx, size_t count, recs_values declared, recs_values values) {
    RECS_TRY(recs_slots_check(tx->world, count));
    recs_need need = {.entities = count};
    for (size_t i = 0; i < values.count; i++) {
        recs_need_writes(&need, recs_type_of(tx->world, values.items[i].id), count);
    }
    for (size_t i = 0; i < declared.count; i++) {
        const recs_type *type = recs_type_of(tx->world, declared.items[i].id);
        if (type->in_place && !names(values, type->id)) recs_need_writes(&need, type, count);
    }
    RECS_TRY(recs_pending_reserve(tx, need));
    return recs_slots_reserve(tx->world, count);
}

static recs_entity spawn_one(recs_tx *tx, size_t number, recs_values declared, recs_values values) {
    recs_world *world = tx->world;
    recs_entity entity = recs_core_take_slot(&world->core);
    world->core.records[recs_slot_of(entity)] = (uint16_t)entity.bits;
    world->claimed_count++;
    recs_pending *pending = recs_pending_touch(tx, entity);
    pending->spawned = true;
    for (size_t i = 0; i < values.count; i++) {
        const recs_value *value = &values.items[i];
        const unsigned char *data = value->data;
        recs_type *type = recs_type_of(world, value->id);
        if (data) data += number * value->stride;
        if (recs_value_is_replaced(values, i, type)) {
            recs_pending_supersede(tx, type, data);
        } else {
            recs_pending_add(tx, pending, value->id, type, data);
        }
    }
    for (size_t i = 0; i < declared.count; i++) {
        recs_type *type = recs_type_of(world, declared.items[i].id);
        if (!type->in_place || recs_pending_version(pending, type->id)) continue;
        recs_pending_add(tx, pending, type->id, type, NULL)->disabled = true;
    }
    return entity;
}

static recs_status spawn(recs_tx *tx, size_t count, recs_values declared, recs_values values,
                         recs_entity *entities) {
    RECS_TRY(recs_tx_check_can_commit(tx));
    recs_write_begin(tx->world);
    recs_status status = check(tx, count, declared, values);
    if (status == RECS_OK) status = reserve(tx, count, declared, values);
    for (size_t i = 0; status == RECS_OK && i < count; i++) {
        recs_entity entity = spawn_one(tx, i, declared, values);
        if (entities) entities[i] = entity;
    }
    return recs_write_end(tx->world, status);
}

recs_status recs_tx_spawn_many(recs_tx *tx, size_t count, const recs_value *values,
                               size_t value_count, recs_entity *entities) {
    return spawn(tx, count, (recs_values){0}, (recs_values){values, value_count}, entities);
}

recs_status recs_tx_spawn_with(recs_tx *tx, const recs_value *values, size_t value_count,
                               recs_entity *entity) {
    return recs_tx_spawn_many(tx, 1, values, value_count, entity);
}

recs_status recs_tx_spawn(recs_tx *tx, recs_entity *entity) {
    return recs_tx_spawn_many(tx, 1, NULL, 0, entity);
}

recs_status recs_tx_spawn_as(recs_tx *tx, const recs_archetype *archetype, size_t count,
                             const recs_value *values, size_t value_count, recs_entity *entities) {
    if (!archetype || archetype->world != tx->world) return RECS_INVALID;
    recs_values declared = {archetype->ids, archetype->id_count};
    return spawn(tx, count, declared, (recs_values){values, value_count}, entities);
}
