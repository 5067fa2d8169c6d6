#include "calls/spawn.h"

#include "notices/audience.h"
#include "storage/history.h"
#include "storage/rows.h"
#include "storage/tables.h"
#include "storage/types.h"
#include "transactions/latch.h"
#include <recs/entity.h>

/* A shared value is spread in pieces that stay in the first-level cache. */
#define FILL_PIECE ((size_t)4096)

recs_status recs_values_table(recs_world *world, recs_values values, recs_table **table) {
    RECS_TRY(recs_keys_start(world, values.count));
    for (size_t i = 0; i < values.count; i++) {
        const recs_type *type = recs_type_of(world, values.items[i].id);
        if (recs_type_is_pooled(type) || recs_value_is_replaced(values, i, type)) continue;
        recs_keys_push(world, recs_key_of(values.items[i].id));
    }
    return recs_tables_find(world, table);
}

static uint32_t highest_next_slot(const recs_world *world, size_t count) {
    recs_slot_preview preview = recs_slots_preview(world);
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = recs_entity_index(recs_slots_next(world, &preview));
        if (slot > highest) highest = slot;
    }
    return highest;
}

recs_status recs_spawn_reserve(recs_world *world, recs_table *table, size_t count,
                               recs_values values) {
    RECS_TRY(recs_rows_reserve(world, table, count));
    RECS_TRY(recs_slots_reserve(world, count));
    for (size_t i = 0; count != 0 && recs_world_has_pools(world) && i < values.count; i++) {
        if (!recs_type_is_pooled(recs_type_of(world, values.items[i].id))) continue;
        return recs_values_reserve_pools(world, values, count, highest_next_slot(world, count));
    }
    return RECS_OK;
}

static void fill_column(unsigned char *to, size_t count, size_t size, const recs_value *value) {
    const unsigned char *from = value->data;
    size_t bytes = count * size;
    if (!from) {
        memset(to, 0, bytes);
    } else if (value->stride == size) {
        memcpy(to, from, bytes);
    } else if (value->stride != 0) {
        for (size_t i = 0; i < count; i++) recs_copy(to + i * size, from + i * value->stride, size);
    } else {
        recs_copy(to, from, size);
        for (size_t done = size, piece = size; done < bytes; done += piece) {
            if (done <= FILL_PIECE) piece = done;
            memcpy(to + done, to, piece < bytes - done ? piece : bytes - done);
        }
    }
}

static void fill_pool(recs_world *world, const recs_type *type, const recs_entity *entities,
                      size_t count, const recs_value *value) {
    const unsigned char *from = value->data;
    for (size_t i = 0; i < count; i++) {
        recs_value_store_pooled(world, entities[i], value->id, type,
                                from ? from + i * value->stride : NULL);
    }
}

static recs_status spawn_rows(recs_world *world, recs_table *table, size_t count,
                              recs_values values, recs_entity *entities) {
    RECS_TRY(recs_spawn_reserve(world, table, count, values));
    recs_slot_preview preview = recs_slots_preview(world);
    for (size_t i = 0; world->history.recording && i < count; i++) {
        RECS_TRY(recs_history_keep_birth(world, recs_slots_next(world, &preview)));
    }
    preview = recs_slots_preview(world);
    bool is_noticed = world->noticing.is_on && recs_values_are_noticed(world, values);
    for (size_t i = 0; is_noticed && i < count; i++) {
        RECS_TRY(recs_notice_birth(world, recs_slots_next(world, &preview), values, i));
    }
    size_t first = table->count;
    recs_slots_fill(world, table, count);
    const recs_entity *spawned = recs_table_entities(table) + first;
    for (size_t i = 0; i < values.count; i++) {
        const recs_value *value = &values.items[i];
        const recs_type *type = recs_type_of(world, value->id);
        const recs_link *link = recs_table_link(table, recs_key_of(value->id));
        if (recs_type_is_pooled(type)) {
            if (!recs_value_is_replaced(values, i, type))
                fill_pool(world, type, spawned, count, value);
        } else if (link && link->lane != 0) {
            fill_column(recs_table_value(table, link->lane, first), count, type->size, value);
        }
    }
    if (entities) memcpy(entities, spawned, count * sizeof *entities);
    return RECS_OK;
}

static recs_status spawn_from_copy(recs_world *world, recs_table *table, size_t count,
                                   recs_values values, recs_entity *entities) {
    size_t bytes;
    recs_value *copies = recs_values_copy(world, values, count, &bytes);
    if (!copies) return RECS_NO_MEMORY;
    recs_status status =
        spawn_rows(world, table, count, (recs_values){copies, values.count}, entities);
    recs_release(world, copies, bytes, RECS_WORD_ALIGNMENT);
    return status;
}

