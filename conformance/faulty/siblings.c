/* Each parent's array of children, and the tick of its last change. */
#include "conformance/faulty/notices.h"

#include <string.h>

/* The count if the child is not listed. */
static size_t place_of(const slot_list *siblings, uint32_t child) {
    size_t place = 0;
    while (place < siblings->count && siblings->items[place] != child) place++;
    return place;
}

static void shift(slot_list *siblings, size_t from, size_t to) {
    uint32_t *items = siblings->items;
    uint32_t child = items[from];
    if (from < to)
        memmove(items + from, items + from + 1, (to - from) * sizeof *items);
    else
        memmove(items + to + 1, items + to, (from - to) * sizeof *items);
    items[to] = child;
}

void siblings_join(store *self, uint32_t child, uint32_t parent) {
    slot_at(self, parent)->children_tick = self->tick;
    if (self->config.orders_children) array_push(&slot_at(self, parent)->children, child);
}

void siblings_leave(store *self, uint32_t child, uint32_t parent, loss_cause cause) {
    slot *left = slot_at(self, parent);
    if (left->dying) return;
    if (!(FAULT(CASCADE_LEAVES_PARENT_QUIET) && cause == LOSS_BY_CASCADE))
        left->children_tick = self->tick;

    slot_list *siblings = &left->children;
    size_t place = place_of(siblings, child);
    if (place == siblings->count) return;
    size_t last = --siblings->count;
    if (FAULT(BULK_DEATH_SWAPS_SIBLINGS) && cause == LOSS_BY_BULK_DEATH)
        siblings->items[place] = siblings->items[last];
    else
        shift(siblings, place, last);
}

void siblings_place(store *self, uint32_t child, uint64_t place) {
    slot *parent = slot_at(self, parent_of(&(view){.store = self}, child));
    size_t from = place_of(&parent->children, child);
    if (from == parent->children.count) return;
    if (FAULT(PLACE_COUNTS_ITSELF) && place > from) place--;
    size_t last = parent->children.count - 1;
    shift(&parent->children, from, place < last ? place : last);
    parent->children_tick = self->tick;
}

void siblings_forget(store *self, uint32_t dead_parent) {
    slot_at(self, dead_parent)->children.count = 0;
    slot_at(self, dead_parent)->children_tick = 0;
}
