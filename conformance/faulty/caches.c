/* Cached queries, which keep a list of tables, and references, which keep a column. */
#include "conformance/faulty/calls.h"

#include <string.h>

struct ecsuite_query {
    ecsuite_term *terms;
    size_t count;
    uint64_t epoch;
    bool by_row; /* as when it was made: it watches tables that a pool term did not rule out */
    ARRAY(watch *) watches;
};

struct ecsuite_reference {
    ecsuite_entity entity;
    ecsuite_id id;
    uint64_t epoch;
    table_link table;
    ptrdiff_t column;
};

static void start_watching(store *self, ecsuite_query *cache, table *matched) {
    watch *note = arena_new(self, sizeof *note);
    *note = (watch){.table = matched, .asleep = matched->count == 0};
    array_push(&cache->watches, note);
    array_push(&matched->watches, note);
}

void caches_offer(store *self, table *made) {
    view world = {.store = self};
    for (size_t i = 0; i < self->caches.count; i++) {
        ecsuite_query *cache = self->caches.items[i];
        filter by;
        filter_make(&world, cache->terms, cache->count, cache->epoch, &by);
        for (size_t t = 0; FAULT(EXCLUSION_NOT_UPDATED) && t < by.count; t++)
            if (by.terms[t].match == ECSUITE_NONE_OF) by.terms[t].dead = true;
        if (filter_takes_table(self, &by, made)) start_watching(self, cache, made);
        free(by.terms);
    }
}

static void fill(store *self, ecsuite_query *cache, const filter *by) {
    size_t count = self->tables.count;
    table **tables = xmemdup(self->tables.items, count * sizeof *tables);
    for (size_t i = 0; i < count;) {
        if (filter_takes_table(self, by, tables[i])) {
            start_watching(self, cache, tables[i++]);
            continue;
        }
        tables[i] = tables[--count];
        if (FAULT(LATE_CACHE_SKIPS)) i++;
    }
    free(tables);
}

static ecsuite_status cache_new(view *world, const ecsuite_term *terms, size_t count,
                                ecsuite_query **cache) {
    store *self = world->store;
    filter by;
    ecsuite_status status = filter_make(world, terms, count, self->types_destroyed, &by);
    if (status == ECSUITE_OK) {
        *cache = arena_new(self, sizeof **cache);
        **cache = (ecsuite_query){.terms = xmemdup(terms, count * sizeof *terms),
                                  .count = count,
                                  .epoch = self->types_destroyed,
                                  .by_row = by.by_row};
        fill(self, *cache, &by);
        array_push(&self->caches, *cache);
    }
    free(by.terms);
    return status;
}

/* Forgets freed tables, and puts emptied ones to sleep. */
static void catch_up(ecsuite_query *cache) {
    size_t kept = 0;
    for (size_t i = 0; i < cache->watches.count; i++) {
        watch *note = cache->watches.items[i];
        note->asleep = note->asleep || note->emptied;
        note->emptied = false;
        if (note->table) cache->watches.items[kept++] = note;
    }
    cache->watches.count = kept;
}

static bool ancestors_match(const view *world, const filter *by, watch *note) {
    if (!by->has_ancestor_term || note->table->count == 0) return true;
    if (note->ancestry != world->store->ancestry)
        note->ancestors_match =
            filter_takes_ancestors(world, by, (uint32_t)note->table->entities[0]);
    note->ancestry = world->store->ancestry;
    return note->ancestors_match;
}

static ecsuite_status cache_run(view *v, ecsuite_query *cache, const ecsuite_visitor *visitor) {
    if (v->transaction) return query_since(v, cache->terms, cache->count, cache->epoch, visitor);
    catch_up(cache);
    filter by;
    filter_make(v, cache->terms, cache->count, cache->epoch, &by);
    by.by_row = cache->by_row;
    for (size_t i = 0; i < cache->watches.count; i++) {
        watch *note = cache->watches.items[i];
        if ((!note->asleep || FAULT(CACHE_KEEPS_FREED_TABLE)) && ancestors_match(v, &by, note))
            filter_visit_table(v, &by, note->table, visitor);
    }
    free(by.terms);
    return ECSUITE_OK;
}

static void cache_free(view *world, ecsuite_query *cache) {
    store *self = world->store;
    for (size_t i = 0; i < self->caches.count && !FAULT(UNCACHE_DROPS_ANOTHER); i++)
        if (self->caches.items[i] == cache)
            self->caches.items[i] = self->caches.items[self->caches.count - 1];
    self->caches.count--;
    free(cache->terms);
    free(cache->watches.items);
    *cache = (ecsuite_query){0};
}

static void look_up_column(const view *world, ecsuite_reference *reference, table *home) {
    key k;
    bool parts_live = view_key(world, &reference->id, &k);
    reference->table = (table_link){home, home->serial};
    reference->column = parts_live ? table_search(home, k) : -1;
}

static ecsuite_status reference_new(view *world, ecsuite_entity entity, const ecsuite_id *id,
                                    ecsuite_reference **reference) {
    *reference = xcalloc(1, sizeof **reference);
    **reference =
        (ecsuite_reference){.entity = entity, .id = *id, .epoch = world->store->types_destroyed};
    look_up_column(world, *reference, slot_at(world->store, view_slot(world, entity))->table);
    return ECSUITE_OK;
}

static ecsuite_status reference_get(view *world, ecsuite_reference *reference, void *data) {
    store *self = world->store;
    uint32_t index;
    key k;
    TRY(subject_of(world, reference->entity, &index));
    if (type_is_stale(self, &reference->id, reference->epoch)) return ECSUITE_ABSENT;
    if (!view_key(world, &reference->id, &k) || pool_of(self, k))
        return entity_get(world, reference->entity, &reference->id, data);

    const slot *holder = slot_at(self, index);
    if (holder->table != reference->table.table ||
        (holder->table->serial != reference->table.serial && !FAULT(REFERENCE_TO_RECYCLED_TABLE)))
        look_up_column(world, reference, holder->table);
    if (reference->column < 0) return ECSUITE_ABSENT;
    if (view_is_disabled(world, index, k)) return ECSUITE_DISABLED;
    void *stored = row_value(holder->table, (size_t)reference->column, holder->row);
    memcpy(data, value_in(self, k, stored), value_size(self, k));
    return ECSUITE_OK;
}

static void reference_free(view *world, ecsuite_reference *reference) {
    (void)world;
    free(reference);
}

const ecsuite_caches faulty_caches = {
    .size = sizeof faulty_caches,
    .query_new = cache_new,
    .query_run = cache_run,
    .query_free = cache_free,
    .reference_new = reference_new,
    .reference_get = reference_get,
    .reference_free = reference_free,
};
