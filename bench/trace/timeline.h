/* Makes frames of the counts in a trace's file: oldest first, and one count for each. */
#ifndef ECSUITE_TRACE_TIMELINE_H
#define ECSUITE_TRACE_TIMELINE_H

#include "bench/trace/columns.h"
#include "bench/trace/trace.h"

typedef struct row_count {
    size_t row;
    const char *label; /* "" if rows have none */
    double when;       /* 0 if there is no clock */
    uint64_t live;
} row_count;

typedef ARRAY(row_count) row_count_array;

/* There is at least one count, and none is over the limit.
 * Appends the frames, and says what it did with the rows. */
bool timeline_make(const table_body *body, const columns *place, row_count_array *counts,
                   trace *loaded, problem *why);

#endif
