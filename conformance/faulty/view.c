/* Reading and changing one entity, in the store or in a transaction's draft. */
#include "conformance/faulty/notices.h"

draft *draft_of(const view *v, uint32_t index) {
    draft *found = slot_at(v->store, index)->drafts;
    while (found && found->owner != v->transaction) found = found->next;
    return found;
}

draft *draft_begin(const view *v, uint32_t index) {
    if (draft_of(v, index)) return draft_of(v, index);
    const image *seen = view_image(v, index);
    draft begun = {.owner = v->transaction,
                   .now = seen ? image_copy(v->store, seen) : image_of_row(v->store, index),
                   .next = slot_at(v->store, index)->drafts};
    array_push(&v->transaction->drafted, index);
    return slot_at(v->store, index)->drafts = xmemdup(&begun, sizeof begun);
}

const image *view_image(const view *v, uint32_t index) {
    if (!v->transaction) return NULL;
    const draft *own = draft_of(v, index);
    return own ? &own->now : history_at(v->store, index, v->transaction->snapshot - v->lag);
}

bool view_sees(const view *v, uint32_t index) {
    const image *seen = view_image(v, index);
    return seen ? seen->alive : slot_at(v->store, index)->alive;
}

uint32_t view_slot(const view *v, ecsuite_entity entity) {
    uint32_t index = slot_of(v->store, entity);
    return view_sees(v, index) ? index : 0;
}

static uint32_t target_slot(const view *v, ecsuite_entity target) {
    uint32_t index = (uint32_t)target;
    if (!FAULT(STALE_TARGET_ALIASES)) return view_slot(v, target);
    return index < v->store->handed_out && view_sees(v, index) ? index : 0;
}

bool view_key(const view *v, const ecsuite_id *id, key *k) {
    uint32_t first = id->type + 1;
    if (id->type == ECSUITE_ANY_RELATION) first = KEY_ANY;
    if (id->type == ECSUITE_BY_ENTITY) first = KEY_ENTITY | view_slot(v, id->entity);
    uint32_t target = id->form == ECSUITE_PAIR_ANY_TARGET ? KEY_ANY : 0;
    if (id->form == ECSUITE_PAIR) target = target_slot(v, id->target);
    *k = key_make(first, target);
    return first != KEY_ENTITY && (id->form == ECSUITE_PLAIN || target != 0);
}

bool view_holds(const view *v, uint32_t index, key pattern) {
    const image *seen = view_image(v, index);
    if (seen) return image_find(seen, pattern);
    if (pool_of(v->store, pattern)) return pool_find(v->store, pattern, index);
    return table_holds(v->store, slot_at(v->store, index)->table, pattern);
}

static void keep_if_covered(key_list *keys, key pattern, key k) {
    if (pattern == EVERY_KEY || key_covers(pattern, k)) array_push(keys, k);
}

key_list view_keys(const view *v, uint32_t index, key pattern) {
    key_list keys = {0};
    const image *seen = view_image(v, index);
    for (size_t i = 0; seen && i < seen->entries.count; i++)
        keep_if_covered(&keys, pattern, seen->entries.items[i].key);
    if (seen) return keys;

    const table *home = slot_at(v->store, index)->table;
    for (size_t i = 0; i < home->keys.count; i++)
        keep_if_covered(&keys, pattern, home->keys.items[i]);
    for (uint32_t type = 0; type < ECSUITE_NAMED_TYPE_COUNT; type++) {
        key k = key_of_type(type);
        if (pool_of(v->store, k) && pool_find(v->store, k, index))
            keep_if_covered(&keys, pattern, k);
    }
    return keys;
}

void *view_stored(const view *v, uint32_t index, key k) {
    const image *seen = view_image(v, index);
    if (seen) return image_find(seen, k)->stored;
    if (pool_of(v->store, k)) return pool_find(v->store, k, index);
    const slot *holder = slot_at(v->store, index);
    return row_value(holder->table, (size_t)table_search(holder->table, k), holder->row);
}

void *view_value(const view *v, uint32_t index, key k) {
    return value_in(v->store, k, view_stored(v, index, k));
}

