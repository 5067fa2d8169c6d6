/* Validating a transaction's drafts, and applying them through the world's own code. */
#include "conformance/faulty/calls.h"

/* A child that a commit has attached, and when its transaction did. */
typedef struct adoption {
    uint64_t attachment;
    uint32_t child;
} adoption;

typedef ARRAY(adoption) adoption_list;

static bool has_died(const view *v, uint32_t index) {
    const draft *own = draft_of(v, index);
    return index && !slot_at(v->store, index)->alive && !(own && own->spawned);
}

static bool written_since(const view *v, uint32_t index, key k) {
    const slot *checked = slot_at(v->store, index);
    for (size_t i = 0; i < checked->stamps.count; i++)
        if (checked->stamps.items[i].time > v->transaction->snapshot &&
            (k == EVERY_KEY || checked->stamps.items[i].key == k))
            return true;
    return false;
}

static void note_if_lost(const view *v, uint32_t part, slot_list *lost) {
    for (size_t i = 0; i < lost->count; i++)
        if (lost->items[i] == part) return;
    if (has_died(v, part)) array_push(lost, part);
}

/* Also lists the dead parts of the ids that the draft wrote. */
static bool clashes(const view *v, uint32_t index, slot_list *lost) {
    const draft *own = draft_of(v, index);
    if (!own->now.alive)
        return slot_at(v->store, index)->alive && written_since(v, index, EVERY_KEY) &&
               !FAULT(DESTROY_IGNORES_WRITERS);

    bool found = false;
    for (size_t i = 0; i < own->written.count; i++) {
        key k = own->written.items[i].key;
        found = found || has_died(v, index) || written_since(v, index, k);
        const image_entry *held = image_find(&own->now, k);
        if (held) note_if_lost(v, key_entity(held->key), lost);
        if (held && !FAULT(CHILD_OF_DEAD_PARENT)) note_if_lost(v, key_target(held->key), lost);
    }
    return found;
}

static void store_bits(const view *world, uint32_t index, const image *own, key flipped) {
    for (size_t i = 0; i < own->entries.count; i++) {
        const image_entry *entry = &own->entries.items[i];
        if (!view_holds(world, index, entry->key)) continue;
        if (entry->key == flipped ||
            (FAULT(WHOLE_ENABLED_MASK) &&
             entry->disabled != view_is_disabled(world, index, entry->key)))
            view_set_disabled(world, index, entry->key, entry->disabled);
    }
}

static void *vacate(const view *world, uint32_t index, const image_entry *entry) {
    store *self = world->store;
    void *stored = view_stored(world, index, entry->key);
    if (!(FAULT(COMMIT_KEEPS_REPLACED_CELL) && key_has_trait(self, entry->key, IN_PLACE)))
        value_drop(self, entry->key, stored);
    if (FAULT(COMMIT_READD_IS_GAIN) && entry->attachment) ticks_stamp_gain(self, index, entry->key);
    return stored;
}

static void store_key(const view *world, uint32_t index, const image *own, written_key written,
                      adoption_list *adoptions) {
    view_note_write(world, index, written.key, written.only_the_bit);
    if (written.only_the_bit && !FAULT(FLIP_STORES_VALUE)) {
        store_bits(world, index, own, written.key);
        if (FAULT(COMMIT_FLIP_IS_CHANGE) && view_holds(world, index, written.key))
            ticks_stamp_write(world->store, index, written.key);
        return;
    }
    const image_entry *entry = image_find(own, written.key);
    if (!entry) {
        detach_matching(world, index, written.key);
        return;
    }
    bool held = view_holds(world, index, entry->key);
    void *stored = held ? vacate(world, index, entry) : view_attach(world, index, entry->key);
    value_copy(world->store, entry->key, stored, entry->stored);
    view_set_disabled(world, index, entry->key, entry->disabled);
    if (value_size(world->store, entry->key) > 0)
        notice_write(world, index, entry->key, value_in(world->store, entry->key, stored));
    if (!held && key_covers(ANY_PARENT, entry->key))
        array_push(adoptions, (adoption){entry->attachment, index});
}

