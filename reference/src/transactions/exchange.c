#include "transactions/exchange.h"

#include "notices/journal.h"
#include "storage/cell.h"
#include "storage/rows.h"
#include "storage/tables.h"

static bool survives(const recs_tx *tx, recs_entity entity) {
    if (recs_lives(tx->world, entity)) return true;
    const recs_pending *pending = recs_pending_find(tx, entity);
    return pending && pending->spawned && !pending->destroyed;
}

bool recs_id_survives(const recs_tx *tx, recs_id id) {
    return survives(tx, recs_id_entity(id)) &&
           (!recs_id_is_pair(id) || survives(tx, recs_pair_target(id)));
}

static bool is_destroyed(const recs_tx *tx, recs_entity entity) {
    const recs_pending *pending = recs_pending_find(tx, entity);
    return pending && pending->destroyed;
}

/* To store it would give events of what the same commit takes away again. */
static bool is_cleaned_up(const recs_tx *tx, const recs_version *version) {
    return tx->has_destroyed && version->present &&
           (is_destroyed(tx, recs_id_entity(version->id)) ||
            (recs_id_is_pair(version->id) && is_destroyed(tx, recs_pair_target(version->id))));
}

/* A spawn comes from the dead table, which holds nothing. */
static recs_location location_of(const recs_world *world, recs_entity entity) {
    recs_record record = world->core.records[recs_slot_of(entity)];
    return (recs_location){entity, world->core.tables[recs_record_table(record)],
                           recs_record_row(record)};
}

static bool is_only_a_flip(const recs_version *version) {
    return version->present && !version->has_value;
}

/* An exclusive relation is one key, so writing it also removes a target that the view lacks. */
static recs_status displace_targets(recs_tx *tx, recs_pending *pending, const recs_location *at) {
    for (const recs_write *write = pending->writes; write; write = write->next) {
        recs_type *type = write->version.type;
        recs_id held;
        if (!type->exclusive || !recs_first_pair(tx->world, at, write->version.id, &held)) continue;
        if (recs_pending_version(pending, held)) continue;
        RECS_TRY(recs_pending_reserve_one(tx, type));
        recs_pending_remove(tx, pending, held, type);
    }
    return RECS_OK;
}

static recs_status notice_write(recs_world *world, const recs_location *at, recs_write *write) {
    const recs_version *version = &write->version;
    recs_cell held = recs_cell_at(at, version->id, version->type);
    write->gains = !held.present;
    if (!version->present) return recs_notice_loss(world, at, version->id);
    if (is_only_a_flip(version) || (held.present && version->type->size == 0)) return RECS_OK;
    recs_notice notice = {at->entity, version->id, version->type,
                          held.present ? RECS_NOTICE_WRITE : RECS_NOTICE_GAIN};
    if (held.present)
        return recs_notice_write(world, notice, held.value, recs_version_value(version));
    return recs_notice_keep(world, notice, recs_version_value(version));
}

static recs_status prepare_write(recs_tx *tx, const recs_location *at, recs_write *write,
                                 size_t write_count, bool *moves) {
    recs_world *world = tx->world;
    const recs_version *version = &write->version;
    recs_type *type = version->type;
    unsigned keep = RECS_KEEP_WRITE | (is_only_a_flip(version) ? 0 : RECS_KEEP_VALUE) |
                    (version->present ? RECS_KEEP_HELD : 0);
    RECS_TRY(recs_history_keep(world, at->entity, version->id, keep));

    write->stored = recs_id_survives(tx, version->id) && !is_cleaned_up(tx, version);
    bool held = write->stored && recs_cell_at(at, version->id, type).present;
    if (!held && (!version->present || is_only_a_flip(version))) write->stored = false;
    if (!write->stored) return RECS_OK;

    if (world->noticing.is_on) RECS_TRY(notice_write(world, at, write));
    *moves |= !recs_type_is_pooled(type) && held != version->present;
    if (type->pair_pool) {
        /* A removal counts too, since taking the commit back adds that pair again. */
        RECS_TRY(recs_pair_pool_reserve(world, type->pair_pool, write_count,
                                        recs_slot_of(at->entity), version->id));
    }
    if (!recs_type_is_pooled(type) && !is_only_a_flip(version))
        RECS_TRY(recs_rows_unpin(world, at->table));
    if (type->pool) RECS_TRY(recs_pool_reserve(world, type->pool, recs_slot_of(at->entity), !held));
    if (version->disabled) RECS_TRY(recs_disabled_reserve(world, type, at->entity));
    return version->list ? recs_lists_reserve(world, type, at->entity) : RECS_OK;
}

