#include "conformance/engine/bindings.h"

#include <string.h>

enum { FIRST_BUCKET_COUNT = 256 };

void bindings_free(bindings *self) {
    free(self->buckets);
    array_free(&self->by_label);
}

binding *bindings_edit(bindings *self, label name) {
    while (self->by_label.count <= name) array_push(&self->by_label, (binding){0});
    return &self->by_label.items[name];
}

static issued *bucket_of(const bindings *self, const held *world, uint64_t bits,
                         bool is_placeholder) {
    uint64_t hash = (bits ^ (bits >> 32) ^ ((uintptr_t)world << 16)) * UINT64_C(0x9e3779b97f4a7c15);
    for (size_t at = hash >> 32;; at++) {
        issued *bucket = &self->buckets[at & (self->bucket_count - 1)];
        if (!bucket->world || (bucket->world == world && bucket->bits == bits &&
                               bucket->is_placeholder == is_placeholder))
            return bucket;
    }
}

const issued *bindings_issued(const bindings *self, const held *world, uint64_t bits,
                              bool is_placeholder) {
    if (!self->buckets) return NULL;
    const issued *bucket = bucket_of(self, world, bits, is_placeholder);
    return bucket->world ? bucket : NULL;
}

static void grow_buckets(bindings *self) {
    issued *old = self->buckets;
    size_t old_count = self->bucket_count;
    self->bucket_count = old_count ? 4 * old_count : FIRST_BUCKET_COUNT;
    self->buckets = xcalloc(self->bucket_count, sizeof *self->buckets);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].world)
            *bucket_of(self, old[i].world, old[i].bits, old[i].is_placeholder) = old[i];
    free(old);
}

void bindings_issue(bindings *self, issued latest) {
    if (2 * self->issued_count >= self->bucket_count) grow_buckets(self);
    issued *bucket = bucket_of(self, latest.world, latest.bits, latest.is_placeholder);
    self->issued_count += !bucket->world;
    *bucket = latest;
}

void bindings_forget_names(bindings *self, const held *world) {
    for (issued *at = self->buckets; at && at < self->buckets + self->bucket_count; at++)
        if (at->world == world && !at->is_placeholder) at->name = NO_LABEL;
}

label bindings_name_of(const bindings *self, const held *world, ecsuite_entity entity) {
    if (entity == 0) return LABEL_NULL;
    const issued *record = bindings_issued(self, world, entity, false);
    return record && bindings_entity(self, record->name) == entity ? record->name : NO_LABEL;
}
