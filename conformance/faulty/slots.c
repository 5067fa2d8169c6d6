/* Handles, the free list, and the growth of the index. Slot 0 is never handed to an entity. */
#include "conformance/faulty/store.h"

enum { DEFAULT_SETTING = 256, LEAST_DOUBLING = 256, MOST_SLOTS = 1 << 30 };

ecsuite_entity handle_at(const store *self, uint32_t index) {
    return (uint64_t)slot_at(self, index)->generation << 32 | index;
}

uint32_t slot_of(const store *self, ecsuite_entity entity) {
    uint32_t index = (uint32_t)entity;
    if (index >= self->handed_out) return 0;
    return slot_at(self, index)->generation == (entity >> 32) % GENERATIONS ? index : 0;
}

static uint64_t setting(uint64_t given, uint64_t least) {
    if (given == 0) return DEFAULT_SETTING;
    return given < least ? least : given;
}

void slots_start(store *self) {
    self->config.initial_capacity = setting(self->config.initial_capacity, 16);
    self->config.growth_step = setting(self->config.growth_step, 32);
    self->config.pool_buckets = (uint32_t)setting(self->config.pool_buckets, 16);
    self->capacity = self->config.initial_capacity;
    array_push(&self->slots, (slot){0});
    self->handed_out = 1;
}

static __uint128_t grown_capacity(const store *self, __uint128_t required) {
    __uint128_t capacity = self->capacity;
    if (FAULT(GROWS_WHEN_JUST_FULL)) required++;
    if (required <= capacity) return capacity;
    if (self->config.growth == ECSUITE_GROW_STEP) {
        uint64_t step = self->config.growth_step;
        __uint128_t base = FAULT(STEP_NOT_ROUNDED) ? capacity : 0;
        return base + (required - base + step - 1) / step * step;
    }
    while (capacity < required)
        capacity +=
            capacity > LEAST_DOUBLING || FAULT(DOUBLING_WITHOUT_FLOOR) ? capacity : LEAST_DOUBLING;
    return capacity;
}

ecsuite_status slots_reserve(store *self, uint64_t more) {
    if (more <= self->free.count) return ECSUITE_OK;
    __uint128_t required = (__uint128_t)self->handed_out + (more - self->free.count);
    if (FAULT(RESERVE_WRAPS)) required = (uint64_t)required;
    __uint128_t capacity = grown_capacity(self, required);
    if (capacity > UINT64_MAX) return ECSUITE_OVERFLOW;
    if (required > MOST_SLOTS) return ECSUITE_LIMIT;
    self->capacity = (uint64_t)capacity;
    return ECSUITE_OK;
}

static uint32_t take_new(store *self) {
    self->capacity = (uint64_t)grown_capacity(self, self->handed_out + 1);
    if (self->handed_out == self->slots.count) array_push(&self->slots, (slot){0});
    return self->handed_out++;
}

uint32_t slot_take(store *self) {
    return self->free.count > 0 ? self->free.items[--self->free.count] : take_new(self);
}

void slots_take_many(store *self, size_t count, slot_list *taken) {
    size_t recycled = count < self->free.count ? count : self->free.count;
    for (size_t i = 1; i <= recycled; i++)
        array_push(taken, self->free.items[self->free.count - i]);
    if (FAULT(BULK_SPAWN_SHORT_FREE_LIST) && recycled > 0 && recycled < count)
        array_push(taken, self->free.items[0]);
    if (!FAULT(BULK_SPAWN_STALE_FREE_LIST)) self->free.count -= recycled;
    while (taken->count < count) array_push(taken, take_new(self));
}

void slot_release(store *self, uint32_t index, bool new_generation) {
    slot *freed = slot_at(self, index);
    if (new_generation && !FAULT(SLOT_KEEPS_GENERATION)) freed->generation++;
    if (!FAULT(GENERATION_SPILLS)) freed->generation %= GENERATIONS;
    freed->stamps.count = 0;
    array_push(&self->free, index);
}
