#include "storage/slots.h"

#include "storage/block.h"
#include "storage/growth.h"
#include "storage/poison.h"

/* Slots that a shrinking reset dropped, up to `end`. They restart at `generation`, so that no old
 * handle revives. The runs ascend, and while any lies beyond the capacity no slot is fresh. */
typedef struct dormant_run {
    uint32_t end;
    uint16_t least;
    uint16_t generation;
} dormant_run;

/* Slots whose generations are this close share a run, and skip ahead to the highest. */
#define RUN_TOLERANCE 64

static recs_lane record_lane(const recs_world *world) {
    return (recs_lane){(unsigned char *)world->core.records, sizeof(recs_record), 8};
}

static void adopt_records(recs_world *world, const recs_lane *lane) {
    world->core.records = (recs_record *)(void *)lane->data;
    recs_world_update_bounds(world);
}

static recs_status grow_records(recs_world *world, size_t capacity) {
    recs_lane lane = record_lane(world);
    recs_block_shape shape = {&lane, 1, world->core.fresh_slot, true};
    RECS_TRY(recs_block_grow(world, &world->record_block, shape, capacity));
    adopt_records(world, &lane);
    return RECS_OK;
}

recs_status recs_slots_init(recs_world *world) {
    RECS_TRY(grow_records(world, world->settings.initial_capacity));
    world->core.fresh_slot = 1;
    return RECS_OK;
}

/* Links from the top down, so that the lowest slot is reused first. */
static void link_free_slots(recs_world *world, uint32_t first, uint32_t end) {
    recs_core *core = &world->core;
    for (uint32_t slot = end; slot-- > first;) {
        recs_record record = core->records[slot];
        if (recs_record_table(record) != RECS_DETAIL_DEAD_TABLE) continue;
        if ((uint16_t)record == RECS_RETIRED) {
            world->retired_count++;
            continue;
        }
        core->records[slot] = recs_record_make(0, core->free_slot, (uint16_t)record);
        core->free_slot = slot;
        core->free_count++;
    }
}

static void wake_dormant_slots(recs_world *world) {
    const dormant_run *runs = world->dormant.items;
    recs_core *core = &world->core;
    uint32_t first = core->fresh_slot;
    for (size_t i = 0; i < world->dormant.count; i++) {
        while (core->fresh_slot < runs[i].end && core->fresh_slot < world->record_block.rows) {
            core->records[core->fresh_slot++] = runs[i].generation;
        }
    }
    link_free_slots(world, first, core->fresh_slot);
    if (core->fresh_slot >= runs[world->dormant.count - 1].end) {
        recs_array_release(world, &world->dormant);
    }
}

static recs_status capacity_for(const recs_world *world, size_t count, size_t *capacity) {
    *capacity = world->record_block.rows;
    if (count > SIZE_MAX - recs_slots_in_use(world)) return RECS_OVERFLOW;
    return recs_grow_slots(&world->settings, recs_slots_in_use(world) + count, capacity);
}

recs_status recs_slots_check(const recs_world *world, size_t count) {
    size_t capacity;
    if (count <= RECS_MAX_SLOTS - recs_slots_in_use(world)) return RECS_OK;
    return capacity_for(world, count, &capacity);
}

recs_status recs_slots_reserve(recs_world *world, size_t count) {
    /* One round is enough unless retired slots wake. */
    while (count > world->record_block.rows - recs_slots_in_use(world)) {
        size_t capacity;
        RECS_TRY(capacity_for(world, count, &capacity));
        RECS_TRY(grow_records(world, capacity));
        world->resizes++;
        if (world->dormant.count != 0) wake_dormant_slots(world);
    }
    return RECS_OK;
}

void recs_slots_fill(recs_world *world, recs_table *table, size_t count) {
    recs_core *core = &world->core;
    recs_record *records = core->records;
    recs_unpoison_rows(table, count);
    recs_entity *entity = recs_table_entities(table) + table->count;
    recs_record place = recs_record_make(table->place, table->count, 0);
    const uint64_t one = UINT64_C(1) << RECS_DETAIL_INDEX_SHIFT;
    size_t reused = count < core->free_count ? count : core->free_count;

    uint64_t slot = core->free_slot;
    for (const recs_entity *end = entity + reused; entity != end;) {
        /* Free slots mostly ascend. Within a run the next load need not wait for this one. */
        uint64_t bits = slot << RECS_DETAIL_INDEX_SHIFT;
        recs_record *next = records + slot, record;
        do {
            record = *next;
            *next++ = place | (uint16_t)record;
            entity++->bits = bits | (uint16_t)record;
            place += one;
            bits += one;
        } while (entity != end && (record ^ bits) < one);
        slot = record >> RECS_DETAIL_INDEX_SHIFT;
    }
    core->free_slot = (uint32_t)slot;
    core->free_count -= (uint32_t)reused;

    slot = core->fresh_slot;
    for (size_t i = 0; i < count - reused; i++, slot++, place += one) {
        records[slot] = place;
        entity[i].bits = slot << RECS_DETAIL_INDEX_SHIFT;
    }
    core->fresh_slot = (uint32_t)slot;
    table->count += (uint32_t)count;
}

