#include "toy.h"

#include <stdlib.h>
#include <string.h>

#define NO_SLOT UINT32_MAX

enum { MASK_BITS = 32 };

typedef struct slot {
    uint32_t generation; /* odd while the slot is in use */
    uint32_t next_free;
} slot;

struct toy_world {
    slot *slots;
    size_t count, capacity;
    uint32_t first_free;
    unsigned component_count;
    size_t sizes[TOY_MOST_COMPONENTS];
    char *columns[TOY_MOST_COMPONENTS];
    /* For each MASK_BITS components, which of them each slot holds. */
    uint32_t *masks[TOY_MOST_COMPONENTS / MASK_BITS];
};

static void *resize(void *block, size_t size) {
    void *resized = realloc(block, size ? size : 1);
    if (!resized) abort();
    return resized;
}

toy_world *toy_new(void) {
    toy_world *world = resize(NULL, sizeof *world);
    *world = (toy_world){.first_free = NO_SLOT};
    return world;
}

void toy_free(toy_world *world) {
    for (unsigned i = 0; i < world->component_count; i++) free(world->columns[i]);
    for (unsigned i = 0; i * MASK_BITS < world->component_count; i++) free(world->masks[i]);
    free(world->slots);
    free(world);
}

unsigned toy_register(toy_world *world, size_t size) {
    unsigned component = world->component_count++;
    world->sizes[component] = size;
    world->columns[component] = resize(NULL, size * world->capacity);
    if (component % MASK_BITS == 0) {
        size_t bytes = world->capacity * sizeof(uint32_t);
        world->masks[component / MASK_BITS] = memset(resize(NULL, bytes), 0, bytes);
    }
    return component;
}

static toy_entity entity_in(const toy_world *world, size_t index) {
    return (toy_entity)world->slots[index].generation << 32 | index;
}

static uint32_t *mask_of(const toy_world *world, size_t index, unsigned component) {
    return &world->masks[component / MASK_BITS][index];
}

static bool holds(const toy_world *world, size_t index, unsigned component) {
    return *mask_of(world, index, component) >> component % MASK_BITS & 1;
}

void toy_reserve(toy_world *world, size_t capacity) {
    if (capacity <= world->capacity) return;
    world->capacity = capacity;
    world->slots = resize(world->slots, capacity * sizeof(slot));
    for (unsigned i = 0; i < world->component_count; i++)
        world->columns[i] = resize(world->columns[i], capacity * world->sizes[i]);
    for (unsigned i = 0; i * MASK_BITS < world->component_count; i++)
        world->masks[i] = resize(world->masks[i], capacity * sizeof(uint32_t));
}

toy_entity toy_spawn(toy_world *world) {
    size_t index = world->first_free;
    if (index == NO_SLOT) {
        if (world->count == world->capacity)
            toy_reserve(world, world->count ? 2 * world->count : 64);
        index = world->count++;
        world->slots[index] = (slot){0};
    } else {
        world->first_free = world->slots[index].next_free;
    }
    for (unsigned i = 0; i * MASK_BITS < world->component_count; i++) world->masks[i][index] = 0;
    world->slots[index].generation++;
    return entity_in(world, index);
}

bool toy_alive(const toy_world *world, toy_entity entity) {
    uint32_t index = (uint32_t)entity;
    return (entity >> 32 & 1) && index < world->count && entity_in(world, index) == entity;
}

void toy_destroy(toy_world *world, toy_entity entity) {
    if (!toy_alive(world, entity)) return;
    slot *freed = &world->slots[(uint32_t)entity];
    *freed = (slot){.generation = freed->generation + 1, .next_free = world->first_free};
    world->first_free = (uint32_t)entity;
}

void *toy_get(const toy_world *world, toy_entity entity, unsigned component) {
    if (!holds(world, (uint32_t)entity, component)) return NULL;
    return world->columns[component] + (uint32_t)entity * world->sizes[component];
}

void *toy_add(toy_world *world, toy_entity entity, unsigned component) {
    void *held = toy_get(world, entity, component);
    if (held) return held;
    *mask_of(world, (uint32_t)entity, component) |= 1U << component % MASK_BITS;
    size_t size = world->sizes[component];
    return memset(world->columns[component] + (uint32_t)entity * size, 0, size);
}

void toy_remove(toy_world *world, toy_entity entity, unsigned component) {
    uint32_t *mask = mask_of(world, (uint32_t)entity, component);
    component %= MASK_BITS;
    *mask &= ~(1U << component);
}

static bool passes(const toy_world *world, size_t index, const toy_filter *filter) {
    for (size_t i = 0; i < filter->all_count; i++)
        if (!holds(world, index, filter->all[i])) return false;
    for (size_t i = 0; i < filter->none_count; i++)
        if (holds(world, index, filter->none[i])) return false;
    return true;
}

toy_entity toy_next(const toy_world *world, const toy_filter *filter, size_t *cursor) {
    for (size_t index = *cursor; index < world->count; index++) {
        if (!passes(world, index, filter) || !(world->slots[index].generation & 1)) continue;
        *cursor = index + 1;
        return entity_in(world, index);
    }
    return 0;
}
