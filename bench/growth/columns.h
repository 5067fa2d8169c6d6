/* Finds where a CSV file keeps its counts of live entities. */
#ifndef ECSUITE_GROWTH_COLUMNS_H
#define ECSUITE_GROWTH_COLUMNS_H

#include "bench/growth/csv.h"

typedef struct count_place {
    size_t first_row, column;
    size_t width; /* the most cells that a row may have */

    /* The file has one column, and its commas are inside the numbers. */
    bool joined;

    /* The line of a row that was taken for headings though it names no count, or 0. */
    size_t unsure_line;
} count_place;

/* `wanted` is the user's choice, a heading or a number from 1, or null. The table has rows. */
bool columns_find(const csv_table *table, const char *file, const char *wanted, count_place *place,
                  problem *why);

/* A new string: a row's cells with their commas put back. */
char *columns_joined(const csv_table *table, size_t row);

#endif
