/* Tells the rows of a trace's file that hold counts from those around them. */
#ifndef ECSUITE_TRACE_TABLE_BODY_H
#define ECSUITE_TRACE_TABLE_BODY_H

#include "bench/trace/spreadsheet.h"
#include "common/text.h"

typedef struct table_body {
    spreadsheet *table;
    size_t headings; /* a row, or NOWHERE */
    size_t first;    /* the body is this row and all after it */

    size_t left_out;     /* how many rows below the headings are not in it */
    text_buffer reasons; /* the lines of the first few, and why */
} table_body;

/* Finds the headings, and takes totals, notes, units and repeated headings out of the table.
 * `wanted` is a heading that the user named, or null. The caller frees `reasons`. */
table_body table_body_find(spreadsheet *table, const char *wanted);

/* Adds a row to `reasons`. */
void table_body_note_left_out(table_body *self, size_t row, const char *what);

/* The column whose heading says best that it counts entities, or is `wanted`; else NOWHERE. `tied`
 * if another says so as well. */
size_t named_column(const spreadsheet *table, size_t row, const char *wanted, bool *tied);

static inline const char *heading_at(const table_body *self, size_t column) {
    return cell_at(self->table, self->headings, column);
}

#endif
