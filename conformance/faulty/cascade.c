/* Destroying entities: the cascade, then their rows, then the tables that name them. */
#include "conformance/faulty/notices.h"

enum { CAPPED_DEPTH = 32 };

static bool dies_with(const store *self, const key_list *keys, uint32_t target) {
    for (size_t i = 0; i < keys->count; i++) {
        if (key_target(keys->items[i]) != target) continue;
        if (key_has_trait(self, keys->items[i], ECSUITE_CASCADING)) return true;
        if (FAULT(CASCADE_SEES_FIRST_PAIR)) break;
    }
    return false;
}

static table *table_naming(const store *self, uint32_t index, size_t link_index) {
    table_link link = slot_at(self, index)->naming_it.items[link_index];
    return link.table->serial == link.serial ? link.table : NULL;
}

static void doom_children(store *self, uint32_t parent, slot_list *doomed, size_t level_end) {
    for (size_t i = 0; i < slot_at(self, parent)->naming_it.count; i++) {
        const table *holders = table_naming(self, parent, i);
        if (!holders || !dies_with(self, &holders->keys, parent)) continue;
        for (size_t row = 0; row < holders->count; row++) {
            uint32_t child = (uint32_t)holders->entities[row];
            if (!slot_at(self, child)->dying) {
                slot_at(self, child)->dying = true;
                array_push(doomed, child);
                continue;
            }
            for (size_t d = level_end; FAULT(DIAMOND_DIES_TWICE) && d < doomed->count; d++)
                if (doomed->items[d] == child) array_push(&self->free, child);
        }
    }
}

static void doom_descendants(store *self, slot_list *doomed) {
    size_t next = 0;
    for (size_t depth = 0; next < doomed->count; depth++) {
        if (FAULT(CASCADE_DEPTH_CAPPED) && depth == CAPPED_DEPTH) return;
        for (size_t level_end = doomed->count; next < level_end; next++)
            doom_children(self, doomed->items[next], doomed, level_end);
    }
}

/* `kept` is in the order of the holder's keys. */
static void notice_clean_up(store *self, uint32_t holder, const key_list *kept) {
    const key_list *held = &slot_at(self, holder)->table->keys;
    size_t passed = 0;
    for (size_t i = 0; i < held->count; i++) {
        if (passed < kept->count && kept->items[passed] == held->items[i])
            passed++;
        else
            notice_loss(self, holder, held->items[i],
                        i == passed ? LOSS_BY_CLEAN_UP : LOSS_BY_FURTHER_CLEAN_UP);
    }
}

static void move_survivor(store *self, uint32_t holder, table *into) {
    row_move(self, holder, into);
    for (size_t i = 0; FAULT(CLEAN_UP_RESTAMPS_ROWS) && i < into->keys.count; i++)
        ticks_stamp_write(self, holder, into->keys.items[i]);
    if (FAULT(CLEAN_UP_RELISTS_CHILD)) siblings_place(self, holder, UINT64_MAX);
}

/* Moves a table's entities to the table of the `kept` keys, and frees both it and the list. */
static void dissolve(store *self, table *freed, key_list *kept) {
    table *into = freed->count > 0 ? table_find(self, kept->items, kept->count) : NULL;
    for (size_t row = freed->count; row > 0; row--) {
        uint32_t holder = (uint32_t)freed->entities[row - 1];
        if (slot_at(self, holder)->dying) continue;
        if (!FAULT(VISIBLE_TABLE_FREED)) history_keep(self, holder);
        notice_clean_up(self, holder, kept);
        move_survivor(self, holder, into);
    }
    table_free(self, freed);
    array_free(kept);
}

static void drop_tables_naming(store *self, uint32_t dead) {
    for (size_t i = 0; i < slot_at(self, dead)->naming_it.count; i++) {
        table *holders = table_naming(self, dead, i);
        if (!holders) continue;
        key_list kept = {0};
        for (size_t k = 0; k < holders->keys.count; k++)
            if (!key_names(holders->keys.items[k], dead)) array_push(&kept, holders->keys.items[k]);
        dissolve(self, holders, &kept);
    }
    array_free(&slot_at(self, dead)->naming_it);
}

void drop_tables_of_type(store *self, uint32_t type) {
    for (size_t i = self->tables.count; i > 0; i--) {
        table *holders = self->tables.items[i - 1];
        key_list kept = {0};
        for (size_t k = 0; k < holders->keys.count; k++)
            if (key_first(holders->keys.items[k]) != type + 1)
                array_push(&kept, holders->keys.items[k]);
        if (kept.count < holders->keys.count) dissolve(self, holders, &kept);
        array_free(&kept);
    }
}

