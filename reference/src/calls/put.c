/* Adding ids, and writing values and enabled bits. */
#include "calls/values.h"
#include "notices/audience.h"
#include "storage/cell.h"
#include "storage/edges.h"
#include "storage/history.h"
#include "storage/reshape.h"
#include "storage/rows.h"
#include "transactions/latch.h"
#include <recs/access.h>

typedef enum put_mode { PUT_ADD, PUT_SET, PUT_ENABLE } put_mode;

/* One id of one live entity. */
typedef struct place {
    recs_location at;
    recs_id id;
    recs_type *type;
} place;

static recs_status attach_to_pool(recs_world *world, const place *to, const void *value) {
    recs_values one = {&(recs_value){.id = to->id}, 1};
    RECS_TRY(recs_values_reserve_pools(world, one, 1, recs_slot_of(to->at.entity)));
    recs_pooled_target_displace(to->type, to->at.entity, to->id);
    recs_value_store_pooled(world, to->at.entity, to->id, to->type, value);
    return RECS_OK;
}

/* The table that the entity has once the id is added, without any target that this displaces. */
static recs_status find_destination(recs_world *world, const place *to, recs_table **table) {
    recs_key key = recs_key_of(to->id);
    *table = to->at.table;
    recs_key displaced =
        to->type->exclusive ? recs_table_first_pair(*table, recs_key_first(key)) : 0;
    if (displaced != 0) RECS_TRY(recs_edges_follow(world, *table, displaced, to->type, table));
    return recs_edges_follow(world, *table, key, to->type, table);
}

static recs_status attach_to_table(recs_world *world, const place *to, recs_table *table,
                                   const void *value) {
    RECS_TRY(recs_rows_unpin(world, to->at.table));
    RECS_TRY(recs_rows_reserve(world, table, 1));
    recs_unpoison_rows(table, 1);
    size_t lane = 0;
    if (to->type->size != 0) {
        lane = recs_table_link(table, recs_key_of(to->id))->lane;
        /* Before the move, which may overwrite the row that the value is read from. */
        recs_store(recs_table_value(table, lane, table->count), value, to->type->size);
    }
    if (table->key_count == to->at.table->key_count) {
        recs_rows_move(world, &to->at, table);
    } else {
        recs_rows_step(&world->core, &to->at, table, lane, 0);
    }
    return RECS_OK;
}

static recs_status attach_to(recs_world *world, const place *to, recs_table *table,
                             const void *value) {
    return table ? attach_to_table(world, to, table, value) : attach_to_pool(world, to, value);
}

/* The value may be another entity's, in the very array that is about to grow. */
static recs_status attach_copy(recs_world *world, const place *to, recs_table *table,
                               const void *value) {
    void *copy = recs_allocate(world, to->type->size, RECS_WORD_ALIGNMENT);
    if (!copy) return RECS_NO_MEMORY;
    recs_status status = attach_to(world, to, table, memcpy(copy, value, to->type->size));
    recs_release(world, copy, to->type->size, RECS_WORD_ALIGNMENT);
    return status;
}

static recs_notice notice_of(const place *changed, recs_notice_kind kind) {
    return (recs_notice){changed->at.entity, changed->id, changed->type, kind};
}

static recs_status attach(recs_world *world, const place *to, const void *value, put_mode mode) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (world->noticing.is_on) {
        recs_notice gain = notice_of(to, mode == PUT_ADD ? RECS_NOTICE_ADD : RECS_NOTICE_GAIN);
        RECS_TRY(recs_notice_gain(world, &to->at, gain, value));
    }
    if (world->history.recording) RECS_TRY(recs_history_keep_add(world, &to->at, to->id, to->type));
    recs_table *table = NULL;
    if (!recs_type_is_pooled(to->type)) RECS_TRY(find_destination(world, to, &table));
    if (value && recs_values_lie_in_storage(world, table,
                                            (recs_values){&(recs_value){to->id, value, 0, 0}, 1})) {
        return attach_copy(world, to, table, value);
    }
    return attach_to(world, to, table, value);
}

/* The held value, made ready for a write. */
static recs_status writable_value(recs_world *world, const place *held, unsigned char **value) {
    if (!held->type->in_place) {
        RECS_TRY(recs_history_keep(world, held->at.entity, held->id,
                                   RECS_KEEP_WRITE | RECS_KEEP_VALUE | RECS_KEEP_HELD));
    }
    if (!recs_type_is_pooled(held->type)) RECS_TRY(recs_rows_unpin(world, held->at.table));
    *value = recs_cell_at(&held->at, held->id, held->type).value;
    return RECS_OK;
}

