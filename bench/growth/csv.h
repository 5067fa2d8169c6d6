/* A CSV file as rows of cells, whichever separator it was saved with. */
#ifndef ECSUITE_GROWTH_CSV_H
#define ECSUITE_GROWTH_CSV_H

#include "common/lines.h"
#include "common/memory.h"

typedef struct csv_row {
    size_t line;
    size_t first_cell, cell_count; /* without empty cells at the end */
} csv_row;

/* Cells are unquoted and trimmed. Rows with nothing in them, and lines that start with "# ", are
 * left out. */
typedef struct csv_table {
    char separator;
    ARRAY(csv_row) rows;
    string_array cells;
} csv_table;

/* The table must be freed after a failure too. */
bool csv_read(line_reader *lines, csv_table *table, problem *why);
void csv_free(csv_table *table);

/* "" past the row's end. */
const char *csv_cell(const csv_table *table, size_t row, size_t column);

#endif
