#include "notices/journal.h"

#include "notices/observers.h"
#include "notices/order.h"
#include "notices/owners.h"
#include "notices/trackers.h"
#include "storage/cell.h"
#include "storage/marks.h"

#include <recs/archetype.h>

/* A journal that one bulk call made larger than this is not kept for the next. */
#define KEPT_BYTES ((size_t)1 << 16)

/* No table is known to be quiet any longer. */
static void start_epoch(recs_world *world) {
    recs_audiences_forget(&world->noticing);
    if (++world->noticing.epoch != 0) return;
    for (size_t i = 0; i < world->tables.count; i++) world->core.tables[i]->quiet_epoch = 0;
    world->noticing.epoch = 1;
}

void recs_noticing_start(recs_world *world, recs_type *type) {
    start_epoch(world);
    if (!type || type->pair_pool) world->noticing.noticed_marks |= RECS_MARK_PAIRED;
    if (type && type->pool) world->noticing.noticed_marks |= type->pool->mark;
    if (type && !recs_id_is_null(type->id)) recs_type_mark_checked(world, type);
    for (recs_archetype *archetype = world->archetypes; archetype; archetype = archetype->next) {
        for (size_t i = 0; i < archetype->id_count; i++) {
            recs_id id = archetype->ids[i].id;
            if (type ? recs_type_of(world, id) == type : recs_id_is_pair(id))
                archetype->inline_count = SIZE_MAX;
        }
    }
    world->noticing.is_on = true;
    if (!world->shared) recs_world_update_latch(world);
    recs_world_update_bounds(world);
}

static size_t notice_bytes(const recs_type *type) {
    return recs_round_up(sizeof(recs_notice), RECS_WORD_ALIGNMENT) +
           recs_round_up(type->size, RECS_WORD_ALIGNMENT);
}

static unsigned char *value_of(recs_notice *notice) {
    return (unsigned char *)notice + recs_round_up(sizeof *notice, RECS_WORD_ALIGNMENT);
}

static recs_status promise_each(recs_listener *list, const recs_notice *notice) {
    RECS_EACH_LISTENER(listener, list, notice->id) {
        if (!recs_id_matches(notice->id, listener->id)) continue;
        RECS_TRY(listener->is_tracker
                     ? recs_tracker_promise((recs_tracker *)listener, notice)
                     : recs_observer_promise(recs_observer_with(listener), notice));
    }
    return RECS_OK;
}

static recs_status promise(recs_world *world, const recs_notice *notice) {
    recs_type *type = notice->type;
    if (notice->kind == RECS_NOTICE_LAST) return RECS_OK;
    if (type->owner && (notice->kind == RECS_NOTICE_DROP || notice->kind == RECS_NOTICE_LOSS))
        RECS_TRY(recs_owner_promise(world, type));
    if (type->order && notice->kind <= RECS_NOTICE_GAIN)
        RECS_TRY(
            recs_order_reserve(world, type->order, notice->entity, recs_pair_target(notice->id)));
    RECS_TRY(promise_each(type->listeners, notice));
    return promise_each(world->noticing.of_any_relation, notice);
}

static bool any_hears(recs_listener *list, const recs_notice *notice) {
    RECS_EACH_LISTENER(listener, list, notice->id) {
        if (recs_listener_hears(listener, notice->kind)) return true;
    }
    return false;
}

static bool is_of_use(const recs_world *world, const recs_notice *notice) {
    const recs_type *type = notice->type;
    if (type->owner || (type->order && notice->kind != RECS_NOTICE_DROP)) return true;
    return any_hears(type->listeners, notice) ||
           (recs_id_is_pair(notice->id) && any_hears(world->noticing.of_any_relation, notice));
}

recs_status recs_notice_keep(recs_world *world, recs_notice notice, const void *value) {
    if (!is_of_use(world, &notice)) return RECS_OK;
    /* The id as registration gave it, whatever form the caller used. */
    if (!recs_id_is_null(notice.type->id)) notice.id = notice.type->id;
    recs_array *journal = &world->noticing.journal;
    RECS_TRY(recs_array_reserve(world, journal, notice_bytes(notice.type), 1));
    recs_notice *kept = (recs_notice *)(void *)((unsigned char *)journal->items + journal->count);
    *kept = notice;
    recs_store(value_of(kept), value, notice.type->size);
    journal->count += notice_bytes(notice.type);
    return promise(world, kept);
}

recs_status recs_notice_gain(recs_world *world, const recs_location *at, recs_notice gain,
                             const void *value) {
    if (!recs_is_noticed(world, gain.id, gain.type)) return RECS_OK;
    recs_id displaced;
    if (gain.type->exclusive && recs_first_pair(world, at, gain.id, &displaced))
        RECS_TRY(recs_notice_loss(world, at, displaced));
    return recs_notice_keep(world, gain, value);
}

