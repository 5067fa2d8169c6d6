#include "bench/growth/csv.h"

#include <string.h>

#include "common/limits.h"
#include "common/text.h"

typedef ARRAY(char *) line_array;

/* A comment needs its space, since a spreadsheet's errors start with # too. */
static bool is_ignored(const char *line) {
    return starts_with(line, "# ") || strcmp(line, "#") == 0 || line[strspn(line, " \t")] == '\0';
}

/* A tab at either end of a line is only padding. */
static bool separates(const char *line, char separator) {
    bool quoted = false;
    for (const char *at = line + strspn(line, " \t"); *at; at++) {
        quoted ^= *at == '"';
        if (*at == separator && !quoted && (separator != '\t' || at[strspn(at, " \t")]))
            return true;
    }
    return false;
}

/* A comma is the last resort, since it also stands inside numbers. */
static char find_separator(const line_array *lines) {
    for (const char *separator = "\t;|"; *separator; separator++) {
        size_t with = 0, without = 0;
        for (size_t i = 0; i < lines->count; i++)
            if (!is_ignored(lines->items[i]))
                ++*(separates(lines->items[i], *separator) ? &with : &without);
        if (with > 0 && with >= without) return *separator;
    }
    return ',';
}

typedef struct cursor {
    const line_array *lines;
    size_t line;
    const char *at;
} cursor;

/* From just inside the opening quote to just past the closing one, which may be lines later. */
static bool read_quoted(cursor *self, text_buffer *cell) {
    for (;;) {
        const size_t length = strcspn(self->at, "\"");
        text_append_bytes(cell, self->at, length);
        self->at += length;
        if (*self->at == '\0') {
            if (++self->line == self->lines->count) return false;
            self->at = self->lines->items[self->line];
            text_append(cell, "\n");
        } else if (*++self->at == '"') {
            text_append_bytes(cell, self->at++, 1);
        } else {
            return true;
        }
    }
}

static char *read_cell(cursor *self, char separator) {
    text_buffer cell = {0};
    self->at += strspn(self->at, " ");
    bool closed = true;
    if (*self->at == '"') {
        self->at++;
        closed = read_quoted(self, &cell);
    }
    const size_t length = strcspn(self->at, (char[]){separator, '\0'});
    text_append_bytes(&cell, self->at, length);
    self->at += length;
    char *text = closed ? xstrdup(trim(cell.bytes)) : NULL;
    text_free(&cell);
    return text;
}

static bool read_row(cursor *self, csv_table *table, const char *file, problem *why) {
    csv_row row = {self->line + 1, table->cells.count, 0};
    do {
        char *cell = read_cell(self, table->separator);
        if (!cell) return problem_set(why, "%s:%zu: a quote is never closed", file, row.line);
        array_push(&table->cells, cell);
        if (*cell) row.cell_count = table->cells.count - row.first_cell;
        if (table->cells.count > LIMIT_TRACE_CELLS)
            return problem_set(why, "%s:%zu: over the limit of %d cells", file, row.line,
                               LIMIT_TRACE_CELLS);
    } while (*self->at++);
    if (row.cell_count > 0) array_push(&table->rows, row);
    return true;
}

bool csv_read(line_reader *lines, csv_table *table, problem *why) {
    line_array all = {0};
    for (char *line; (line = lines_next(lines));) array_push(&all, line);
    *table = (csv_table){.separator = find_separator(&all)};
    cursor at = {.lines = &all};
    /* Excel's way of naming the separator. */
    if (all.count > 0 && starts_with(all.items[0], "sep=") && strlen(all.items[0]) == 5)
        table->separator = all.items[at.line++][4];

    bool good = true;
    for (; good && at.line < all.count; at.line++) {
        at.at = all.items[at.line];
        if (!is_ignored(at.at)) good = read_row(&at, table, lines->name, why);
    }
    array_free(&all);
    return good;
}

void csv_free(csv_table *table) {
    array_free(&table->rows);
    string_array_free(&table->cells);
}

const char *csv_cell(const csv_table *table, size_t row, size_t column) {
    const csv_row *found = &table->rows.items[row];
    return column < found->cell_count ? table->cells.items[found->first_cell + column] : "";
}
