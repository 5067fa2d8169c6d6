/* Stamping and finding the ticks that rows and pool members carry. */
#include "conformance/faulty/notices.h"

static void stamp_ticks(store *self, uint32_t index, key k, bool gained) {
    /* A later tracker starts after every tick that there is. */
    if (self->trackers.count == 0) return;
    ticks *stamped;
    if (pool_of(self, k)) {
        stamped = pool_ticks(self, k, index);
    } else {
        const slot *holder = slot_at(self, index);
        ptrdiff_t found = table_search(holder->table, k);
        require(found >= 0, "a column to stamp is missing");
        holder->table->columns[found].newest_tick = self->tick;
        stamped = &holder->table->columns[found].ticks[holder->row];
    }
    stamped->changed = self->tick;
    if (gained) stamped->added = self->tick;
}

void ticks_stamp_gain(store *self, uint32_t index, key k) {
    stamp_ticks(self, index, k, true);
}

void ticks_stamp_write(store *self, uint32_t index, key k) {
    stamp_ticks(self, index, k, false);
}

static bool is_after(const ticks *carried, bool gains, uint32_t since) {
    return (gains ? carried->added : carried->changed) > since;
}

void ticks_collect(store *self, key k, bool gains, uint32_t since, slot_list *into) {
    for (uint32_t index = 1; pool_of(self, k) && index < self->handed_out; index++) {
        const ticks *carried = pool_ticks(self, k, index);
        if (carried && is_after(carried, gains, since)) array_push(into, index);
    }
    for (size_t t = 0; t < self->tables.count; t++) {
        const table *holders = self->tables.items[t];
        ptrdiff_t found = table_search(holders, k);
        if (found < 0 || holders->columns[found].newest_tick <= since) continue;
        for (size_t row = 0; row < holders->count; row++)
            if (is_after(&holders->columns[found].ticks[row], gains, since))
                array_push(into, (uint32_t)holders->entities[row]);
    }
}
