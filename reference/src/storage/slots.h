/* Slots: the record of each entity, and the list of those that are free. */
#ifndef RECS_SLOTS_H
#define RECS_SLOTS_H

#include "state.h"

#define RECS_RETIRED (RECS_MAX_GENERATION + 1)

/* Where a live entity is. A component's row is its number. */
typedef struct recs_location {
    recs_entity entity;
    recs_table *table;
    uint32_t row;
} recs_location;

/* True for a live entity, and for one whose spawn is pending. */
static inline bool recs_slot_is_current(const recs_world *world, recs_entity entity) {
    uint64_t slot = recs_slot_of(entity);
    return slot != 0 && slot < world->core.fresh_slot &&
           (uint16_t)world->core.records[slot] == (uint16_t)entity.bits;
}

static inline bool recs_locate(const recs_world *world, recs_entity entity, recs_location *at) {
    uint64_t slot = recs_slot_of(entity);
    if (slot >= world->core.fresh_slot) return false;
    recs_record record = world->core.records[slot];
    if (!recs_record_holds(record, entity)) return false;
    *at = (recs_location){entity, world->core.tables[recs_record_table(record)],
                          recs_record_row(record)};
    return true;
}

/* The same while a change needs no check. A dead slot may pass, with a table that has no edges. */
RECS_INLINE bool recs_locate_movable(const recs_world *world, recs_entity entity,
                                     recs_location *at) {
    const recs_core *core = &world->core;
    recs_record record;
    if (!recs_core_find(core, core->change_slots, entity, &record)) return false;
    *at = (recs_location){entity, core->tables[recs_record_table(record)], recs_record_row(record)};
    return true;
}

static inline bool recs_lives(const recs_world *world, recs_entity entity) {
    recs_location at;
    return recs_locate(world, entity, &at);
}

static inline bool recs_is_component_at(const recs_location *at) {
    return recs_record_table(at->table->place) == RECS_DETAIL_COMPONENT_TABLE;
}

/* The slot with its present generation. */
static inline recs_entity recs_entity_in(const recs_world *world, uint64_t slot) {
    return recs_entity_from_bits(slot << RECS_DETAIL_INDEX_SHIFT |
                                 (uint16_t)world->core.records[slot]);
}

/* Ends the entity's generation, and frees or retires its slot. */
static inline void recs_slot_free(recs_world *world, recs_entity entity) {
    uint32_t slot = recs_entity_index(entity);
    uint16_t generation = (uint16_t)(entity.bits + 1);
    if (RECS_UNLIKELY(generation == RECS_RETIRED)) {
        world->core.records[slot] = RECS_RETIRED;
        world->retired_count++;
        return;
    }
    world->core.records[slot] = recs_record_make(0, world->core.free_slot, generation);
    world->core.free_slot = slot;
    world->core.free_count++;
}

/* Walks the handles that the next spawns will get. There must be room for them. */
typedef struct recs_slot_preview {
    uint32_t free_slot;
    uint32_t fresh_slot;
} recs_slot_preview;

static inline recs_slot_preview recs_slots_preview(const recs_world *world) {
    return (recs_slot_preview){world->core.free_slot, world->core.fresh_slot};
}

static inline recs_entity recs_slots_next(const recs_world *world, recs_slot_preview *preview) {
    uint32_t slot = preview->free_slot;
    if (slot == 0) {
        return recs_entity_from_bits((uint64_t)preview->fresh_slot++ << RECS_DETAIL_INDEX_SHIFT);
    }
    preview->free_slot = recs_record_row(world->core.records[slot]);
    return recs_entity_in(world, slot);
}

static inline size_t recs_slots_in_use(const recs_world *world) {
    return world->core.fresh_slot - world->core.free_count;
}

static inline size_t recs_entity_count(const recs_world *world) {
    return recs_slots_in_use(world) - 1 - world->retired_count - world->claimed_count -
           world->live_component_count;
}

recs_status recs_slots_init(recs_world *world);

/* Refuses a count that could never fit, before anything is allocated for it. */
recs_status recs_slots_check(const recs_world *world, size_t count);

/* Makes sure that `count` slots can be taken. */
recs_status recs_slots_reserve(recs_world *world, size_t count);

/* Spawns into new rows of a table. There must be room in both. Leaves the values unset. */
void recs_slots_fill(recs_world *world, recs_table *table, size_t count);

/* Drops the slots past the last that is in use. None may be claimed by a transaction. */
recs_status recs_slots_shrink(recs_world *world);

/* Frees every slot but the components'. Only with `shrink` can it fail. */
recs_status recs_slots_reset(recs_world *world, bool shrink);

#endif
