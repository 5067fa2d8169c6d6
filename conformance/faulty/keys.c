#include "conformance/faulty/store.h"

#include <stdio.h>

void require(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "faulty: %s\n", what);
    abort();
}

uint32_t key_entity(key k) {
    uint32_t first = key_first(k);
    return first != KEY_ANY && (first & KEY_ENTITY) ? first & ~KEY_ENTITY : 0;
}

bool key_is_wildcard(key k) {
    return key_first(k) == KEY_ANY || key_target(k) == KEY_ANY;
}

bool key_covers(key pattern, key k) {
    if (key_first(pattern) != KEY_ANY && key_first(pattern) != key_first(k)) return false;
    if (key_target(pattern) != KEY_ANY) return key_target(pattern) == key_target(k);
    return key_target(k) != 0 || (FAULT(WILDCARD_MATCHES_PLAIN) && key_first(pattern) != KEY_ANY);
}

bool key_names(key k, uint32_t index) {
    return key_entity(k) == index || key_target(k) == index;
}

const ecsuite_type *key_type(const store *self, key k) {
    return key_first(k) & KEY_ENTITY ? NULL : self->types[key_first(k) - 1].type;
}

bool key_has_trait(const store *self, key k, uint32_t traits) {
    const ecsuite_type *type = key_type(self, k);
    return type && (type->traits & traits);
}

key key_displacing(const store *self, key k) {
    return key_has_trait(self, k, ECSUITE_EXCLUSIVE) ? key_make(key_first(k), KEY_ANY) : k;
}

ecsuite_id key_to_id(const store *self, key k) {
    ecsuite_id id = {.type = key_first(k) - 1};
    if (key_entity(k)) {
        id.type = ECSUITE_BY_ENTITY;
        id.entity = handle_at(self, key_entity(k));
    }
    if (key_target(k)) {
        id.form = ECSUITE_PAIR;
        id.target = handle_at(self, key_target(k));
    }
    return id;
}

bool id_covers(const ecsuite_id *pattern, const ecsuite_id *id) {
    if (pattern->type != ECSUITE_ANY_RELATION &&
        (pattern->type != id->type || pattern->entity != id->entity))
        return false;
    if (pattern->form == ECSUITE_PAIR_ANY_TARGET) return id->form == ECSUITE_PAIR;
    return pattern->form == id->form && pattern->target == id->target;
}

bool bit_test(const bit_set *set, uint32_t bit) {
    return set->words[bit / 32] >> bit % 32 & 1;
}

void bit_put(bit_set *set, uint32_t bit, bool value) {
    uint32_t mask = UINT32_C(1) << bit % 32;
    set->words[bit / 32] = value ? set->words[bit / 32] | mask : set->words[bit / 32] & ~mask;
}
