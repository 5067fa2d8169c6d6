/* A table for the terminal, whose cells may hold foreign text. The zero value is empty. */
#ifndef CONFORMANCE_TABLE_H
#define CONFORMANCE_TABLE_H

#include "common/memory.h"
#include "common/terminal.h"

typedef struct table_entry {
    char *text; /* null at the start of a row */
    style look;
} table_entry;

typedef struct table {
    ARRAY(table_entry) entries;
    size_t first_number_column; /* columns from here on are set to the right; 0 for none */
} table;

void table_row(table *self);
void table_cell(table *self, style look, const char *format, ...) PRINTF_LIKE(3, 4);

/* To standard output. Frees the table. */
void table_print(table *self);

#endif
