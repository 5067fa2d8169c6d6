/* The inline path of recs_spawn_as. With constant sizes it copies values with plain moves. */
#ifndef RECS_DETAIL_SPAWN_H
#define RECS_DETAIL_SPAWN_H

#include <recs/detail/copy.h>
#include <recs/detail/layout.h>
#include <string.h>

struct recs_archetype {
    recs_world *world;
    recs_table *table;    /* table 0, which is always full, until the real one is found */
    size_t inline_count;  /* `filling_count`, or SIZE_MAX if a spawn needs a call */
    size_t filling_count; /* the values that fill a row, or SIZE_MAX for the checked path */
    recs_lane **lanes;    /* by position in `ids` */
    recs_value *ids;      /* the data is filled in for each checked spawn */
    size_t id_count;
    uint32_t live_mark;
    struct recs_archetype *next;
    struct recs_archetype *previous;
    struct recs_archetype *next_of_table;
    struct recs_archetype **link_of_table; /* what points here, while it has a table */
};

RECS_API recs_status recs_detail_spawn_as(recs_archetype *archetype, const recs_data *values,
                                          size_t value_count, recs_entity *entity);

RECS_INLINE bool recs_archetype_is_ready(const recs_archetype *archetype,
                                         const size_t *wanted_count, const recs_data *values,
                                         size_t value_count) {
    const recs_core *core = recs_core_of(archetype->world);
    if (core->change_slots == 0) return false;
    if (core->free_slot == 0 && core->fresh_slot == core->change_slots) return false;
    const recs_table *table = archetype->table;
    if (table->count == table->block.rows || value_count != *wanted_count) return false;
    RECS_UNROLL
    for (size_t i = 0; i < value_count; i++) {
        if (!values[i].data || values[i].size != archetype->lanes[i]->size) return false;
    }
    return true;
}

RECS_INLINE recs_status recs_spawn_as(recs_archetype *archetype, const recs_data *values,
                                      size_t value_count, recs_entity *entity) {
    if (RECS_UNLIKELY(
            !recs_archetype_is_ready(archetype, &archetype->inline_count, values, value_count))) {
        /* A copy keeps the caller's array from escaping, so that its sizes stay constants. */
        recs_data copy[8];
        if (value_count == 0 || value_count > 8) {
            return recs_detail_spawn_as(archetype, values, value_count, entity);
        }
        RECS_UNROLL
        for (size_t i = 0; i < value_count; i++) copy[i] = values[i];
        return recs_detail_spawn_as(archetype, copy, value_count, entity);
    }
    recs_core *core = (recs_core *)(void *)archetype->world;
    recs_lane *const *lanes = archetype->lanes;
    recs_entity spawned = recs_core_take_slot(core);
    size_t row = recs_core_place(core, archetype->table, spawned);
    RECS_UNROLL
    for (size_t i = 0; i < value_count; i++) {
        const size_t size = values[i].size;
        if (RECS_IS_CONSTANT(size)) {
            memcpy(lanes[i]->data + row * size, values[i].data, size);
        } else {
            recs_copy(lanes[i]->data + row * size, (const unsigned char *)values[i].data, size);
        }
    }
    if (entity) *entity = spawned;
    return RECS_OK;
}

#endif