static void take_out(store *self, uint32_t index, destroy_mode mode, loss_cause cause) {
    if (!slot_at(self, index)->alive) return;
    key_list keys = view_keys(&(view){.store = self}, index, EVERY_KEY);
    for (size_t i = 0; i < keys.count; i++) notice_loss(self, index, keys.items[i], cause);
    array_free(&keys);
    row_remove(self, index);
    if (!(FAULT(RESET_LEAVES_POOLS) && mode == DESTROY_BY_RESET)) pools_leave(self, index);
    slot_at(self, index)->alive = false;
    self->live--;
}

/* Whether some entity holds it as a tag. */
static bool serves_as_id(const store *self, uint32_t index) {
    for (size_t i = 0; i < slot_at(self, index)->naming_it.count; i++) {
        const table *holders = table_naming(self, index, i);
        if (holders && holders->count > 0 &&
            table_search(holders, key_make(KEY_ENTITY | index, 0)) >= 0)
            return true;
    }
    return false;
}

static loss_cause cause_of_death(size_t place, size_t asked) {
    if (place >= asked) return LOSS_BY_CASCADE;
    return asked > 1 ? LOSS_BY_BULK_DEATH : LOSS_BY_DEATH;
}

/* A member that is already dead has only its clean-up left. */
static void destroy_in_store(store *self, slot_list *doomed, destroy_mode mode) {
    size_t asked = doomed->count;
    for (size_t i = 0; i < asked; i++) slot_at(self, doomed->items[i])->dying = true;
    if (mode != DESTROY_ALONE) doom_descendants(self, doomed);

    slot_list freed = {0};
    for (size_t i = 0; i < doomed->count; i++) {
        uint32_t index = doomed->items[i];
        if (!slot_at(self, index)->alive) continue;
        array_push(&freed, index);
        if (i < asked || !FAULT(CASCADE_FORGETS_UNDO)) history_keep(self, index);
        if (!(FAULT(IDS_DIE_IN_A_CYCLE) && serves_as_id(self, index)))
            take_out(self, index, mode, cause_of_death(i, asked));
    }
    for (size_t i = 0; i < doomed->count; i++) {
        take_out(self, doomed->items[i], mode, cause_of_death(i, asked));
        drop_tables_naming(self, doomed->items[i]);
        if (!(FAULT(RESET_KEEPS_CHILDREN) && mode == DESTROY_BY_RESET))
            siblings_forget(self, doomed->items[i]);
    }
    for (size_t i = 0; i < doomed->count; i++) slot_at(self, doomed->items[i])->dying = false;

    bool new_generation = !(FAULT(BULK_DESTROY_KEEPS_GENERATION) && mode == DESTROY_BY_QUERY);
    for (size_t i = 0; i < freed.count; i++)
        history_release_slot(self, freed.items[i], new_generation);
    array_free(&freed);
}

/* Whether an entity of the view dies with `dead`. If not, it loses the ids that name it. */
static bool clean_up_holder(const view *v, uint32_t holder, uint32_t dead) {
    if (!view_image(v, holder) && slot_at(v->store, dead)->naming_it.count == 0) return false;
    key_list keys = view_keys(v, holder, EVERY_KEY);
    bool dies = dies_with(v->store, &keys, dead);
    for (size_t i = 0; !dies && i < keys.count; i++)
        if (key_names(keys.items[i], dead))
            image_drop(v->store, &draft_begin(v, holder)->now, keys.items[i]);
    array_free(&keys);
    return dies;
}

static void destroy_in_draft(const view *v, uint32_t index) {
    draft *own = draft_begin(v, index);
    image_free(v->store, &own->now);
    own->written.count = 0;
}

static void destroy_in_transaction(const view *v, slot_list *doomed) {
    for (size_t i = 0; i < doomed->count; i++) destroy_in_draft(v, doomed->items[i]);
    for (size_t i = 0; i < doomed->count; i++) {
        for (uint32_t holder = 1; holder < v->store->handed_out; holder++) {
            if (!view_sees(v, holder) || !clean_up_holder(v, holder, doomed->items[i])) continue;
            destroy_in_draft(v, holder);
            array_push(doomed, holder);
        }
    }
}

void destroy_slots(const view *v, slot_list *doomed, destroy_mode mode) {
    if (v->transaction)
        destroy_in_transaction(v, doomed);
    else
        destroy_in_store(v->store, doomed, mode);
    array_free(doomed);
}