void view_note_write(const view *v, uint32_t index, key k, bool only_the_bit) {
    key written = FAULT(EXCLUSIVE_KEYS_APART) ? k : key_displacing(v->store, k);
    if (!v->transaction) {
        history_keep(v->store, index);
        history_stamp(v->store, index, written);
        return;
    }
    draft *own = draft_begin(v, index);
    for (size_t i = 0; i < own->written.count; i++) {
        if (own->written.items[i].key != written) continue;
        own->written.items[i].only_the_bit = own->written.items[i].only_the_bit && only_the_bit;
        return;
    }
    array_push(&own->written, (written_key){written, only_the_bit});
}

void *view_stored_to_write(const view *v, uint32_t index, key k) {
    if (!key_has_trait(v->store, k, IN_PLACE)) view_note_write(v, index, k, false);
    return view_stored(v, index, k);
}

static bool has_bit(const store *self, key k) {
    return key_target(k) == 0 && key_type(self, k);
}

bool view_is_disabled(const view *v, uint32_t index, key k) {
    const image *seen = view_image(v, index);
    if (seen) return image_find(seen, k)->disabled;
    return has_bit(v->store, k) && bit_test(&slot_at(v->store, index)->disabled, key_first(k) - 1);
}

void view_set_disabled(const view *v, uint32_t index, key k, bool disabled) {
    view_note_write(v, index, k, true);
    if (v->transaction)
        image_find(&draft_of(v, index)->now, k)->disabled = disabled;
    else if (has_bit(v->store, k))
        bit_put(&slot_at(v->store, index)->disabled, key_first(k) - 1, disabled);
}

void view_detach(const view *v, uint32_t index, key k) {
    store *self = v->store;
    view_note_write(v, index, k, false);
    if (v->transaction) {
        image_drop(self, &draft_of(v, index)->now, k);
        return;
    }
    notice_loss(self, index, k, LOSS_BY_CALL);
    if (FAULT(CELL_REUSED) && key_has_trait(self, k, IN_PLACE))
        self->spare_cell = value_in(self, k, view_stored(v, index, k));
    if (pool_of(self, k))
        pool_remove(self, k, index);
    else
        row_move(self, index, table_toggle(self, slot_at(self, index)->table, k));
}

static void notice_displaced(store *self, uint32_t index, key k) {
    if (!key_has_trait(self, k, ECSUITE_EXCLUSIVE)) return;
    const table *home = slot_at(self, index)->table;
    ptrdiff_t found = table_search(home, key_displacing(self, k));
    if (found >= 0) notice_loss(self, index, home->keys.items[found], LOSS_BY_REPLACEMENT);
}

void *view_attach(const view *v, uint32_t index, key k) {
    store *self = v->store;
    view_note_write(v, index, k, false);
    if (v->transaction) {
        image *now = &draft_of(v, index)->now;
        image_drop(self, now, key_displacing(self, k));
        array_push(&now->entries, (image_entry){k, false, xcalloc(1, stored_size(self, k) + 1),
                                                ++v->transaction->attachments});
        return view_stored(v, index, k);
    }
    if (has_bit(self, k) && !FAULT(DISABLED_BIT_OUTLIVES_ID))
        bit_put(&slot_at(self, index)->disabled, key_first(k) - 1, false);
    notice_displaced(self, index, k);
    if (pool_of(self, k))
        pool_add(self, k, index);
    else
        row_move(self, index, table_toggle(self, slot_at(self, index)->table, k));
    notice_gain(self, index, k);
    return view_stored(v, index, k);
}

bool view_wrote_through(const view *v, uint32_t index, key k) {
    if (!v->transaction) return true;
    view world = {.store = v->store};
    if (!key_has_trait(v->store, k, IN_PLACE) || !view_sees(&world, index) ||
        !view_holds(&world, index, k))
        return false;
    return FAULT(OTHER_CELL_WRITE_REPORTED) ||
           view_value(v, index, k) == view_value(&world, index, k);
}

void view_give_life(const view *v, uint32_t index) {
    if (v->transaction) {
        draft *own = draft_begin(v, index);
        own->spawned = true;
        own->now.alive = true;
        return;
    }
    history_keep(v->store, index);
    slot *born = slot_at(v->store, index);
    born->alive = true;
    born->disabled = (bit_set){0};
    row_append(v->store, v->store->root, index);
    v->store->live++;
}
