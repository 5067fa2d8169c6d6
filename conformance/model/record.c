#include "conformance/model/record.h"

#include "common/random.h"

uint32_t id_traits(const ecsuite_id *id) {
    const ecsuite_type *type = catalogue_type(id->type);
    return type ? type->traits : 0;
}

bool id_is_in_place(const ecsuite_id *id) {
    return id_traits(id) & (ECSUITE_SINGLE_VERSION | ECSUITE_TRANSIENT);
}

cell *cell_new(int64_t number, unsigned doubts) {
    cell *made = xmalloc(sizeof *made);
    *made = (cell){.number = number, .doubts = doubts};
    return made;
}

static void cell_release(cell *self) {
    if (!self || --self->users > 0) return;
    free(self->list.items);
    free(self);
}

void holding_unshare(holding *self) {
    cell *shared = self->value;
    if (shared->users == 1) return;
    shared->users--;
    self->value = cell_new(shared->number, shared->doubts);
    self->value->users = 1;
    for (size_t i = 0; i < shared->list.count; i++)
        array_push(&self->value->list, shared->list.items[i]);
}

record *record_new(void) {
    record *made = xmalloc(sizeof *made);
    *made = (record){.users = 1};
    return made;
}

record *record_copy(const record *original) {
    record *copy = record_new();
    copy->table = original->table;
    copy->count = original->count;
    if (copy->count > 0)
        copy->holdings = xmemdup(original->holdings, copy->count * sizeof *copy->holdings);
    for (size_t i = 0; i < copy->count; i++)
        if (copy->holdings[i].value) copy->holdings[i].value->users++;
    for (size_t i = 0; i < original->written.count; i++)
        array_push(&copy->written, original->written.items[i]);
    return copy;
}

void record_release(record *self) {
    if (!self || --self->users > 0) return;
    for (size_t i = 0; i < self->count; i++) cell_release(self->holdings[i].value);
    free(self->holdings);
    free(self->written.items);
    free(self);
}

holding *record_find(const record *self, const ecsuite_id *pattern) {
    for (size_t i = 0; i < self->count; i++)
        if (id_covers(pattern, &self->holdings[i].id)) return &self->holdings[i];
    return NULL;
}

static uint64_t share_of_table_hash(const ecsuite_id *id) {
    if (id_traits(id) & ECSUITE_POOLED) return 0;
    rng of_relation = rng_stream(id->type, id->entity);
    rng of_pair = rng_stream(rng_next(&of_relation), id->target);
    return rng_next(&of_pair);
}

holding *record_add(record *self, holding added) {
    if (added.value) added.value->users++;
    self->table ^= share_of_table_hash(&added.id);
    self->holdings = xreallocarray(self->holdings, self->count + 1, sizeof added);
    self->holdings[self->count] = added;
    return &self->holdings[self->count++];
}

void record_drop(record *self, holding *dropped) {
    cell_release(dropped->value);
    self->table ^= share_of_table_hash(&dropped->id);
    *dropped = self->holdings[--self->count];
}