recs_status recs_notice_write(recs_world *world, recs_notice write, const void *stored,
                              const void *value) {
    RECS_TRY(recs_notice_keep(world, write, value));
    write.kind = RECS_NOTICE_DROP;
    /* A value that is set to itself still owns what it did. */
    return stored == value ? RECS_OK : recs_notice_keep(world, write, stored);
}

recs_status recs_notice_loss(recs_world *world, const recs_location *at, recs_id id) {
    recs_type *type = recs_type_of(world, id);
    if (!recs_is_noticed(world, id, type)) return RECS_OK;
    return recs_notice_keep(world, (recs_notice){at->entity, id, type, RECS_NOTICE_LOSS},
                            recs_cell_at(at, id, type).value);
}

recs_status recs_notice_death(recs_world *world, recs_entity entity) {
    recs_location at;
    if (!recs_locate(world, entity, &at)) return RECS_OK;
    recs_id_walk walk = recs_id_walk_start(world, &at);
    for (recs_id id; recs_id_walk_next(world, &walk, &id);)
        RECS_TRY(recs_notice_loss(world, &at, id));
    return RECS_OK;
}

static bool is_stored(recs_values values, size_t position, const recs_type *type) {
    for (size_t later = position + 1; later < values.count; later++) {
        if (recs_id_equals(values.items[later].id, values.items[position].id)) return false;
    }
    return !recs_value_is_replaced(values, position, type);
}

bool recs_values_are_noticed(const recs_world *world, recs_values values) {
    for (size_t i = 0; i < values.count; i++) {
        recs_id id = values.items[i].id;
        if (recs_is_noticed(world, id, recs_type_of(world, id))) return true;
    }
    return false;
}

recs_status recs_notice_birth(recs_world *world, recs_entity entity, recs_values values,
                              size_t number) {
    for (size_t i = 0; i < values.count; i++) {
        const recs_value *value = &values.items[i];
        const unsigned char *data = value->data;
        recs_notice gain = {entity, value->id, recs_type_of(world, value->id),
                            data ? RECS_NOTICE_GAIN : RECS_NOTICE_ADD};
        if (!recs_is_noticed(world, gain.id, gain.type)) continue;
        if (!is_stored(values, i, gain.type)) gain.kind = RECS_NOTICE_DROP;
        RECS_TRY(recs_notice_keep(world, gain, data ? data + number * value->stride : NULL));
    }
    return RECS_OK;
}

bool recs_table_is_noticed(const recs_world *world, const recs_table *table) {
    for (uint32_t i = 0; i < table->key_count; i++) {
        recs_id id = recs_id_from_key(world, table->keys[i]);
        if (recs_is_noticed(world, id, recs_type_of(world, id))) return true;
    }
    return false;
}

/* With null for the value, the promises are withdrawn. */
static void tell_each(recs_listener *list, const recs_notice *notice, const void *value) {
    RECS_EACH_LISTENER(listener, list, notice->id) {
        listener->promised = 0;
        if (!value || !recs_id_matches(notice->id, listener->id)) continue;
        if (listener->is_tracker) {
            recs_tracker_tell((recs_tracker *)listener, notice);
        } else {
            recs_observer_tell(recs_observer_with(listener), notice, value);
        }
    }
}

static void deliver(recs_world *world, const recs_notice *notice, void *value) {
    recs_type *type = notice->type;
    world->noticing.serial++;
    tell_each(type->listeners, notice, value);
    tell_each(world->noticing.of_any_relation, notice, value);
    if (type->owner) type->owner->promised = 0;
    if (!value) return;
    if (type->order) recs_order_tell(type->order, notice);
    if (type->owner && (notice->kind == RECS_NOTICE_DROP || notice->kind == RECS_NOTICE_LOSS))
        recs_owner_let_go(world, type, value);
}

bool recs_journal_close(recs_world *world, bool delivers) {
    recs_array *journal = &world->noticing.journal;
    uint64_t owed_before = world->noticing.reactions_owed;
    for (size_t offset = 0; offset < journal->count;) {
        recs_notice *notice = (recs_notice *)(void *)((unsigned char *)journal->items + offset);
        offset += notice_bytes(notice->type);
        deliver(world, notice, delivers ? value_of(notice) : NULL);
    }
    journal->count = 0;
    if (journal->bytes > KEPT_BYTES) recs_array_release(world, journal);
    return world->noticing.reactions_owed != owed_before;
}
