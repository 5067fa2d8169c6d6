/* Finds which columns of a trace's file tell how many entities there were, of what, and when. */
#ifndef ECSUITE_TRACE_COLUMNS_H
#define ECSUITE_TRACE_COLUMNS_H

#include "bench/trace/headings.h"
#include "bench/trace/table_body.h"

typedef struct columns {
    size_t count;
    size_t width; /* the most cells that a row may have */
    bool joined;  /* the file has one column, and its commas are inside the numbers */

    size_t clock; /* the frame's number or its time, or NOWHERE */
    meaning clock_means;
    char clock_decimal_mark; /* settles whether its 1.200 is above 900 */

    size_t label;       /* what each row counts, or NOWHERE */
    bool labels_add_up; /* they are types of entity */
    const char *chosen; /* the label of the rows to read, or null for all */
} columns;

/* `wanted` is the user's choice: a heading, a label, a number from 1, or null. */
bool columns_find(table_body *body, const char *wanted, columns *found, problem *why);

/* False if the row's clock is no number and no time. */
bool columns_read_clock(const spreadsheet *table, const columns *place, size_t row, double *when);

/* A new string: the row's count, with its commas put back if it is `joined`. */
char *columns_count_text(const spreadsheet *table, const columns *place, size_t row);

#endif
