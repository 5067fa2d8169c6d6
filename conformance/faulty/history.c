/* Undo records, write stamps, and the slots that are held for open snapshots. */
#include "conformance/faulty/view.h"

static void add_entry(const store *self, image *into, image_entry entry) {
    const void *original = entry.stored;
    entry.stored = xmalloc(stored_size(self, entry.key) + 1);
    value_copy(self, entry.key, entry.stored, original);
    array_push(&into->entries, entry);
}

image image_of_row(store *self, uint32_t index) {
    image made = {.alive = slot_at(self, index)->alive};
    if (!made.alive) return made;
    view present = {.store = self};
    key_list keys = view_keys(&present, index, EVERY_KEY);
    for (size_t i = 0; i < keys.count; i++) {
        key k = keys.items[i];
        add_entry(self, &made,
                  (image_entry){k, view_is_disabled(&present, index, k),
                                view_stored(&present, index, k), 0});
    }
    array_free(&keys);
    return made;
}

image image_copy(const store *self, const image *original) {
    image made = {.alive = original->alive};
    for (size_t i = 0; i < original->entries.count; i++)
        add_entry(self, &made, original->entries.items[i]);
    return made;
}

image_entry *image_find(const image *self, key pattern) {
    for (size_t i = 0; i < self->entries.count; i++)
        if (key_covers(pattern, self->entries.items[i].key)) return &self->entries.items[i];
    return NULL;
}

void image_drop(const store *self, image *from, key pattern) {
    image_entry *dropped = image_find(from, pattern);
    if (!dropped) return;
    value_drop(self, dropped->key, dropped->stored);
    free(dropped->stored);
    *dropped = from->entries.items[--from->entries.count];
}

void image_forget(image *freed) {
    for (size_t i = 0; i < freed->entries.count; i++) free(freed->entries.items[i].stored);
    array_free(&freed->entries);
    freed->alive = false;
}

void image_free(const store *self, image *freed) {
    for (size_t i = 0; i < freed->entries.count; i++)
        value_drop(self, freed->entries.items[i].key, freed->entries.items[i].stored);
    image_forget(freed);
}

const image *history_at(const store *self, uint32_t index, uint64_t snapshot) {
    const image *seen = NULL;
    for (revision *r = slot_at(self, index)->history; r && r->time > snapshot; r = r->older)
        seen = &r->before;
    return seen;
}

void history_keep(store *self, uint32_t index) {
    if (self->open.count == 0 || (FAULT(FLUSH_FORGETS_UNDO) && self->flushing)) return;
    revision *newest = slot_at(self, index)->history;
    if (newest && newest->time == self->clock) return;
    if (!newest) array_push(&self->with_history, index);
    revision kept = {self->clock, image_of_row(self, index), newest};
    slot_at(self, index)->history = xmemdup(&kept, sizeof kept);
}

void history_stamp(store *self, uint32_t index, key written) {
    if (self->open.count == 0) return;
    slot *changed = slot_at(self, index);
    for (size_t i = 0; i < changed->stamps.count; i++) {
        if (changed->stamps.items[i].key != written) continue;
        changed->stamps.items[i].time = self->clock;
        return;
    }
    array_push(&changed->stamps, (stamp){written, self->clock});
}

void history_release_slot(store *self, uint32_t index, bool new_generation) {
    if (self->open.count > 0)
        array_push(&self->held, (held_slot){index, self->clock});
    else
        slot_release(self, index, new_generation);
}

void history_offer_held_slot(store *self) {
    if (FAULT(VISIBLE_SLOT_RECYCLED) && self->free.count == 0 && self->held.count > 0)
        slot_release(self, self->held.items[--self->held.count].index, true);
}

/* No snapshot sees what was replaced at or before this time. */
static uint64_t horizon(const store *self) {
    if (self->open.count == 0) return self->clock;
    return self->open.items[FAULT(RECLAIMS_FOR_NEWEST) ? self->open.count - 1 : 0]->snapshot;
}

static void trim(const store *self, slot *owner, uint64_t time) {
    revision **link = &owner->history;
    while (*link && (*link)->time > time) link = &(*link)->older;
    while (*link) {
        revision *dropped = *link;
        *link = dropped->older;
        image_free(self, &dropped->before);
        free(dropped);
    }
}

void history_reclaim(store *self) {
    uint64_t time = horizon(self);
    size_t kept = 0;
    for (size_t i = 0; i < self->with_history.count; i++) {
        uint32_t index = self->with_history.items[i];
        trim(self, slot_at(self, index), FAULT(SCAN_READS_OLD_REVISION) ? time - 1 : time);
        if (slot_at(self, index)->history) self->with_history.items[kept++] = index;
    }
    self->with_history.count = kept;

    kept = 0;
    for (size_t i = 0; i < self->held.count; i++) {
        held_slot held = self->held.items[i];
        if (held.time > time)
            self->held.items[kept++] = held;
        else
            slot_release(self, held.index, true);
    }
    self->held.count = kept;
}

uint64_t history_bytes(const store *self) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < self->with_history.count; i++) {
        const revision *r = slot_at(self, self->with_history.items[i])->history;
        for (; r && r->time > horizon(self); r = r->older)
            bytes += sizeof *r + r->before.entries.count * sizeof(image_entry);
    }
    return bytes;
}