static recs_status put(recs_world *world, recs_entity entity, recs_id id, const void *value,
                       size_t size, put_mode mode) {
    if (mode == PUT_ADD && recs_world_is_held(world)) return RECS_ITERATING;
    place to = {.id = id, .type = recs_type_of(world, id)};
    if (!recs_locate(world, entity, &to.at)) return RECS_DEAD;
    RECS_TRY(recs_id_check(world, id));
    if (recs_is_component_at(&to.at)) return RECS_INVALID;
    if (mode != PUT_ADD) RECS_TRY(recs_type_check_value(to.type, value, size));
    if (mode == PUT_ENABLE && !to.type->has_enabled_bit) return RECS_INVALID;

    recs_cell cell = recs_cell_at(&to.at, id, to.type);
    if (!cell.present) return attach(world, &to, value, mode);
    if (mode == PUT_ADD) return RECS_OK;
    if (cell.disabled) {
        if (mode == PUT_SET) return RECS_DISABLED;
        if (world->frozen) return RECS_ITERATING;
        RECS_TRY(recs_history_keep(world, entity, id, RECS_KEEP_WRITE));
    }
    if (world->noticing.is_on)
        RECS_TRY(recs_notice_write(world, notice_of(&to, RECS_NOTICE_WRITE), cell.value, value));
    RECS_TRY(writable_value(world, &to, &cell.value));
    recs_store(cell.value, value, to.type->size);
    if (cell.disabled) recs_disabled_store(world, to.type, entity, false);
    return RECS_OK;
}

static RECS_NOINLINE recs_status put_checked(recs_world *world, recs_entity entity, recs_id id,
                                             const void *value, size_t size, put_mode mode) {
    recs_write_begin(world);
    return recs_write_end(world, put(world, entity, id, value, size, mode));
}

/* Whether the entity lives and is no component, while a change needs no check and no notice. */
static bool is_plain_entity(const recs_world *world, size_t bound, recs_entity entity) {
    recs_record record;
    return recs_core_find(&world->core, bound, entity, &record) &&
           recs_record_table(record) >= RECS_DETAIL_ROOT_TABLE;
}

/* A pooled pair with no data, between two plain entities, where there is room. */
RECS_INLINE bool add_pooled_pair(recs_world *world, size_t bound, recs_entity entity,
                                 recs_id pair) {
    recs_entity target = recs_pair_target(pair);
    if (!is_plain_entity(world, bound, entity) || !is_plain_entity(world, bound, target))
        return false;
    const recs_component *relation = recs_component_of(world, recs_id_entity(pair));
    recs_pair_pool *pool = relation ? relation->paired.pair_pool : NULL;
    const uint64_t holder = recs_slot_of(entity);
    if (!pool || relation->paired.size != 0 ||
        !recs_pair_pool_has_room(pool, holder | recs_slot_of(target)))
        return false;
    uint32_t held = recs_pair_pool_lists(pool, holder).first_held;
    if (held != 0 && recs_pair_pool_find(pool, holder, pair) != 0) return true;
    if (held != 0 && relation->paired.exclusive) recs_pair_pool_erase(pool, held);
    recs_pair_pool_link(world, pool, holder, recs_entity_index(target));
    return true;
}

/* Takes a known edge for a pair with no data, whose relation may have many targets. */
RECS_INLINE bool step_to_pair(recs_world *world, const size_t *bound, recs_entity entity,
                              recs_id pair) {
    if (world->pair_pools && add_pooled_pair(world, *bound, entity, pair)) return true;
    recs_location at;
    recs_table *to = recs_locate_movable(world, entity, &at)
                         ? recs_edges_known_pair(world, bound, at.table, pair)
                         : NULL;
    if (!to || to->key_count < at.table->key_count || to->lane_count != at.table->lane_count ||
        recs_type_of(world, pair)->exclusive) {
        return false;
    }
    recs_rows_step(&world->core, &at, to, 0, 0);
    return true;
}

