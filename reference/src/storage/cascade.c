/* A destroy first works out, without changing anything, which ids die and what becomes of each
 * table that holds one. The work list is threaded through the id records, so neither the stack
 * nor the heap grows with the depth; only pooled pairs need lists. Then it allocates, and only then
 * does it change the world. */
#include "storage/cascade.h"

#include "storage/cell.h"
#include "storage/doom.h"
#include "storage/history.h"
#include "storage/marks.h"
#include "storage/migration.h"
#include "storage/tables.h"

#define KEPT_LIST_BYTES ((size_t)64 << 10)

static void doom_key(const recs_world *world, recs_doom *doom, recs_key key) {
    recs_id_record *record = recs_ids_find(world, key);
    if (!record || record->dying) return;
    record->dying = true;
    record->next_dying = doom->waiting;
    doom->waiting = record;
}

static recs_status append(recs_world *world, recs_array *list, recs_entity entity) {
    if ((list->count + 1) * sizeof entity > list->bytes)
        RECS_TRY(recs_array_reserve(world, list, 1, sizeof entity));
    ((recs_entity *)list->items)[list->count++] = entity;
    return RECS_OK;
}

static recs_status list_target(recs_world *world, recs_doom *doom, recs_entity entity) {
    uint32_t slot = recs_entity_index(entity);
    if (!recs_pair_pools_target(world, slot) || (world->core.marks[slot] & RECS_MARK_LISTED) != 0)
        return RECS_OK;
    RECS_TRY(append(world, &doom->targets, entity));
    world->core.marks[slot] |= RECS_MARK_LISTED;
    return RECS_OK;
}

/* The three keys lead to every table that mentions the entity. */
static void doom_mentions(recs_world *world, recs_doom *doom, recs_entity entity) {
    if (world->pair_pools && doom->status == RECS_OK)
        doom->status = list_target(world, doom, entity);
    uint32_t slot = recs_entity_index(entity);
    doom_key(world, doom, recs_key_make(slot, 0));
    doom_key(world, doom, recs_key_make(slot, RECS_ANY_SLOT));
    doom_key(world, doom, recs_key_make(RECS_ANY_SLOT, slot));
}

static bool is_mentioned(const recs_world *world, recs_entity entity) {
    return (recs_marks_of(world, entity) & RECS_MARK_MENTIONED) != 0;
}

static void doom_rows(recs_world *world, recs_doom *doom, recs_table *table) {
    table->fate = RECS_DROPPED;
    const recs_entity *entities = recs_table_entities(table);
    for (uint32_t row = 0; row < table->count; row++) {
        if (is_mentioned(world, entities[row])) doom_mentions(world, doom, entities[row]);
    }
}

static void spread_through_tables(recs_world *world, recs_doom *doom) {
    while (doom->waiting) {
        const recs_id_record *record = doom->waiting;
        doom->waiting = record->next_dying;
        bool target_dies = recs_key_first(record->key) == RECS_ANY_SLOT;
        for (const recs_link *link = record->first; link; link = link->next) {
            if (recs_world_is_large(world)) recs_tables_expect_delete(world, link->table);
            recs_migration_add(&doom->affected, link->table);
            if (target_dies && link->cascades && link->table->fate != RECS_DROPPED) {
                doom_rows(world, doom, link->table);
            }
        }
    }
}

static recs_status doom_orphans(recs_world *world, recs_doom *doom, recs_entity target) {
    RECS_EACH_PAIR_POOL_OF(pool, world, recs_slot_of(target)) {
        if (!pool->relation->paired.cascade) continue;
        RECS_EACH_PAIR_TARGETING(number, pool, recs_slot_of(target)) {
            recs_entity orphan = recs_pooled_pair_holder(world, pool, number);
            RECS_TRY(append(world, &doom->orphans, orphan));
            if (is_mentioned(world, orphan)) doom_mentions(world, doom, orphan);
        }
    }
    return doom->status;
}

/* Leaves no record waiting even after a failure, so that abandon() reaches each through its tables.
 */