static recs_status find_table(recs_world *world, recs_pending *pending, const recs_table *from,
                              size_t write_count) {
    RECS_TRY(recs_keys_start(world, from->key_count + write_count));
    for (uint32_t i = 0; i < from->key_count; i++) {
        const recs_version *own =
            recs_pending_version(pending, recs_id_from_key(world, from->keys[i]));
        if (!own || own->present) recs_keys_push(world, from->keys[i]);
    }
    for (const recs_write *write = pending->writes; write; write = write->next) {
        const recs_version *version = &write->version;
        if (write->stored && version->present && !recs_type_is_pooled(version->type)) {
            recs_keys_push(world, recs_key_of(version->id));
        }
    }
    RECS_TRY(recs_tables_find(world, &pending->other_table));
    return recs_rows_reserve(world, pending->other_table, 1);
}

recs_status recs_exchange_prepare(recs_tx *tx, recs_pending *pending) {
    recs_world *world = tx->world;
    recs_location at = location_of(world, pending->entity);
    RECS_TRY(displace_targets(tx, pending, &at));
    if (pending->spawned && world->history.recording) {
        RECS_TRY(recs_history_keep_birth(world, pending->entity));
    }
    bool moves = pending->spawned;
    size_t write_count = 0;
    for (recs_write *write = pending->writes; write; write = write->next) {
        RECS_TRY(prepare_write(tx, &at, write, ++write_count, &moves));
    }
    pending->other_table = at.table;
    return moves ? find_table(world, pending, at.table, write_count) : RECS_OK;
}

static void swap_bytes(unsigned char *a, unsigned char *b, size_t size) {
    for (unsigned char held[64]; size != 0;) {
        size_t piece = size < sizeof held ? size : sizeof held;
        recs_copy(held, a, piece);
        recs_copy(a, b, piece);
        recs_copy(b, held, piece);
        a += piece;
        b += piece;
        size -= piece;
    }
}

/* Trades all but a value that has no place until the entity has moved. Says if there is one. */
static bool trade(recs_world *world, const recs_location *at, recs_version *version) {
    recs_type *type = version->type;
    recs_cell stored = recs_cell_at(at, version->id, type);
    if (stored.disabled != version->disabled) {
        recs_disabled_store(world, type, at->entity, version->disabled);
        version->disabled = stored.disabled;
    }
    if (is_only_a_flip(version)) return false;
    if (type->element_size != 0) {
        version->list = recs_lists_exchange(world, type, at->entity, version->list);
    }
    if (stored.value) swap_bytes(stored.value, recs_version_value(version), type->size);
    if (type->pool && version->present) {
        recs_pool_add(&world->core, type->pool, at->entity);
    } else if (type->pool) {
        recs_pool_erase(&world->core, type->pool, recs_slot_of(at->entity));
    } else if (type->pair_pool && version->present) {
        recs_pair_pool_insert(world, type->pair_pool, recs_slot_of(at->entity), version->id);
    } else if (type->pair_pool) {
        recs_pair_pools_drop_held(world, recs_slot_of(at->entity), &version->id);
    }
    version->present = version->has_value = stored.present;
    return !stored.present;
}

static void move(recs_world *world, recs_pending *pending, const recs_location *at) {
    recs_table *to = pending->other_table;
    pending->other_table = at->table;
    if (!pending->spawned) {
        if (to != at->table) recs_rows_move(world, at, to);
    } else if (!pending->placed) {
        recs_unpoison_rows(to, 1);
        recs_core_place(&world->core, to, at->entity);
        world->claimed_count--;
        pending->placed = true;
    } else {
        recs_rows_remove(&world->core, at->table, at->row);
        world->core.records[recs_slot_of(at->entity)] = (uint16_t)at->entity.bits;
        world->claimed_count++;
        pending->placed = false;
    }
}

void recs_exchange(recs_world *world, recs_pending *pending) {
    recs_location at = location_of(world, pending->entity);
    bool gains = false;
    for (recs_write *write = pending->writes; write; write = write->next) {
        if (write->stored) gains |= trade(world, &at, &write->version);
    }
    move(world, pending, &at);
    at = location_of(world, pending->entity);
    for (const recs_write *write = pending->writes; gains && write; write = write->next) {
        const recs_version *before = &write->version;
        if (!write->stored || before->present) continue;
        recs_store(recs_cell_at(&at, before->id, before->type).value, recs_version_value(before),
                   before->type->size);
    }
}