static RECS_NOINLINE recs_status add_noticing(recs_world *world, recs_entity entity, recs_id id) {
    bool is_done = recs_id_is_pair(id)
                       ? !recs_is_noticed(world, id, recs_type_of(world, id)) &&
                             step_to_pair(world, &world->core.change_slots, entity, id)
                       : recs_step_directly(world, entity, id, RECS_NOTICE_ADD, NULL, 0);
    return is_done ? RECS_OK : put_checked(world, entity, id, NULL, 0, PUT_ADD);
}

static RECS_NOINLINE recs_status add_checked(recs_world *world, recs_entity entity, recs_id id) {
    if (recs_may_tell_directly(world)) return add_noticing(world, entity, id);
    recs_status status;
    return recs_reshape(world, entity, &(recs_value){.id = id}, true, &status)
               ? status
               : put_checked(world, entity, id, NULL, 0, PUT_ADD);
}

static RECS_NOINLINE recs_status add_pair(recs_world *world, recs_entity entity, recs_id pair) {
    if (step_to_pair(world, &world->unnoticed_slots, entity, pair)) return RECS_OK;
    return add_checked(world, entity, pair);
}

recs_status recs_detail_add(recs_world *world, recs_entity entity, recs_id id) {
    if (recs_id_is_pair(id)) return add_pair(world, entity, id);
    recs_location at;
    recs_edge edge;
    if (!recs_locate_movable(world, entity, &at) ||
        !recs_edges_known(world, at.table, id, true, &edge)) {
        return add_checked(world, entity, id);
    }
    recs_edge_zero(&edge);
    recs_rows_step(&world->core, &at, edge.to, edge.gained, 0);
    return RECS_OK;
}

/* From here on the id comes in halves, as it does to recs_detail_set. */
static RECS_NOINLINE recs_status set_unheld(recs_world *world, recs_entity entity, uint64_t head,
                                            uint64_t target, const void *value, size_t size) {
    recs_id id = {head, target};
    if (recs_step_directly(world, entity, id, RECS_NOTICE_GAIN, value, size)) return RECS_OK;
    return put_checked(world, entity, id, value, size, PUT_SET);
}

static bool write_directly(recs_world *world, recs_entity entity, const recs_type *type,
                           const void *value) {
    recs_location at;
    if (!recs_locate_movable(world, entity, &at)) return false;
    size_t lane = recs_table_link(at.table, recs_key_of(type->id))->lane;
    recs_audience audience;
    recs_audience_of_type(&audience, type, RECS_NOTICE_WRITE, lane);
    if (!recs_audience_is_ready(&audience, entity)) return false;
    recs_copy(recs_table_value(at.table, lane, at.row), value, type->size);
    recs_audience_tell(&audience, at, false);
    return true;
}

/* For a value that is held, unless one tracker is all that hears of it and one thread all that
 * writes. */
static RECS_NOINLINE recs_status overwrite(recs_world *world, recs_entity entity,
                                           const recs_type *type, unsigned char *stored,
                                           const void *value) {
    if (!type->owner && type->write_observers == 0) {
        recs_copy(stored, value, type->size);
        recs_trackers_mark_written(type, type->id, &entity, 1);
        return RECS_OK;
    }
    if (write_directly(world, entity, type, value)) return RECS_OK;
    return put_checked(world, entity, type->id, value, type->size, PUT_SET);
}

/* A write that only trackers hear of needs no notice, since they have room for every holder. */
static RECS_NOINLINE recs_status set_noticing(recs_world *world, recs_entity entity, uint64_t head,
                                              uint64_t target, const void *value, size_t size) {
    const recs_id id = {head, target};
    const recs_finder finder = recs_finder_of(&world->core, world->core.write_slots, id);
    unsigned char *stored;
    if (!recs_finder_value(&finder, entity, false, &stored) || !value ||
        size != finder.route.size || target != finder.route.type->id.target)
        return set_unheld(world, entity, head, target, value, size);
    const recs_type *type = finder.route.type;
    if (!type->write_marks || type->owner || type->write_observers != 0 || world->frozen)
        return overwrite(world, entity, type, stored, value);
    recs_copy(stored, value, size);
    recs_marks_set(type->write_marks, recs_slot_of(entity));
    return RECS_OK;
}

static RECS_NOINLINE recs_status set_checked(recs_world *world, recs_entity entity, uint64_t head,
                                             uint64_t target, const void *value, size_t size) {
    const recs_value given = {{head, target}, value, size, 0};
    recs_status status;
    if (value && recs_reshape(world, entity, &given, true, &status)) return status;
    return put_checked(world, entity, given.id, value, size, PUT_SET);
}

