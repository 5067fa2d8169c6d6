/* The plan of a call that moves entities out of many tables. It lives in the tables' own scratch
 * fields, so planning needs no memory beyond the room in the destinations. */
#ifndef RECS_MIGRATION_H
#define RECS_MIGRATION_H

#include "storage/rows.h"

typedef enum recs_fate {
    RECS_UNAFFECTED,
    RECS_MIGRATES, /* entities go to `destination` */
    RECS_DROPPED   /* entities die */
} recs_fate;

static inline void recs_migration_add(recs_table **affected, recs_table *table) {
    if (table->fate != RECS_UNAFFECTED) return;
    table->fate = RECS_MIGRATES;
    table->next_affected = *affected;
    *affected = table;
}

/* Makes room in the table's destination, on top of what was planned before. */
static inline recs_status recs_migration_reserve(recs_world *world, const recs_table *table,
                                                 size_t count) {
    table->destination->incoming += (uint32_t)count;
    return recs_rows_reserve(world, table->destination, table->destination->incoming);
}

static inline void recs_migration_end(recs_table *affected) {
    for (recs_table *table = affected; table; table = table->next_affected) {
        if (table->destination) table->destination->incoming = 0;
        table->destination = NULL;
        table->fate = RECS_UNAFFECTED;
    }
}

#endif
