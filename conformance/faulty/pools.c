/* Sparse sets, with an index in pages. */
#include "conformance/faulty/store.h"

#include <string.h>

enum { PAGE_SLOTS = 4096, LEAST_CAPACITY = 256 };

pool *pool_of(store *self, key k) {
    return key_has_trait(self, k, ECSUITE_POOLED) ? &self->types[key_first(k) - 1].pool : NULL;
}

/* Null if the slot's page is missing. */
static uint32_t *index_entry(const pool *self, uint32_t index) {
    size_t page = index / PAGE_SLOTS;
    if (page >= self->pages.count || !self->pages.items[page]) return NULL;
    return &self->pages.items[page][index % PAGE_SLOTS];
}

static void make_page(pool *self, uint32_t index) {
    if (index_entry(self, index)) return;
    while (self->pages.count <= index / PAGE_SLOTS) array_push(&self->pages, NULL);
    self->pages.items[index / PAGE_SLOTS] = xcalloc(PAGE_SLOTS, sizeof(uint32_t));
}

static void *value_at(store *self, key k, size_t place) {
    return pool_of(self, k)->values.items + place * value_size(self, k);
}

void *pool_find(store *self, key k, uint32_t index) {
    const uint32_t *entry = index_entry(pool_of(self, k), index);
    return entry && *entry ? value_at(self, k, *entry - 1) : NULL;
}

ticks *pool_ticks(store *self, key k, uint32_t index) {
    const uint32_t *entry = index_entry(pool_of(self, k), index);
    return entry && *entry ? &pool_of(self, k)->ticks.items[*entry - 1] : NULL;
}

static uint32_t new_place(pool *self, size_t size) {
    array_push(&self->members, 0);
    if (self->ticks.count < self->members.count) array_push(&self->ticks, (ticks){0});
    array_reserve(&self->values, self->members.count * size + 1);
    while (self->values.count < self->members.count * size) array_push(&self->values, 0);
    return (uint32_t)self->members.count - 1;
}

void *pool_add(store *self, key k, uint32_t index) {
    pool *into = pool_of(self, k);
    bool reuses_hole = into->holes.count > 0;
    uint32_t place =
        reuses_hole ? into->holes.items[--into->holes.count] : new_place(into, value_size(self, k));
    if (!(FAULT(SPARSE_PAGE_MISSING) && reuses_hole)) make_page(into, index);
    uint32_t *entry = index_entry(into, index);
    require(entry, "a pool's page is missing");
    *entry = place + 1;
    into->members.items[place] = index;

    if (into->capacity == 0) into->capacity = LEAST_CAPACITY;
    while (into->capacity <= index) into->capacity *= 2;
    return value_at(self, k, place);
}

void pool_remove(store *self, key k, uint32_t index) {
    pool *from = pool_of(self, k);
    uint32_t place = *index_entry(from, index) - 1;
    require(place < from->members.count, "a pool's member is out of range");
    if (key_has_trait(self, k, ECSUITE_STABLE)) {
        array_push(&from->holes, place);
    } else {
        size_t last = --from->members.count;
        memmove(value_at(self, k, place), value_at(self, k, last), value_size(self, k));
        from->members.items[place] = from->members.items[last];
        if (!FAULT(POOL_SWAP_LEAVES_TICKS)) from->ticks.items[place] = from->ticks.items[last];
        if (!FAULT(POOL_SWAP_NOT_FIXED)) *index_entry(from, from->members.items[place]) = place + 1;
    }
    *index_entry(from, index) = 0;
}

void pools_leave(store *self, uint32_t index) {
    for (uint32_t type = 0; type < ECSUITE_NAMED_TYPE_COUNT; type++) {
        key k = key_of_type(type);
        if (pool_of(self, k) && pool_find(self, k, index)) pool_remove(self, k, index);
    }
}

void pool_free(pool *freed) {
    for (size_t i = 0; i < freed->pages.count; i++) free(freed->pages.items[i]);
    free(freed->pages.items);
    free(freed->members.items);
    free(freed->holes.items);
    free(freed->values.items);
    free(freed->ticks.items);
    *freed = (pool){0};
}
