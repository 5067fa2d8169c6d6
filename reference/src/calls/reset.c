#include "notices/journal.h"
#include "storage/block.h"
#include "storage/rows.h"
#include "storage/tables.h"
#include "storage/types.h"
#include "transactions/latch.h"

/* What a shrinking reset allocates before it changes anything. */
typedef struct spares {
    recs_array tables;
    recs_map ids;
} spares;

static bool outlives_reset(const recs_world *world, uint32_t slot) {
    return slot == 0 || recs_record_table(world->core.records[slot]) == RECS_DETAIL_COMPONENT_TABLE;
}

static bool mentions_only_components(const recs_world *world, const recs_table *table) {
    for (uint32_t i = 0; i < table->key_count; i++) {
        if (!outlives_reset(world, recs_key_first(table->keys[i]))) return false;
        if (!outlives_reset(world, recs_key_target(table->keys[i]))) return false;
    }
    return true;
}

static void empty_tables(recs_world *world, bool shrink) {
    for (size_t i = RECS_DETAIL_ROOT_TABLE; i < world->tables.count; i++) {
        recs_table *table = world->core.tables[i];
        recs_rows_clear(table);
        if (table->key_count != 0 && (shrink || !mentions_only_components(world, table))) {
            recs_tables_delete(world, table);
        }
    }
}

static void release_capacity(recs_world *world, const spares *spare) {
    recs_tables_shrink(world, spare->tables);
    recs_map_release(world, &world->ids);
    world->ids = spare->ids;
    recs_block_release(world, &world->pair_mark_block);
    recs_block_release(world, &world->mark_block);
    world->core.marks = NULL;
    world->core.mark_count = 0;
}

static recs_status reset_slots(recs_world *world, bool shrink, spares *spare) {
    if (shrink) {
        RECS_TRY(recs_array_reserve(world, &spare->tables, RECS_DETAIL_ROOT_TABLE + 1,
                                    sizeof(recs_table *)));
        RECS_TRY(recs_map_resize(world, &spare->ids, world->settings.initial_buckets));
    }
    return recs_slots_reset(world, shrink);
}

static recs_status reset(recs_world *world, bool shrink) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (world->tx_count != 0) return RECS_BUSY;
    for (uint32_t slot = 1; world->noticing.is_on && slot < world->core.fresh_slot; slot++) {
        RECS_TRY(recs_notice_death(world, recs_entity_in(world, slot)));
    }
    spares spare = {0};
    recs_status status = reset_slots(world, shrink, &spare);
    if (status != RECS_OK) {
        recs_array_release(world, &spare.tables);
        recs_map_release(world, &spare.ids);
        return status;
    }
    empty_tables(world, shrink);
    for (size_t i = 0; i < world->components.count; i++) {
        recs_component_clear(world, recs_component_at(world, i), shrink);
    }
    if (shrink) {
        release_capacity(world, &spare);
    } else if (world->core.marks) {
        memset(world->core.marks, 0, world->core.mark_count * sizeof *world->core.marks);
    }
    return RECS_OK;
}

recs_status recs_reset(recs_world *world, recs_reset_mode mode) {
    if ((unsigned)mode > RECS_RESET_SHRINK) return RECS_INVALID;
    recs_write_begin(world);
    return recs_write_end(world, reset(world, mode == RECS_RESET_SHRINK));
}