static int by_attachment(const void *left, const void *right) {
    const adoption *a = left, *b = right;
    return (a->attachment > b->attachment) - (a->attachment < b->attachment);
}

/* Drafts are stored in the order in which they began. Frees the list. */
static void order_children(store *self, adoption_list *adoptions) {
    if (adoptions->count > 1 && !FAULT(COMMIT_ATTACHES_BY_DRAFT))
        qsort(adoptions->items, adoptions->count, sizeof(adoption), by_attachment);
    for (size_t i = 0; i < adoptions->count; i++)
        siblings_place(self, adoptions->items[i].child, UINT64_MAX);
    array_free(adoptions);
}

static void apply(const view *v, slot_list *lost) {
    view world = {.store = v->store};
    const slot_list *drafted = &v->transaction->drafted;
    for (size_t i = 0; i < drafted->count; i++) {
        const draft *own = draft_of(v, drafted->items[i]);
        if (own->spawned && own->now.alive) view_give_life(&world, drafted->items[i]);
    }
    slot_list doomed = {0};
    adoption_list adoptions = {0};
    for (size_t i = 0; i < drafted->count; i++) {
        uint32_t index = drafted->items[i];
        const draft *own = draft_of(v, index);
        if (!slot_at(v->store, index)->alive) continue;
        for (size_t k = 0; k < own->written.count; k++)
            store_key(&world, index, &own->now, own->written.items[k], &adoptions);
        if (!own->now.alive) array_push(&doomed, index);
    }
    order_children(v->store, &adoptions);
    destroy_slots(&world, &doomed, FAULT(LATE_CHILD_ORPHANED) ? DESTROY_ALONE : DESTROY_USUALLY);
    destroy_slots(&world, lost, DESTROY_USUALLY);
}

ecsuite_status transaction_commit(view *v) {
    store *self = v->store;
    TRY(may_read(v));
    if (self->iterations > 0) return ECSUITE_ITERATING;

    slot_list lost = {0};
    bool clash = false;
    for (size_t i = 0; i < v->transaction->drafted.count; i++)
        clash = clashes(v, v->transaction->drafted.items[i], &lost) || clash;
    bool commits = !(clash || lost.count > 0) || self->config.conflicts == ECSUITE_CONFLICTS_LAST;

    uint64_t now = self->clock;
    if (FAULT(STAMP_IS_BEGIN_NUMBER)) self->clock = v->transaction->snapshot + 1;
    self->committing = true;
    if (commits) apply(v, &lost);
    self->committing = false;
    self->clock = now;

    array_free(&lost);
    v->transaction->conflicted = !commits;
    transaction_end(v, commits);
    return commits ? react(v) : ECSUITE_CONFLICT;
}

static void drop_draft(const view *v, uint32_t index, bool committed) {
    draft **link = &slot_at(v->store, index)->drafts;
    while ((*link)->owner != v->transaction) link = &(*link)->next;
    draft *own = *link;
    *link = own->next;

    if (own->spawned && !committed && FAULT(ROLLED_BACK_HANDLE_RETURNS))
        slot_release(v->store, index, false);
    else if (own->spawned && !(committed && own->now.alive))
        history_release_slot(v->store, index, true);
    if (FAULT(CONFLICT_KEEPS_VALUES) && v->transaction->conflicted) image_forget(&own->now);
    image_free(v->store, &own->now);
    free(own->written.items);
    free(own);
}

void transaction_end(const view *v, bool committed) {
    store *self = v->store;
    transaction *ended = v->transaction;
    for (size_t i = 0; i < ended->drafted.count; i++)
        drop_draft(v, ended->drafted.items[i], committed);
    array_free(&ended->drafted);
    ended->finished = true;

    size_t kept = 0;
    for (size_t i = 0; i < self->open.count; i++)
        if (self->open.items[i] != ended) self->open.items[kept++] = self->open.items[i];
    self->open.count = kept;
    history_reclaim(self);
}
