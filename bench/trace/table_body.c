#include "bench/trace/table_body.h"

#include <string.h>
#include <strings.h>

#include "bench/trace/figure.h"
#include "bench/trace/headings.h"

/* Titles and notes may fill this many rows above the headings. */
enum { PREAMBLE_ROWS = 30 };
enum { REASONS_SHOWN = 5 };

static bool is_number_or_time(const char *cell) {
    double seconds;
    return is_figure(cell) || time_read(cell, &seconds) != TIME_NONE;
}

static size_t numbers_in(const spreadsheet *table, size_t row) {
    size_t numbers = 0;
    for (size_t column = 0; column < row_width(table, row); column++)
        numbers += is_figure(cell_at(table, row, column));
    return numbers;
}

static size_t first_filled(const spreadsheet *table, size_t row) {
    size_t column = 0;
    while (!*cell_at(table, row, column)) column++;
    return column;
}

size_t named_column(const spreadsheet *table, size_t row, const char *wanted, bool *tied) {
    size_t found = NOWHERE;
    meaning best = MEANS_UNKNOWN;
    *tied = false;
    for (size_t column = 0; row != NOWHERE && column < row_width(table, row); column++) {
        const char *heading = cell_at(table, row, column);
        const meaning means = !wanted                            ? meaning_of(heading)
                              : strcasecmp(heading, wanted) == 0 ? MEANS_LIVE
                                                                 : MEANS_UNKNOWN;
        if (means < MEANS_VALUE || means < best) continue;
        *tied = means == best;
        best = means;
        found = column;
    }
    return found;
}

/* The last row of text that names the column before the numbers begin, since a title may name it
 * too; else the row just above the first number. */
static size_t find_headings(const spreadsheet *table, const char *wanted) {
    size_t named = NOWHERE, column = NOWHERE, first_numbers = NOWHERE;
    for (size_t row = 0; row < table->rows.count && row < PREAMBLE_ROWS; row++) {
        if (numbers_in(table, row) > 0) {
            if (named != NOWHERE && is_figure(cell_at(table, row, column))) break;
            if (first_numbers == NOWHERE) first_numbers = row;
            if (is_figure(cell_at(table, row, 0))) break;
            continue;
        }
        bool tied;
        const size_t found = named_column(table, row, wanted, &tied);
        const bool under_title =
            named != NOWHERE && row_width(table, row) > row_width(table, named);
        /* "frame,live" above "-,count" has its units under it. */
        const bool units =
            found != NOWHERE && found == column && !under_title && found > 0 &&
            meaning_of(cell_at(table, row, found)) < meaning_of(cell_at(table, named, column));
        if ((found != NOWHERE && !units) || under_title) named = row, column = found;
    }
    if (named != NOWHERE) return named;
    return first_numbers == NOWHERE || first_numbers == 0 ? NOWHERE : first_numbers - 1;
}

static bool repeats_headings(const table_body *self, size_t row) {
    const spreadsheet *table = self->table;
    if (self->headings == NOWHERE || row_width(table, row) != row_width(table, self->headings))
        return false;
    for (size_t column = 0; column < row_width(table, row); column++)
        if (strcasecmp(cell_at(table, row, column), heading_at(self, column)) != 0) return false;
    return true;
}

static bool has_summary_label(const spreadsheet *table, size_t row) {
    return is_summary_label(cell_at(table, row, first_filled(table, row)));
}

/* What the other rows are held against. */
typedef struct pattern {
    size_t row;       /* the first with a number and no such label as "Total", or NOWHERE */
    size_t totals;    /* rows with that label */
    size_t notes_row; /* the first of the rows at the end that are unlike it */
} pattern;

/* In a file of one column, text may be a spoilt count, and so is never a note. */
static bool is_unlike(const spreadsheet *table, size_t row, size_t model) {
    if (row_width(table, model) == 1) return false;
    if (numbers_in(table, row) == 0 && row_width(table, row) == 1) return true;
    const char *start = cell_at(table, row, first_filled(table, model));
    return *start && !is_number_or_time(start) &&
           is_number_or_time(cell_at(table, model, first_filled(table, model)));
}

static pattern find_pattern(const table_body *self) {
    const spreadsheet *table = self->table;
    pattern found = {.row = NOWHERE, .notes_row = table->rows.count};
    for (size_t row = self->first; row < table->rows.count; row++) {
        found.totals += is_total_label(cell_at(table, row, first_filled(table, row)));
        if (found.row == NOWHERE && numbers_in(table, row) > 0 && !has_summary_label(table, row))
            found.row = row;
    }
    while (found.row != NOWHERE && is_unlike(table, found.notes_row - 1, found.row))
        found.notes_row--;
    return found;
}

/* Among labels, "total" may be a type that every frame has, and "peak" the name of a scene. */
static bool is_summary(const spreadsheet *table, size_t row, const pattern *model) {
    if (!has_summary_label(table, row)) return false;
    const size_t column = first_filled(table, row);
    const char *above = cell_at(table, model->row, column);
    return !*above || is_number_or_time(above) ||
           numbers_in(table, row) < numbers_in(table, model->row) ||
           (model->totals == 1 && is_total_label(cell_at(table, row, column)));
}

static bool gives_units(const table_body *self, size_t row, const pattern *model) {
    const spreadsheet *table = self->table;
    if (self->headings == NOWHERE || row != self->first || numbers_in(table, row) > 0) return false;
    return row_width(table, model->row) > 1 || strchr("([", *cell_at(table, row, 0));
}

/* Null for a row of the body. */
static const char *reason_to_leave_out(const table_body *self, size_t row, const pattern *model) {
    if (repeats_headings(self, row)) return "the headings again";
    if (model->row == NOWHERE) return NULL;
    if (is_summary(self->table, row, model)) return "a summary";
    if (gives_units(self, row, model)) return "units";
    return row >= model->notes_row ? "a note" : NULL;
}

void table_body_note_left_out(table_body *self, size_t row, const char *what) {
    if (++self->left_out <= REASONS_SHOWN)
        text_format(&self->reasons, "%sline %zu (%s)", self->left_out > 1 ? ", " : "",
                    row_line(self->table, row), what);
    if (self->left_out == REASONS_SHOWN + 1) text_append(&self->reasons, " and more");
}

table_body table_body_find(spreadsheet *table, const char *wanted) {
    table_body self = {.table = table, .headings = find_headings(table, wanted)};
    self.first = self.headings == NOWHERE ? 0 : self.headings + 1;
    const pattern model = find_pattern(&self);
    bool *left_out = xcalloc(table->rows.count, sizeof *left_out);
    for (size_t row = self.first; row < table->rows.count; row++) {
        const char *reason = reason_to_leave_out(&self, row, &model);
        if (reason) table_body_note_left_out(&self, row, reason);
        left_out[row] = reason != NULL;
    }
    size_t kept = 0;
    for (size_t row = 0; row < table->rows.count; row++)
        if (!left_out[row]) table->rows.items[kept++] = table->rows.items[row];
    table->rows.count = kept;
    free(left_out);
    return self;
}
