/* The rows of a table. Reserve and unpin may fail and change nothing that a user can see; the
 * calls that then move rows cannot fail. */
#ifndef RECS_ROWS_H
#define RECS_ROWS_H

#include "storage/poison.h"
#include "storage/slots.h"
#include "storage/table.h"
#include <recs/detail/copy.h>

/* Scans that read a table's block. If the table leaves the block, the pin keeps it. */
typedef struct recs_pin {
    size_t scans;
    recs_table *table;
    recs_block block;
} recs_pin;

recs_status recs_rows_grow(recs_world *world, recs_table *table, size_t extra);
/* To the capacity that a table with these rows would have grown to. */
recs_status recs_rows_shrink(recs_world *world, recs_table *table);
recs_status recs_rows_clone(recs_world *world, recs_table *table);
void recs_rows_release(recs_world *world, recs_table *table);

/* Needed before rows are added. Scans never look past their own rows, so pins do not matter. */
static inline recs_status recs_rows_reserve(recs_world *world, recs_table *table, size_t extra) {
    if (extra <= table->block.rows - table->count) return RECS_OK;
    return recs_rows_grow(world, table, extra);
}

/* Needed before rows are written or removed. */
static inline recs_status recs_rows_unpin(recs_world *world, recs_table *table) {
    return table->pin ? recs_rows_clone(world, table) : RECS_OK;
}

/* Null when out of memory. */
recs_pin *recs_pin_take(recs_world *world, recs_table *table);
void recs_pin_drop(recs_world *world, recs_pin *pin);

/* The last row's entity takes over `row`. Its values must follow. */
RECS_INLINE void recs_rows_close_gap(recs_core *core, recs_table *table, size_t row, size_t last) {
    recs_entity *entities = recs_table_entities(table);
    recs_entity moved = entities[last];
    entities[row] = moved;
    core->records[recs_slot_of(moved)] =
        recs_record_make(table->place, (uint32_t)row, (uint16_t)moved.bits);
}

/* Leaves the record of the entity that goes to the caller. */
RECS_INLINE void recs_rows_remove(recs_core *core, recs_table *table, uint32_t row) {
    size_t last = --table->count;
    if (row == last) {
        recs_poison_rows(table, 1);
        return;
    }
    recs_rows_close_gap(core, table, row, last);
    const recs_lane *lane = recs_table_lanes(table);
    for (const recs_lane *end = lane + table->lane_count; ++lane != end;) {
        size_t size = lane->size;
        recs_copy(lane->data + row * size, lane->data + last * size, size);
    }
    recs_poison_rows(table, 1);
}

/* Leaves every record to the caller. A scan may still read a pinned table that is about to go. */
static inline void recs_rows_clear(recs_table *table) {
    size_t count = table->count;
    table->count = 0;
    if (!table->pin) recs_poison_rows(table, count);
}

/* Moves an entity along one edge. `gained` is the lane that only `to` has, or `lost` the one that
 * only its present table has; the other, or both, are 0. A gained value is left as it is. */
RECS_INLINE void recs_rows_step(recs_core *core, const recs_location *at, recs_table *to,
                                size_t gained, size_t lost) {
    recs_table *from = at->table;
    size_t row = at->row, last = --from->count;
    recs_rows_close_gap(core, from, row, last);
    recs_unpoison_rows(to, 1);
    size_t new_row = recs_core_place(core, to, at->entity);
    const recs_lane *source = recs_table_lanes(from), *target = recs_table_lanes(to);
    const recs_lane *skipped = target + gained, *dropped = source + lost;
    for (const recs_lane *end = source + from->lane_count; ++source != end;) {
        size_t size = source->size;
        unsigned char *values = source->data;
        if (source != dropped) {
            if (++target == skipped) target++;
            recs_copy(target->data + new_row * size, values + row * size, size);
        }
        recs_copy(values + row * size, values + last * size, size);
    }
    recs_poison_rows(from, 1);
}

/* Moves an entity to any other table. The values that it gains are left as they are. */
void recs_rows_move(recs_world *world, const recs_location *at, recs_table *to);

/* For a table of one row, and the one that takes its place with a key more or fewer. The second
 * call passes on the row, and the block too if the lanes are the same. */
recs_status recs_rows_reserve_successor(recs_world *world, const recs_table *table,
                                        recs_table *successor);
void recs_rows_succeed(recs_table *table, recs_table *successor);

/* Moves every entity to a table that has no key more. */
void recs_rows_move_all(recs_world *world, recs_table *from, recs_table *to);

#endif