recs_status recs_detail_set(recs_world *world, recs_entity entity, uint64_t head, uint64_t target,
                            const void *value, size_t size) {
    recs_id id = {head, target};
    recs_location at;
    recs_edge edge;
    if (!value || !recs_locate_movable(world, entity, &at) ||
        !recs_edges_known(world, at.table, id, true, &edge) || !recs_edge_takes(&edge, size)) {
        return world->noticing.is_on ? set_noticing(world, entity, head, target, value, size)
                                     : set_checked(world, entity, head, target, value, size);
    }
    recs_copy(recs_edge_value(&edge), value, size);
    recs_rows_step(&world->core, &at, edge.to, edge.gained, 0);
    return RECS_OK;
}

recs_status recs_enable_with(recs_world *world, recs_entity entity, recs_id id, const void *value,
                             size_t size) {
    return put_checked(world, entity, id, value, size, PUT_ENABLE);
}

static RECS_NOINLINE void *get_mut_checked(recs_world *world, recs_entity entity, recs_id id) {
    if (!recs_detail_get(world, entity, id)) return NULL;
    place held = {.id = id, .type = recs_type_of(world, id)};
    if (!recs_locate(world, entity, &held.at)) return NULL;
    unsigned char *value = NULL;
    recs_write_begin(world);
    recs_write_end(world, writable_value(world, &held, &value));
    if (value && held.type->listeners) recs_trackers_mark_written(held.type, id, &entity, 1);
    return value;
}

/* The same short way as for a set. */
static RECS_NOINLINE void *get_tracked(recs_world *world, recs_entity entity, recs_id id) {
    const recs_finder finder = recs_finder_of(&world->core, world->core.write_slots, id);
    unsigned char *stored;
    if (!recs_finder_value(&finder, entity, false, &stored) || recs_id_is_foreign(&world->core, id))
        return get_mut_checked(world, entity, id);
    const recs_type *type = finder.route.type;
    if (type->write_marks && !world->frozen) {
        recs_marks_set(type->write_marks, recs_slot_of(entity));
    } else {
        recs_trackers_mark_written(type, id, &entity, 1);
    }
    return stored;
}

void *recs_detail_get_mut(recs_world *world, recs_entity entity, recs_id id) {
    return world->core.write_slots != 0 && world->noticing.write_trackers != 0
               ? get_tracked(world, entity, id)
               : get_mut_checked(world, entity, id);
}

static recs_status flip(recs_world *world, recs_entity entity, recs_id id, bool disabled) {
    if (world->frozen) return RECS_ITERATING;
    recs_location at;
    if (!recs_locate(world, entity, &at)) return RECS_DEAD;
    RECS_TRY(recs_id_check_enabled_bit(world, id));
    if (!recs_id_lives(world, id)) return RECS_ABSENT;
    recs_type *type = recs_type_of(world, id);
    recs_cell cell = recs_cell_at(&at, id, type);
    if (!cell.present) return RECS_ABSENT;
    if (cell.disabled == disabled) return RECS_OK;
    RECS_TRY(recs_history_keep(world, entity, id, RECS_KEEP_WRITE));
    if (disabled) RECS_TRY(recs_disabled_reserve(world, type, entity));
    recs_disabled_store(world, type, entity, disabled);
    return RECS_OK;
}

/* The short way, for a table component that has room for the bit, while no snapshot is open. */
static recs_status set_disabled(recs_world *world, recs_entity entity, recs_id id, bool disabled) {
    recs_record record;
    const recs_route *route = NULL;
    if (recs_core_find(&world->core, world->core.write_slots, entity, &record))
        route = recs_route_for(world, id);
    if (route && !world->frozen && !recs_id_is_foreign(&world->core, id) &&
        recs_slot_of(entity) / 64 < route->type->disabled.word_count &&
        recs_route_reaches(route, world->core.tables[recs_record_table(record)])) {
        recs_disabled_store(world, route->type, entity, disabled);
        return RECS_OK;
    }
    recs_write_begin(world);
    return recs_write_end(world, flip(world, entity, id, disabled));
}

recs_status recs_enable(recs_world *world, recs_entity entity, recs_id id) {
    return set_disabled(world, entity, id, false);
}

recs_status recs_disable(recs_world *world, recs_entity entity, recs_id id) {
    return set_disabled(world, entity, id, true);
}
