/* A CSV file as rows of cells, whichever separator it was saved with. */
#ifndef ECSUITE_TRACE_SPREADSHEET_H
#define ECSUITE_TRACE_SPREADSHEET_H

#include <stdint.h>

#include "common/lines.h"
#include "common/memory.h"

/* No row, or no column. */
#define NOWHERE SIZE_MAX

typedef struct spreadsheet_row {
    size_t line;
    size_t first_cell, width; /* without empty cells at the end */
} spreadsheet_row;

/* Cells are unquoted and trimmed. Rows with nothing in them, lines that start with "# " and
 * Markdown's fences are left out. */
typedef struct spreadsheet {
    const char *file; /* for messages */
    char separator;
    ARRAY(spreadsheet_row) rows;
    string_array cells;
} spreadsheet;

/* The table must be freed after a failure too. */
bool spreadsheet_read(line_reader *lines, spreadsheet *table, problem *why);
void spreadsheet_free(spreadsheet *table);

/* "" past the row's end, and for NOWHERE. */
const char *cell_at(const spreadsheet *table, size_t row, size_t column);

static inline size_t row_width(const spreadsheet *table, size_t row) {
    return table->rows.items[row].width;
}

static inline size_t row_line(const spreadsheet *table, size_t row) {
    return table->rows.items[row].line;
}

/* Sets "FILE:LINE: MESSAGE" and returns false. */
bool row_problem(const spreadsheet *table, size_t row, problem *why, const char *format, ...)
    PRINTF_LIKE(4, 5);

#endif
