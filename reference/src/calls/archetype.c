#include "base/sanitizer.h"
#include "calls/spawn.h"
#include "notices/audience.h"
#include "storage/poison.h"
#include "storage/table.h"
#include "storage/types.h"
#include "transactions/latch.h"
#include <recs/archetype.h>

static size_t archetype_bytes(size_t id_count) {
    return sizeof(recs_archetype) + id_count * (sizeof(recs_value) + sizeof(recs_lane *));
}

static recs_status check_ids(const recs_world *world, const recs_id *ids, size_t count) {
    if (count != 0 && !ids) return RECS_INVALID;
    for (size_t i = 0; i < count; i++) {
        RECS_TRY(recs_id_check(world, ids[i]));
        recs_id key = recs_type_of(world, ids[i])->exclusive ? recs_pair(ids[i], RECS_ANY) : ids[i];
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (recs_id_matches(ids[earlier], key)) return RECS_INVALID;
        }
    }
    return RECS_OK;
}

static recs_status create(recs_world *world, const recs_id *ids, size_t count,
                          recs_archetype **created) {
    if (world->frozen) return RECS_ITERATING;
    RECS_TRY(check_ids(world, ids, count));
    recs_archetype *archetype = recs_allocate(world, archetype_bytes(count), RECS_WORD_ALIGNMENT);
    if (!archetype) return RECS_NO_MEMORY;
    *archetype = (recs_archetype){.world = world,
                                  .table = world->core.tables[RECS_DETAIL_DEAD_TABLE],
                                  .ids = (recs_value *)(void *)(archetype + 1),
                                  .id_count = count,
                                  .live_mark = RECS_LIVE_MARK,
                                  .next = world->archetypes};
    archetype->lanes = (recs_lane **)(void *)(archetype->ids + count);
    for (size_t i = 0; i < count; i++) archetype->ids[i] = (recs_value){.id = ids[i]};
    if (archetype->next) archetype->next->previous = archetype;
    *created = world->archetypes = archetype;
    return RECS_OK;
}

recs_status recs_archetype_create(recs_world *world, const recs_id *ids, size_t count,
                                  recs_archetype **archetype) {
    *archetype = NULL;
    recs_write_begin(world);
    return recs_write_end(world, create(world, ids, count, archetype));
}

recs_archetype *recs_archetype_new(recs_world *world, const recs_id *ids, size_t count) {
    recs_archetype *archetype;
    recs_archetype_create(world, ids, count, &archetype);
    return archetype;
}

void recs_archetype_free(recs_archetype *archetype) {
    if (!archetype) return;
    recs_require_live(archetype->live_mark, "recs_archetype_free of an archetype");
    archetype->live_mark = 0;
    recs_world *world = archetype->world;
    recs_lock(world);
    *(archetype->previous ? &archetype->previous->next : &world->archetypes) = archetype->next;
    if (archetype->next) archetype->next->previous = archetype->previous;
    if (recs_table_index(archetype->table) != RECS_DETAIL_DEAD_TABLE) {
        *archetype->link_of_table = archetype->next_of_table;
        if (archetype->next_of_table)
            archetype->next_of_table->link_of_table = archetype->link_of_table;
    }
    recs_unlock(world);
    recs_release(world, archetype, archetype_bytes(archetype->id_count), RECS_WORD_ALIGNMENT);
}

/* The inline path serves when the first ids are exactly those with a lane, and none is pooled. */
static void adopt_table(recs_archetype *archetype, recs_table *table) {
    archetype->table = table;
    archetype->next_of_table = table->archetypes;
    if (table->archetypes) table->archetypes->link_of_table = &archetype->next_of_table;
    archetype->link_of_table = &table->archetypes;
    table->archetypes = archetype;
    archetype->inline_count = archetype->filling_count = SIZE_MAX;
    for (size_t i = 0; i < archetype->id_count; i++) {
        const recs_link *link = recs_table_link(table, recs_key_of(archetype->ids[i].id));
        if (!link || (link->lane != 0) != (i < table->lane_count - 1)) return;
        archetype->lanes[i] = recs_table_lanes(table) + link->lane;
    }
    archetype->filling_count = table->lane_count - 1;
    /* The inline path would neither unpoison its row nor keep a notice. */
    if (!RECS_ASAN && !recs_table_is_noticed(archetype->world, table))
        archetype->inline_count = archetype->filling_count;
}

static recs_status prepare(recs_archetype *archetype, const recs_data *values, size_t value_count,
                           size_t count) {
    recs_world *world = archetype->world;
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (value_count > archetype->id_count) return RECS_INVALID;
    for (size_t i = 0; i < archetype->id_count; i++) {
        archetype->ids[i].data = i < value_count ? values[i].data : NULL;
        archetype->ids[i].size = i < value_count ? values[i].size : 0;
    }
    recs_values all = {archetype->ids, archetype->id_count};
    RECS_TRY(recs_values_check(world, all, 1));
    RECS_TRY(recs_slots_check(world, count));
    if (recs_table_index(archetype->table) != RECS_DETAIL_DEAD_TABLE) return RECS_OK;
    recs_table *table;
    RECS_TRY(recs_values_table(world, all, &table));
    adopt_table(archetype, table);
    return RECS_OK;
}

recs_status recs_archetype_reserve(recs_archetype *archetype, size_t count) {
    recs_world *world = archetype->world;
    recs_values all = {archetype->ids, archetype->id_count};
    recs_write_begin(world);
    recs_status status = prepare(archetype, NULL, 0, count);
    if (status == RECS_OK) status = recs_spawn_reserve(world, archetype->table, count, all);
    return recs_write_end(world, status);
}

static RECS_NOINLINE recs_status spawn_checked(recs_archetype *archetype, const recs_data *values,
                                               size_t value_count, recs_entity *entity) {
    recs_world *world = archetype->world;
    recs_values all = {archetype->ids, archetype->id_count};
    recs_write_begin(world);
    recs_status status = prepare(archetype, values, value_count, 1);
    if (status == RECS_OK) status = recs_spawn_into(world, archetype->table, 1, all, entity);
    return recs_write_end(world, status);
}

static RECS_NOINLINE recs_status spawn_noticed(recs_archetype *archetype, const recs_data *values,
                                               size_t value_count, recs_entity *entity) {
    if (!recs_archetype_is_ready(archetype, &archetype->filling_count, values, value_count))
        return spawn_checked(archetype, values, value_count, entity);
    recs_world *world = archetype->world;
    recs_table *table = archetype->table;
    const recs_audience *audience = recs_audience_of_spawn(world, table);
    if (!audience) return spawn_checked(archetype, values, value_count, entity);
    recs_entity spawned = recs_core_take_slot(&world->core);
    recs_unpoison_rows(table, 1);
    uint32_t row = recs_core_place(&world->core, table, spawned);
    recs_lane *const *lanes = archetype->lanes;
    for (size_t i = 0; i < value_count; i++)
        recs_copy(lanes[i]->data + row * values[i].size, values[i].data, values[i].size);
    recs_audience_tell(audience, (recs_location){spawned, table, row}, false);
    if (entity) *entity = spawned;
    return RECS_OK;
}

recs_status recs_detail_spawn_as(recs_archetype *archetype, const recs_data *values,
                                 size_t value_count, recs_entity *entity) {
    return recs_may_tell_directly(archetype->world)
               ? spawn_noticed(archetype, values, value_count, entity)
               : spawn_checked(archetype, values, value_count, entity);
}
