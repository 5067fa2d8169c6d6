#include "storage/rows.h"

#include "query/cache.h"
#include "storage/block.h"
#include "storage/growth.h"

static recs_block_shape shape_of(const recs_table *table) {
    return (recs_block_shape){recs_table_lanes(table), table->lane_count, table->count, false};
}

static void leave_block(recs_world *world, recs_table *table, recs_block *block) {
    if (!table->pin) {
        recs_block_release(world, block);
        return;
    }
    table->pin->block = *block;
    table->pin->table = NULL;
    table->pin = NULL;
    world->pin_count--;
    world->history.bytes += block->bytes;
    *block = (recs_block){0};
}

static recs_status relocate(recs_world *world, recs_table *table, size_t rows) {
    recs_block old = {0};
    RECS_TRY(
        recs_block_move(world, &table->block, shape_of(table), rows, table->pin ? &old : NULL));
    recs_poison_rows(table, rows - table->count);
    recs_routes_update(world, table);
    recs_queries_update_table(table);
    leave_block(world, table, &old);
    return RECS_OK;
}

recs_status recs_rows_grow(recs_world *world, recs_table *table, size_t extra) {
    size_t rows = table->block.rows;
    RECS_TRY(recs_grow_rows(&world->settings, table->count + extra, &rows));
    if (!recs_block_extend(world, &table->block, shape_of(table), rows)) {
        RECS_TRY(relocate(world, table, rows));
    }
    world->array_resizes++;
    return RECS_OK;
}

recs_status recs_rows_shrink(recs_world *world, recs_table *table) {
    size_t rows = 0;
    RECS_TRY(recs_grow_rows(&world->settings, table->count, &rows));
    return rows < table->block.rows ? relocate(world, table, rows) : RECS_OK;
}

recs_status recs_rows_clone(recs_world *world, recs_table *table) {
    return relocate(world, table, table->block.rows);
}

void recs_rows_release(recs_world *world, recs_table *table) {
    if (!table->pin) recs_block_retire(world, &table->block);
    leave_block(world, table, &table->block);
}

recs_pin *recs_pin_take(recs_world *world, recs_table *table) {
    if (!table->pin) {
        table->pin = recs_allocate(world, sizeof *table->pin, RECS_WORD_ALIGNMENT);
        if (!table->pin) return NULL;
        *table->pin = (recs_pin){.table = table};
        world->pin_count++;
    }
    table->pin->scans++;
    return table->pin;
}

void recs_pin_drop(recs_world *world, recs_pin *pin) {
    if (--pin->scans != 0) return;
    if (pin->table) {
        pin->table->pin = NULL;
        world->pin_count--;
    }
    world->history.bytes -= pin->block.bytes;
    recs_block_release(world, &pin->block);
    recs_release(world, pin, sizeof *pin, RECS_WORD_ALIGNMENT);
}

/* Copies the values that both tables have to the end of `to`. */
static void copy_common(const recs_table *from, size_t row, size_t count, const recs_table *to) {
    uint32_t position = 0;
    for (uint32_t i = 0; i < from->key_count; i++) {
        uint32_t lane = from->links[i].lane;
        if (lane == 0) continue;
        while (position < to->key_count && to->keys[position] < from->keys[i]) position++;
        if (position == to->key_count) return;
        if (to->keys[position] != from->keys[i]) continue;
        unsigned char *target = recs_table_value(to, to->links[position].lane, to->count);
        size_t size = recs_table_lanes(from)[lane].size;
        if (count == 1) {
            recs_copy(target, recs_table_value(from, lane, row), size);
        } else {
            memcpy(target, recs_table_value(from, lane, row), count * size);
        }
    }
}

void recs_rows_move(recs_world *world, const recs_location *at, recs_table *to) {
    recs_unpoison_rows(to, 1);
    copy_common(at->table, at->row, 1, to);
    recs_rows_remove(&world->core, at->table, at->row);
    recs_core_place(&world->core, to, at->entity);
}

recs_status recs_rows_reserve_successor(recs_world *world, const recs_table *table,
                                        recs_table *successor) {
    if (successor->lane_count == table->lane_count) return RECS_OK;
    return recs_block_move(world, &successor->block, shape_of(successor), table->block.rows, NULL);
}

void recs_rows_succeed(recs_table *table, recs_table *successor) {
    if (successor->lane_count == table->lane_count) {
        memcpy(recs_table_lanes(successor), recs_table_lanes(table),
               table->lane_count * sizeof(recs_lane));
        successor->block = table->block;
        table->block = (recs_block){0};
    } else {
        recs_table_entities(successor)[0] = recs_table_entities(table)[0];
        copy_common(table, 0, 1, successor);
    }
    successor->count = 1;
    recs_poison_rows(successor, successor->block.rows - 1);
}

void recs_rows_move_all(recs_world *world, recs_table *from, recs_table *to) {
    recs_unpoison_rows(to, from->count);
    copy_common(from, 0, from->count, to);
    for (uint32_t row = 0; row < from->count; row++) {
        recs_core_place(&world->core, to, recs_table_entities(from)[row]);
    }
    recs_rows_clear(from);
}
