/* The rows of a table: growth, swap-remove and migration. */
#include "conformance/faulty/store.h"

#include <string.h>

enum { CHUNK_ROWS = 128, MALLOC_ALIGNMENT = 16, MOVE_BUFFER = 256 };

void *row_value(const table *self, size_t column_index, size_t row) {
    require(row < self->allocated && column_index < self->keys.count, "a row is out of range");
    const column *holder = &self->columns[column_index];
    return holder->data + row * holder->size;
}

static void grow_ticks(column *self, size_t rows, size_t capacity) {
    size_t size = sizeof(ticks);
    if (FAULT(GROWTH_CUTS_TICKS) && self->size < size) size = self->size;
    ticks *grown = xcalloc(capacity, sizeof *grown);
    if (rows > 0) memcpy(grown, self->ticks, rows * size);
    free(self->ticks);
    self->ticks = grown;
}

static void grow_column(column *self, size_t rows, size_t capacity) {
    size_t bytes = capacity * self->size + 2 * self->alignment;
    char *block = xcalloc(1, bytes);
    char *data = block + (self->alignment - (uintptr_t)block % self->alignment);

    /* What malloc gives by chance is given every time, so that the fault replays. */
    if (FAULT(OVER_ALIGNMENT_IGNORED) && self->size > 0 && self->alignment > MALLOC_ALIGNMENT)
        data += MALLOC_ALIGNMENT;
    if (FAULT(EMPTY_TYPE_MISALIGNED) && self->size == 0) data += 1;

    if (rows > 0) memcpy(data, self->data, rows * self->size);
    free(self->block);
    self->block = block;
    self->data = data;
    grow_ticks(self, rows, capacity);
}

static void rows_reserve(table *self, size_t count) {
    if (count <= self->capacity) return;
    size_t capacity = self->capacity ? self->capacity : 2;
    while (capacity < count) capacity *= 2;
    for (size_t i = 0; i < self->keys.count; i++)
        grow_column(&self->columns[i], self->count, capacity);
    self->entities = xreallocarray(self->entities, capacity, sizeof *self->entities);
    self->capacity = self->allocated = capacity;
}

void rows_reserve_for_move(table *self, const table *from) {
    size_t before = self->capacity;
    rows_reserve(self, self->count + from->count);
    if (FAULT(CAPACITY_AFTER_BULK_MOVE) && self->capacity > before) self->capacity += before;
}

static size_t push_row(table *into, ecsuite_entity entity) {
    rows_reserve(into, into->count + 1);
    require(into->count < into->allocated, "a table has overrun its columns");
    for (size_t i = 0; into->count == 0 && i < into->watches.count; i++) {
        into->watches.items[i]->asleep = false;
        if (!FAULT(PENDING_REMOVAL_WINS)) into->watches.items[i]->emptied = false;
    }
    into->entities[into->count] = entity;
    return into->count++;
}

static void copy_last_row(table *self, size_t row) {
    size_t source = self->count - 1;
    if (FAULT(HOLE_IN_EARLY_CHUNK) && row / CHUNK_ROWS < source / CHUNK_ROWS)
        source = row | (CHUNK_ROWS - 1);
    for (size_t i = 0; i < self->keys.count; i++) {
        size_t size = self->columns[i].size;
        if (FAULT(ODD_SIZE_CUT) && size > 1) size -= size % 2;
        memmove(row_value(self, i, row), row_value(self, i, source), size);
        self->columns[i].ticks[row] = self->columns[i].ticks[source];
    }
    self->entities[row] = self->entities[self->count - 1];
}

static void swap_remove(store *self, table *from, size_t row, bool fix_moved) {
    require(row < from->count, "a row to remove is out of range");
    if (row != from->count - 1) {
        copy_last_row(from, row);
        if (fix_moved) slot_at(self, (uint32_t)from->entities[row])->row = row;
    }
    from->count--;
    for (size_t i = 0; from->count == 0 && i < from->watches.count; i++)
        from->watches.items[i]->emptied = true;
}

void row_append(store *self, table *into, uint32_t index) {
    slot_at(self, index)->table = into;
    slot_at(self, index)->row = push_row(into, handle_at(self, index));
}

void row_remove(store *self, uint32_t index) {
    const slot *leaving = slot_at(self, index);
    swap_remove(self, leaving->table, leaving->row, true);
}

static void carry_ticks(column *into, size_t row, ticks carried) {
    into->ticks[row] = carried;
    if (carried.changed > into->newest_tick && !FAULT(MOVE_LEAVES_COLUMN_QUIET))
        into->newest_tick = carried.changed;
}

void row_move(store *self, uint32_t index, table *into) {
    table *from = slot_at(self, index)->table;
    size_t old_row = slot_at(self, index)->row;
    if (from == into) return;
    row_append(self, into, index);

    size_t source = 0;
    for (size_t i = 0; i < into->keys.count; i++) {
        while (source < from->keys.count && from->keys.items[source] < into->keys.items[i])
            source++;
        if (source == from->keys.count || from->keys.items[source] != into->keys.items[i]) continue;
        size_t size = into->columns[i].size;
        if (FAULT(LARGE_VALUE_CUT) && size > MOVE_BUFFER) size = MOVE_BUFFER;
        memcpy(row_value(into, i, into->count - 1), row_value(from, source, old_row), size);
        carry_ticks(&into->columns[i], into->count - 1, from->columns[source].ticks[old_row]);
    }
    swap_remove(self, from, old_row, !FAULT(MOVED_ROW_NOT_FIXED));
}
