/* Adding several ids with one move. */
#include "calls/values.h"
#include "notices/journal.h"
#include "storage/cell.h"
#include "storage/history.h"
#include "storage/rows.h"
#include "storage/tables.h"
#include "transactions/latch.h"
#include <recs/access.h>

static recs_status check_distinct(const recs_world *world, recs_values values) {
    for (size_t i = 0; i < values.count; i++) {
        recs_id id = values.items[i].id;
        recs_id key = recs_type_of(world, id)->exclusive ? recs_pair(id, RECS_ANY) : id;
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (recs_id_matches(values.items[earlier].id, key)) return RECS_INVALID;
        }
    }
    return RECS_OK;
}

static bool is_displaced(const recs_world *world, recs_key key, recs_values values) {
    for (size_t i = 0; recs_key_target(key) != 0 && i < values.count; i++) {
        recs_id id = values.items[i].id;
        if (recs_type_of(world, id)->exclusive &&
            recs_key_first(recs_key_of(id)) == recs_key_first(key)) {
            return true;
        }
    }
    return false;
}

static recs_status find_destination(recs_world *world, const recs_table *from, recs_values values,
                                    recs_table **to) {
    RECS_TRY(recs_keys_start(world, from->key_count + values.count));
    for (uint32_t i = 0; i < from->key_count; i++) {
        if (!is_displaced(world, from->keys[i], values)) recs_keys_push(world, from->keys[i]);
    }
    for (size_t i = 0; i < values.count; i++) {
        recs_id id = values.items[i].id;
        if (!recs_type_is_pooled(recs_type_of(world, id))) recs_keys_push(world, recs_key_of(id));
    }
    return recs_tables_find(world, to);
}

static recs_status notice_all(recs_world *world, const recs_location *at, recs_values values) {
    for (const recs_value *value = values.items; value != values.items + values.count; value++) {
        recs_notice notice = {at->entity, value->id, recs_type_of(world, value->id),
                              value->data ? RECS_NOTICE_GAIN : RECS_NOTICE_ADD};
        recs_cell held = recs_cell_at(at, value->id, notice.type);
        if (!held.present) {
            RECS_TRY(recs_notice_gain(world, at, notice, value->data));
        } else if (value->data && value->data != held.value) {
            notice.kind = RECS_NOTICE_DROP;
            RECS_TRY(recs_notice_keep(world, notice, value->data));
        }
    }
    return RECS_OK;
}

static recs_status prepare(recs_world *world, const recs_location *at, recs_table *to,
                           recs_values values) {
    for (size_t i = 0; i < values.count; i++) {
        recs_id id = values.items[i].id;
        const recs_type *type = recs_type_of(world, id);
        if (recs_cell_at(at, id, type).present) continue;
        RECS_TRY(recs_history_keep_add(world, at, id, type));
    }
    if (to != at->table) {
        RECS_TRY(recs_rows_unpin(world, at->table));
        RECS_TRY(recs_rows_reserve(world, to, 1));
    }
    return recs_values_reserve_pools(world, values, 1, recs_slot_of(at->entity));
}

static recs_status add_all(recs_world *world, const recs_location *at, recs_table *to,
                           recs_values values) {
    RECS_TRY(prepare(world, at, to, values));
    if (to != at->table) recs_unpoison_rows(to, 1);
    /* Before the move, which may overwrite a row that a value is read from. */
    for (const recs_value *value = values.items; value != values.items + values.count; value++) {
        const recs_type *type = recs_type_of(world, value->id);
        if (recs_cell_at(at, value->id, type).present) continue;
        if (recs_type_is_pooled(type)) {
            recs_pooled_target_displace(type, at->entity, value->id);
            recs_value_store_pooled(world, at->entity, value->id, type, value->data);
        } else if (type->size != 0) {
            size_t lane = recs_table_link(to, recs_key_of(value->id))->lane;
            recs_store(recs_table_value(to, lane, to->count), value->data, type->size);
        }
    }
    if (to != at->table) recs_rows_move(world, at, to);
    return RECS_OK;
}

static recs_status add_ids(recs_world *world, recs_entity entity, recs_values values) {
    recs_location at;
    if (!recs_locate(world, entity, &at)) return RECS_DEAD;
    RECS_TRY(recs_values_check(world, values, 1));
    if (recs_is_component_at(&at)) return RECS_INVALID;
    if (values.count == 0) return RECS_OK;
    RECS_TRY(check_distinct(world, values));
    if (world->noticing.is_on) RECS_TRY(notice_all(world, &at, values));
    recs_table *to;
    RECS_TRY(find_destination(world, at.table, values, &to));
    if (!recs_values_lie_in_storage(world, to, values)) return add_all(world, &at, to, values);

    size_t bytes;
    recs_value *copies = recs_values_copy(world, values, 1, &bytes);
    if (!copies) return RECS_NO_MEMORY;
    recs_status status = add_all(world, &at, to, (recs_values){copies, values.count});
    recs_release(world, copies, bytes, RECS_WORD_ALIGNMENT);
    return status;
}

recs_status recs_add_ids(recs_world *world, recs_entity entity, const recs_value *values,
                         size_t count) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    recs_write_begin(world);
    return recs_write_end(world, add_ids(world, entity, (recs_values){values, count}));
}