static uint16_t next_generation(recs_record record) {
    return (uint16_t)(record + (recs_record_table(record) != RECS_DETAIL_DEAD_TABLE));
}

static bool extend_run(dormant_run *run, dormant_run next) {
    uint16_t least = next.least < run->least ? next.least : run->least;
    uint16_t most = next.generation > run->generation ? next.generation : run->generation;
    if (most - least > (most == RECS_RETIRED ? 0 : RUN_TOLERANCE)) return false;
    *run = (dormant_run){next.end, least, most};
    return true;
}

static recs_status add_run(recs_world *world, recs_array *runs, dormant_run next) {
    dormant_run *known = runs->items;
    if (runs->count != 0 && extend_run(&known[runs->count - 1], next)) return RECS_OK;
    return recs_array_append(world, runs, &next, 1, sizeof next);
}

static recs_status list_dormant_slots(recs_world *world, size_t first, recs_array *runs) {
    for (size_t slot = first; slot < world->core.fresh_slot; slot++) {
        uint16_t generation = next_generation(world->core.records[slot]);
        RECS_TRY(add_run(world, runs, (dormant_run){(uint32_t)slot + 1, generation, generation}));
    }
    const dormant_run *older = world->dormant.items;
    for (size_t i = 0; i < world->dormant.count; i++) {
        if (older[i].end > world->core.fresh_slot) RECS_TRY(add_run(world, runs, older[i]));
    }
    return RECS_OK;
}

static bool stays(recs_record record, bool with_entities) {
    size_t table = recs_record_table(record);
    return with_entities ? table != RECS_DETAIL_DEAD_TABLE : table == RECS_DETAIL_COMPONENT_TABLE;
}

/* The caller links the free slots anew. */
static recs_status shrink_records(recs_world *world, bool keeps_entities) {
    recs_core *core = &world->core;
    size_t required = core->fresh_slot;
    while (required > 1 && !stays(core->records[required - 1], keeps_entities)) required--;
    size_t capacity = world->settings.initial_capacity;
    RECS_TRY(recs_grow_slots(&world->settings, required, &capacity));
    if (capacity >= world->record_block.rows) return RECS_OK;

    uint32_t kept = capacity < core->fresh_slot ? (uint32_t)capacity : core->fresh_slot;
    recs_array runs = {0};
    recs_lane lane = record_lane(world);
    recs_block_shape shape = {&lane, 1, kept, true};
    recs_status status = list_dormant_slots(world, kept, &runs);
    if (status == RECS_OK) {
        status = recs_block_move(world, &world->record_block, shape, capacity, NULL);
    }
    if (status != RECS_OK) {
        recs_array_release(world, &runs);
        return status;
    }
    recs_array_release(world, &world->dormant);
    world->dormant = runs;
    core->fresh_slot = kept;
    adopt_records(world, &lane);
    return RECS_OK;
}

static void relink_free_slots(recs_world *world) {
    world->core.free_slot = world->core.free_count = world->retired_count = 0;
    link_free_slots(world, 1, world->core.fresh_slot);
}

recs_status recs_slots_reset(recs_world *world, bool shrink) {
    if (shrink) RECS_TRY(shrink_records(world, false));
    recs_core *core = &world->core;
    for (uint32_t slot = 1; slot < core->fresh_slot; slot++) {
        recs_record record = core->records[slot];
        if (recs_record_table(record) == RECS_DETAIL_COMPONENT_TABLE) continue;
        core->records[slot] = next_generation(record);
    }
    relink_free_slots(world);
    return RECS_OK;
}

recs_status recs_slots_shrink(recs_world *world) {
    RECS_TRY(shrink_records(world, true));
    relink_free_slots(world);
    return RECS_OK;
}