static void spread(recs_world *world, recs_doom *doom) {
    spread_through_tables(world, doom);
    while (doom->status == RECS_OK && doom->targets_followed < doom->targets.count) {
        doom->status = doom_orphans(world, doom, recs_doom_target(doom, doom->targets_followed++));
        spread_through_tables(world, doom);
    }
    for (size_t i = 0; i < doom->targets.count; i++) {
        world->core.marks[recs_slot_of(recs_doom_target(doom, i))] &= ~RECS_MARK_LISTED;
    }
}

static recs_status record_loss(recs_world *world, const recs_table *table, recs_key key) {
    recs_id id = recs_id_from_key(world, key);
    for (uint32_t row = 0; row < table->count; row++) {
        RECS_TRY(recs_history_keep(world, recs_table_entities(table)[row], id, RECS_KEEP_VALUE));
    }
    return RECS_OK;
}

static recs_status prepare_survivors(recs_world *world, recs_table *table) {
    RECS_TRY(recs_keys_start(world, table->key_count));
    for (uint32_t i = 0; i < table->key_count; i++) {
        if (!recs_key_dies(table, i)) {
            recs_keys_push(world, table->keys[i]);
        } else if (world->history.recording) {
            RECS_TRY(record_loss(world, table, table->keys[i]));
        }
    }
    RECS_TRY(recs_tables_find(world, &table->destination));
    return recs_migration_reserve(world, table, table->count);
}

static recs_status prepare_deaths(recs_world *world, const recs_entity *entities, size_t count) {
    for (size_t i = 0; world->history.recording && i < count; i++) {
        RECS_TRY(recs_history_keep_entity(world, entities[i]));
    }
    return RECS_OK;
}

static recs_status prepare_single_deaths(recs_world *world, const recs_entity *entities,
                                         size_t count) {
    RECS_TRY(prepare_deaths(world, entities, count));
    for (size_t i = 0; world->pin_count != 0 && i < count; i++) {
        recs_location at;
        if (recs_locate(world, entities[i], &at)) RECS_TRY(recs_rows_unpin(world, at.table));
    }
    return RECS_OK;
}

static recs_status record_pooled_losses(recs_world *world, recs_entity target) {
    RECS_EACH_PAIR_POOL_OF(pool, world, recs_slot_of(target)) {
        RECS_EACH_PAIR_TARGETING(number, pool, recs_slot_of(target)) {
            RECS_TRY(recs_history_record(world, recs_pooled_pair_holder(world, pool, number),
                                         recs_pooled_pair_id(world, pool, number),
                                         RECS_KEEP_VALUE));
        }
    }
    return RECS_OK;
}

static recs_status prepare(recs_world *world, recs_doom *doom, const recs_entity *roots,
                           size_t count) {
    if (doom->kills_component && world->tx_count != 0) return RECS_BUSY;
    RECS_TRY(doom->status);
    if (world->noticing.is_on) RECS_TRY(recs_notice_cascade(world, doom, roots, count));
    RECS_TRY(prepare_single_deaths(world, roots, count));
    RECS_TRY(prepare_single_deaths(world, doom->orphans.items, doom->orphans.count));
    for (recs_table *table = doom->affected; table; table = table->next_affected) {
        if (table->count == 0) continue;
        RECS_TRY(table->fate == RECS_DROPPED
                     ? prepare_deaths(world, recs_table_entities(table), table->count)
                     : prepare_survivors(world, table));
    }
    for (size_t i = 0; world->history.recording && i < doom->targets.count; i++) {
        RECS_TRY(record_pooled_losses(world, recs_doom_target(doom, i)));
    }
    return RECS_OK;
}

static void abandon(const recs_doom *doom) {
    for (const recs_table *table = doom->affected; table; table = table->next_affected) {
        for (uint32_t i = 0; i < table->link_count; i++) table->links[i].record->dying = false;
    }
    recs_migration_end(doom->affected);
}

