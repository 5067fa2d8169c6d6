/* What a column holds for each storage mode. */
#include "conformance/faulty/store.h"

#include <string.h>

void *arena_new(store *self, size_t size) {
    void *made = xcalloc(1, size);
    array_push(&self->arena, made);
    return made;
}

size_t value_size(const store *self, key k) {
    const ecsuite_type *type = key_type(self, k);
    return type ? type->size : 0;
}

size_t stored_size(const store *self, key k) {
    if (key_has_trait(self, k, IN_PLACE)) return sizeof(cell *);
    return key_has_trait(self, k, ECSUITE_COLLECTION) ? sizeof(cell) : value_size(self, k);
}

void *value_in(const store *self, key k, void *stored) {
    return key_has_trait(self, k, IN_PLACE) ? *(cell **)stored : stored;
}

void value_start(store *self, key k, void *stored, const void *data) {
    if (key_has_trait(self, k, IN_PLACE)) {
        cell *fresh = self->spare_cell ? self->spare_cell : arena_new(self, sizeof(cell));
        self->spare_cell = NULL;
        *fresh = (cell){.sharers = 1};
        *(cell **)stored = fresh;
    } else if (!FAULT(ADD_SHOWS_OLD_BYTES) || key_has_trait(self, k, ECSUITE_COLLECTION)) {
        memset(stored, 0, stored_size(self, k));
    }
    if (!data) return;
    memcpy(value_in(self, k, stored), data, value_size(self, k));
    resource_take(self, k, data);
}

void value_assign(const store *self, key k, void *stored, const void *data) {
    resource_take(self, k, data);
    resource_drop(self, k, value_in(self, k, stored));
    memcpy(value_in(self, k, stored), data, value_size(self, k));
}

void value_copy(const store *self, key k, void *stored, const void *original) {
    memcpy(stored, original, stored_size(self, k));
    if (!key_has_trait(self, k, ECSUITE_OWNING)) return;
    if (key_has_trait(self, k, IN_PLACE))
        (*(cell **)stored)->sharers++;
    else
        resource_take(self, k, stored);
}

void value_drop(const store *self, key k, void *stored) {
    if (!key_has_trait(self, k, ECSUITE_OWNING)) return;
    if (key_has_trait(self, k, IN_PLACE) && --(*(cell **)stored)->sharers > 0) return;
    resource_drop(self, k, value_in(self, k, stored));
}