recs_status recs_spawn_into(recs_world *world, recs_table *table, size_t count, recs_values values,
                            recs_entity *entities) {
    return recs_values_lie_in_storage(world, table, values)
               ? spawn_from_copy(world, table, count, values, entities)
               : spawn_rows(world, table, count, values, entities);
}

recs_status recs_spawn_values(recs_world *world, size_t count, recs_values values,
                              recs_entity *entities) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    RECS_TRY(recs_values_check(world, values, count));
    RECS_TRY(recs_slots_check(world, count));
    if (count == 0) return RECS_OK;
    recs_table *table;
    RECS_TRY(recs_values_table(world, values, &table));
    return recs_spawn_into(world, table, count, values, entities);
}

recs_status recs_spawn_many(recs_world *world, size_t count, const recs_value *values,
                            size_t value_count, recs_entity *entities) {
    recs_write_begin(world);
    recs_values given = {values, value_count};
    return recs_write_end(world, recs_spawn_values(world, count, given, entities));
}

/* Whether the table is on the route, and the value needs no check. The audience of a table takes
 * each of its values to be given. */
RECS_INLINE bool is_ready_stop(const recs_route *route, uint32_t table, const recs_value *value,
                               bool tells) {
    uint32_t found = recs_route_home(route, table)->for_reads;
    return (found & RECS_DETAIL_TABLE_BITS) == table &&
           (tells ? (value->data != NULL) == (route->size != 0) : !route->type->checked);
}

/* The table, if it exists, has room, and every value is for a table component. */
RECS_INLINE recs_table *ready_table(const recs_world *world, const recs_value *values, size_t count,
                                    bool tells) {
    const recs_core *core = &world->core;
    if (core->change_slots == 0 || (count != 0 && !values)) return NULL;
    if (core->free_slot == 0 && core->fresh_slot == core->change_slots) return NULL;
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) hash += recs_key_hash(recs_key_of(values[i].id));
    recs_table *table = count == 0 ? recs_root_table(world) : recs_tables_with_hash(world, hash);
    if (!table || table->key_count != count || table->count == table->block.rows) return NULL;
    for (size_t i = 0; i < count; i++) {
        const recs_route *route = recs_route_for(world, values[i].id);
        if (!route || recs_id_is_foreign(core, values[i].id) ||
            !is_ready_stop(route, recs_table_index(table), &values[i], tells))
            return NULL;
        if (values[i].data && values[i].size != route->size) return NULL;
    }
    return table;
}

RECS_INLINE recs_entity fill_row(recs_world *world, recs_table *table, const recs_value *values,
                                 size_t value_count) {
    recs_entity spawned = recs_core_take_slot(&world->core);
    recs_unpoison_rows(table, 1);
    recs_core_place(&world->core, table, spawned);
    const recs_record *record = &world->core.records[recs_slot_of(spawned)];
    for (size_t i = 0; i < value_count; i++) {
        const recs_route *route = recs_route_for(world, values[i].id);
        uintptr_t origin = recs_route_home(route, recs_table_index(table))->origin;
        recs_store((unsigned char *)(origin + recs_route_offset(route, record)), values[i].data,
                   route->size);
    }
    return spawned;
}

static RECS_NOINLINE recs_status spawn_noticed(recs_world *world, const recs_value *values,
                                               size_t value_count, recs_entity *entity) {
    recs_table *table = ready_table(world, values, value_count, true);
    const recs_audience *audience = table ? recs_audience_of_spawn(world, table) : NULL;
    if (!audience) return recs_spawn_many(world, 1, values, value_count, entity);
    recs_entity spawned = fill_row(world, table, values, value_count);
    recs_audience_tell(audience, (recs_location){spawned, table, table->count - 1}, false);
    if (entity) *entity = spawned;
    return RECS_OK;
}

recs_status recs_spawn_with(recs_world *world, const recs_value *values, size_t value_count,
                            recs_entity *entity) {
    recs_table *table = ready_table(world, values, value_count, false);
    if (!table) {
        return recs_may_tell_directly(world)
                   ? spawn_noticed(world, values, value_count, entity)
                   : recs_spawn_many(world, 1, values, value_count, entity);
    }
    recs_entity spawned = fill_row(world, table, values, value_count);
    if (entity) *entity = spawned;
    return RECS_OK;
}

recs_status recs_spawn(recs_world *world, recs_entity *entity) {
    return recs_spawn_with(world, NULL, 0, entity);
}