static void forget_unseen(recs_world *world, const recs_doom *doom, const recs_entity *roots,
                          size_t count) {
    for (size_t i = 0; i < count; i++) recs_history_forget_unseen(world, roots[i]);
    const recs_entity *orphans = doom->orphans.items;
    for (size_t i = 0; i < doom->orphans.count; i++) recs_history_forget_unseen(world, orphans[i]);
    for (const recs_table *table = doom->affected; table; table = table->next_affected) {
        for (uint32_t row = 0; table->fate == RECS_DROPPED && row < table->count; row++) {
            recs_history_forget_unseen(world, recs_table_entities(table)[row]);
        }
    }
}

static void kill_rows(recs_world *world, recs_table *table) {
    const recs_entity *entities = recs_table_entities(table);
    for (uint32_t row = table->count; row-- > 0;) {
        recs_entity entity = entities[row];
        if (RECS_UNLIKELY(recs_marks_of(world, entity) != 0)) {
            recs_marked_drop(world, &(recs_location){entity, table, row});
        }
        recs_slot_free(world, entity);
    }
    recs_rows_clear(table);
}

static void delete_tables(recs_world *world, recs_table *affected) {
    while (affected) {
        recs_table *table = affected;
        affected = table->next_affected;
        if (table->fate == RECS_DROPPED) kill_rows(world, table);
        if (table->count != 0) recs_rows_move_all(world, table, table->destination);
        if (table->destination) table->destination->incoming = 0;
        recs_tables_delete(world, table);
    }
}

static void kill_entity(recs_world *world, recs_entity entity) {
    recs_location at;
    if (!recs_locate(world, entity, &at) || recs_is_component_at(&at)) return;
    if (recs_marks_of(world, entity) != 0) recs_marked_drop(world, &at);
    recs_rows_remove(&world->core, at.table, at.row);
    recs_slot_free(world, entity);
}

static void kill_component(recs_world *world, recs_entity entity) {
    recs_component *component = recs_component_of(world, entity);
    if (!component) return;
    recs_component_clear(world, component, true);
    world->live_component_count--;
    recs_slot_free(world, entity);
}

static void apply(recs_world *world, const recs_doom *doom, const recs_entity *roots,
                  size_t count) {
    if (world->history.recording) forget_unseen(world, doom, roots, count);
    for (size_t i = 0; i < doom->targets.count; i++) {
        recs_pair_pools_drop_targeting(world, recs_slot_of(recs_doom_target(doom, i)));
    }
    /* Backwards, since lists tend to be in row order and the last row leaves no gap. */
    const recs_entity *orphans = doom->orphans.items;
    for (size_t i = doom->orphans.count; i-- > 0;) kill_entity(world, orphans[i]);
    for (size_t i = count; i-- > 0;) kill_entity(world, roots[i]);
    delete_tables(world, doom->affected);
    for (size_t i = 0; doom->kills_component && i < count; i++) kill_component(world, roots[i]);
}

/* Gives a list back to the world, for the next destroy. */
static void keep_list(recs_world *world, recs_array *kept, recs_array list) {
    if (list.bytes > KEPT_LIST_BYTES) recs_array_release(world, &list);
    *kept = (recs_array){list.items, 0, list.bytes};
}

recs_status recs_cascade(recs_world *world, const recs_entity *entities, size_t count) {
    recs_doom doom = {.targets = world->doomed_targets, .orphans = world->doomed_orphans};
    for (size_t i = 0; i < count; i++) {
        recs_location at;
        if (!recs_locate(world, entities[i], &at)) continue;
        doom.kills_component |= recs_is_component_at(&at);
        if (recs_is_component_at(&at) || is_mentioned(world, at.entity)) {
            doom_mentions(world, &doom, at.entity);
        }
    }
    spread(world, &doom);
    recs_status status = prepare(world, &doom, entities, count);
    if (status == RECS_OK) {
        apply(world, &doom, entities, count);
    } else {
        abandon(&doom);
    }
    if (world->pair_pools) {
        keep_list(world, &world->doomed_targets, doom.targets);
        keep_list(world, &world->doomed_orphans, doom.orphans);
    }
    return status;
}

void recs_cascade_forget(recs_world *world, recs_entity entity) {
    if (!is_mentioned(world, entity)) return;
    recs_doom doom = {0};
    doom_mentions(world, &doom, entity);
    spread(world, &doom);
    delete_tables(world, doom.affected);
}
