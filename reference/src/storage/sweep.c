#include "storage/sweep.h"

#include "storage/tables.h"

/* A table of very many ids counts as one more for each of these that it takes. */
#define PLAIN_TABLE_BYTES 4096U

/* Making a table again costs about as much as stepping over it this often. */
#define VISITS_A_TABLE 128

/* A table with more room than this is likely to fill again, and dearer to grow, so it is spared
 * until it has been empty at several sweeps running. */
#define SMALL_BLOCK_BYTES ((size_t)4 << 10)
#define SWEEPS_SPARED 4

void recs_sweep_schedule(recs_world *world) {
    size_t count = recs_table_count(world);
    world->sweep_at = count + (count / 4 > RECS_SPARE_TABLES ? count / 4 : RECS_SPARE_TABLES);
    world->idle_visits = 0;
}

void recs_sweep_schedule_sooner(recs_world *world) {
    size_t latest = 2 * recs_table_count(world) + RECS_SPARE_TABLES;
    if (world->sweep_at > latest) world->sweep_at = latest;
}

/* Other threads read the latch's flags in a shared world, where they are raised already. */
static void set_due(recs_world *world, bool is_due) {
    world->sweep_is_due = is_due;
    if (!world->shared) recs_world_update_latch(world);
}

void recs_sweep_note_table(recs_world *world, const recs_table *table) {
    size_t sooner = table->bytes / PLAIN_TABLE_BYTES;
    world->sweep_at -= sooner < world->sweep_at ? sooner : world->sweep_at;
    if (recs_table_count(world) >= world->sweep_at) set_due(world, true);
}

static bool is_kept(recs_table *table) {
    if (table->count != 0 || table->archetypes || table->pin) {
        table->idle_sweeps = 0;
        return true;
    }
    return table->block.bytes > SMALL_BLOCK_BYTES && table->idle_sweeps++ < SWEEPS_SPARED;
}

void recs_sweep(recs_world *world) {
    if (recs_world_is_held(world)) return;
    /* From the top down, so that the lowest indexes are used again first. */
    for (size_t i = world->tables.count; --i > RECS_DETAIL_ROOT_TABLE;) {
        recs_table *table = world->core.tables[i];
        if (recs_table_index(table) == i && !is_kept(table)) recs_tables_delete(world, table);
    }
    recs_routes_settle_omitted(world);
    recs_sweep_schedule(world);
    set_due(world, false);
}

void recs_sweep_if_idle(recs_world *world, size_t visits) {
    if (visits <= RECS_SPARE_TABLES || world->frozen) return;
    world->idle_visits += visits;
    if (world->idle_visits / VISITS_A_TABLE >= recs_table_count(world)) recs_sweep(world);
}
