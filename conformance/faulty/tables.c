/* Finding, making and freeing tables, and the edges between them. */
#include "conformance/faulty/notices.h"

#include <string.h>

static uint64_t mix(uint64_t bits) {
    bits *= UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 32;
}

static table **bucket_for(const store *self, const key *keys, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) hash = mix(hash ^ keys[i]);
    return &self->buckets.items[hash & (self->buckets.count - 1)];
}

static void enter_bucket(store *self, table *entered) {
    table **bucket = bucket_for(self, entered->keys.items, entered->keys.count);
    entered->next_in_bucket = *bucket;
    *bucket = entered;
}

static void grow_buckets(store *self) {
    size_t count = self->buckets.count ? 4 * self->buckets.count : 1;
    self->buckets.count = 0;
    while (self->buckets.count < count) array_push(&self->buckets, NULL);
    for (size_t i = 0; i < self->tables.count; i++) enter_bucket(self, self->tables.items[i]);
}

static uint32_t bits_of_all_worlds[ECSUITE_TYPE_END];

void signature_assign(store *self, uint32_t type) {
    uint32_t bit = 0;
    while (bit_test(&self->bits_taken, bit)) bit++;
    bit_put(&self->bits_taken, bit, true);
    self->types[type].bit = bit;
    bits_of_all_worlds[type] = bit;
}

static uint32_t signature_bit(const store *self, uint32_t type) {
    return FAULT(WORLDS_SHARE_BITS) ? bits_of_all_worlds[type] : self->types[type].bit;
}

static void list_under(store *self, uint32_t part, table *made) {
    slot *named = slot_at(self, part);
    if (part == 0 || (FAULT(TWO_TARGETS_IN_A_BATCH) && named->dying)) return;
    array_push(&named->naming_it, (table_link){made, made->serial});
}

static void add_key(store *self, table *made, key k) {
    const ecsuite_type *type = key_type(self, k);
    size_t size = stored_size(self, k);
    size_t alignment = type && type->alignment > sizeof(void *) ? type->alignment : sizeof(void *);
    made->columns[made->keys.count] = (column){.size = size, .alignment = alignment};
    array_push(&made->keys, k);
    if (type && key_target(k) == 0)
        bit_put(&made->signature, signature_bit(self, type->number), true);
    list_under(self, key_entity(k), made);
    list_under(self, key_target(k), made);
}

static table *table_new(store *self, const key *keys, size_t count) {
    table *made = self->spare_tables.count > 0
                      ? self->spare_tables.items[--self->spare_tables.count]
                      : arena_new(self, sizeof *made);
    *made = (table){.serial = ++self->last_serial,
                    .place = self->tables.count,
                    .columns = xcalloc(count + 1, sizeof(column))};
    for (size_t i = 0; i < count; i++) add_key(self, made, keys[i]);

    if (self->tables.count >= self->buckets.count) grow_buckets(self);
    array_push(&self->tables, made);
    enter_bucket(self, made);
    caches_offer(self, made);
    observers_flag(self, made);
    return made;
}

table *table_find(store *self, const key *keys, size_t count) {
    table *found = self->buckets.count > 0 ? *bucket_for(self, keys, count) : NULL;
    for (; found; found = found->next_in_bucket)
        if (found->keys.count == count &&
            (count == 0 || memcmp(found->keys.items, keys, count * sizeof *keys) == 0))
            return found;
    return table_new(self, keys, count);
}

void table_free(store *self, table *freed) {
    table **link = bucket_for(self, freed->keys.items, freed->keys.count);
    while (*link != freed) link = &(*link)->next_in_bucket;
    *link = freed->next_in_bucket;
    self->tables.items[freed->place] = self->tables.items[--self->tables.count];
    self->tables.items[freed->place]->place = freed->place;

    for (size_t i = 0; i < freed->watches.count && !FAULT(CACHE_KEEPS_FREED_TABLE); i++)
        freed->watches.items[i]->table = NULL;
    for (size_t i = 0; i < freed->keys.count; i++) {
        free(freed->columns[i].block);
        free(freed->columns[i].ticks);
    }
    free(freed->columns);
    free(freed->entities);
    free(freed->keys.items);
    free(freed->watches.items);
    *freed = (table){0};
    array_push(&self->spare_tables, freed);
}

ptrdiff_t table_search(const table *self, key pattern) {
    for (size_t i = 0; i < self->keys.count; i++)
        if (key_covers(pattern, self->keys.items[i])) return (ptrdiff_t)i;
    return -1;
}

bool table_holds(const store *self, const table *holder, key pattern) {
    const ecsuite_type *type = key_type(self, pattern);
    if (!type || key_target(pattern) != 0) return table_search(holder, pattern) >= 0;
    uint32_t bit = signature_bit(self, type->number);
    uint32_t masked = holder->signature.words[bit / 32] & UINT32_C(1) << bit % 32;
    return FAULT(SIGNED_MASK_WORD) ? (int32_t)masked > 0 : masked != 0;
}

static edge *edge_for(table *from, key k) {
    return &from->edges[mix(k) % EDGES];
}

static table *neighbour(store *self, const table *from, key k) {
    bool adding = table_search(from, k) < 0;
    key displaced = key_displacing(self, k);
    key_list keys = {0};
    for (size_t i = 0; i < from->keys.count; i++)
        if (!key_covers(displaced, from->keys.items[i])) array_push(&keys, from->keys.items[i]);
    if (adding) {
        array_push(&keys, k);
        size_t place = keys.count - 1;
        for (; place > 0 && keys.items[place - 1] > k; place--)
            keys.items[place] = keys.items[place - 1];
        keys.items[place] = k;
    }
    table *found = FAULT(TWIN_TABLE) && !adding && keys.count > 0
                       ? table_new(self, keys.items, keys.count)
                       : table_find(self, keys.items, keys.count);
    array_free(&keys);
    return found;
}

table *table_toggle(store *self, table *from, key k) {
    const edge *known = edge_for(from, k);
    if (known->key == k &&
        (FAULT(EDGE_TO_RECYCLED_TABLE) ? known->to->serial : known->to->serial == known->serial))
        return known->to;

    table *to = neighbour(self, from, k);
    *edge_for(from, k) = (edge){k, to, to->serial};

    /* The way back from a replaced target does not lead here. */
    if (to->keys.count != from->keys.count || FAULT(REPLACED_TARGET_RETURNS))
        *edge_for(to, k) = (edge){k, from, from->serial};
    return to;
}
