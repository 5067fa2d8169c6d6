/* Worlds, their types, and their capacity. */
#include "conformance/faulty/calls.h"

ecsuite_status world_new(const ecsuite_world_config *config, view **world) {
    store *self = xcalloc(1, sizeof *self);
    if (config) self->config = *config;
    self->clock = self->ancestry = self->tick = 1;
    slots_start(self);
    self->root = table_find(self, NULL, 0);
    *world = xmemdup(&(view){.store = self}, sizeof **world);
    return ECSUITE_OK;
}

static void drop_values(view *world) {
    for (uint32_t index = 1; index < world->store->handed_out; index++) {
        if (!view_sees(world, index)) continue;
        key_list keys = view_keys(world, index, EVERY_KEY);
        for (size_t i = 0; i < keys.count; i++)
            if (key_has_trait(world->store, keys.items[i], ECSUITE_OWNING))
                value_drop(world->store, keys.items[i], view_stored(world, index, keys.items[i]));
        array_free(&keys);
    }
}

void world_free(view *world) {
    store *self = world->store;
    self->clock++;
    history_reclaim(self);
    buffers_free(self);
    drop_values(world);
    while (self->tables.count > 0) table_free(self, self->tables.items[0]);
    size_t slots_used = FAULT(RESET_SLOTS_LEAK) ? self->handed_out : self->slots.count;
    for (size_t i = 0; i < slots_used; i++) {
        free(self->slots.items[i].children.items);
        free(self->slots.items[i].naming_it.items);
        free(self->slots.items[i].stamps.items);
    }
    for (size_t type = 0; type < ECSUITE_TYPE_END; type++) {
        if (FAULT(HOLE_LIST_LEAKS)) self->types[type].pool.holes.items = NULL;
        pool_free(&self->types[type].pool);
    }
    for (size_t i = 0; i < self->arena.count; i++) free(self->arena.items[i]);

    void *arrays[] = {self->slots.items,   self->free.items,         self->tables.items,
                      self->buckets.items, self->spare_tables.items, self->caches.items,
                      self->arena.items,   self->open.items,         self->with_history.items,
                      self->held.items,    self->observers.items,    self->reactions.items,
                      self->trackers.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
    free(self);
    free(world);
}

ecsuite_status world_define(view *world, const ecsuite_type *type) {
    if ((type->traits & ECSUITE_TRANSIENT) && (type->traits & ECSUITE_COLLECTION))
        return ECSUITE_INVALID;
    world->store->types[type->number].type = type;
    if (!(type->traits & ECSUITE_RELATION)) signature_assign(world->store, type->number);
    return ECSUITE_OK;
}

static void notice_end_of_pool(store *self, key k) {
    for (uint32_t index = 1; pool_of(self, k) && index < self->handed_out; index++)
        if (slot_at(self, index)->alive && pool_find(self, k, index))
            notice_loss(self, index, k, LOSS_BY_CLEAN_UP);
}

ecsuite_status world_destroy_type(view *world, uint32_t type) {
    store *self = world->store;
    TRY(may_restructure(world));
    if (self->open.count > 0) return ECSUITE_BUSY;
    type_entry *entry = &self->types[type];
    drop_tables_of_type(self, type);
    notice_end_of_pool(self, key_of_type(type));
    pool_free(&entry->pool);
    if (!(entry->type->traits & ECSUITE_RELATION)) bit_put(&self->bits_taken, entry->bit, false);
    *entry = (type_entry){.destroyed_at = ++self->types_destroyed};
    return react(world);
}

bool type_is_stale(const store *self, const ecsuite_id *id, uint64_t epoch) {
    return id->type < ECSUITE_TYPE_END && self->types[id->type].destroyed_at > epoch;
}

static ecsuite_status read_capacity(view *world, ecsuite_capacity *capacity) {
    const store *self = world->store;
    *capacity = (ecsuite_capacity){self->capacity, self->handed_out, self->config.pool_buckets};
    return ECSUITE_OK;
}

static ecsuite_status read_pool_capacity(view *world, uint32_t type, uint64_t *capacity) {
    *capacity = world->store->types[type].pool.capacity;
    return ECSUITE_OK;
}

static ecsuite_status read_bytes(view *world, uint64_t *bytes) {
    const store *self = world->store;
    *bytes = self->capacity * sizeof(slot);
    for (size_t t = 0; t < self->tables.count; t++) {
        const table *counted = self->tables.items[t];
        for (size_t i = 0; i < counted->keys.count; i++)
            *bytes += counted->allocated * counted->columns[i].size;
    }
    for (size_t type = 0; type < ECSUITE_TYPE_END; type++)
        *bytes += self->types[type].pool.values.capacity;
    return ECSUITE_OK;
}

static ecsuite_status reserve(view *world, uint64_t more) {
    TRY(may_restructure(world));
    return slots_reserve(world->store, more);
}

static void shrink_storage(store *self) {
    self->capacity = self->config.initial_capacity;
    for (size_t i = self->tables.count; i > 0; i--)
        if (self->tables.items[i - 1] != self->root) table_free(self, self->tables.items[i - 1]);
    for (size_t type = 0; type < ECSUITE_TYPE_END; type++) pool_free(&self->types[type].pool);
    for (size_t i = 0; FAULT(RESET_REVIVES_HANDLES) && i < self->slots.count; i++)
        self->slots.items[i].generation = 0;
}

static ecsuite_status reset(view *world, bool shrink) {
    store *self = world->store;
    TRY(may_restructure(world));
    if (self->open.count > 0) return ECSUITE_BUSY;
    slot_list doomed = {0};
    for (uint32_t index = 1; index < self->handed_out; index++)
        if (slot_at(self, index)->alive) array_push(&doomed, index);
    destroy_slots(world, &doomed, DESTROY_BY_RESET);
    self->handed_out = 1;
    self->free.count = 0;
    if (shrink) shrink_storage(self);
    return react(world);
}

const ecsuite_growth faulty_growth = {
    .size = sizeof faulty_growth,
    .capacity = read_capacity,
    .pool_capacity = read_pool_capacity,
    .bytes = read_bytes,
    .reserve = reserve,
    .reset = reset,
};
