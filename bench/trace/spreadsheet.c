#include "bench/trace/spreadsheet.h"

#include <csv.h>
#include <string.h>

#include "common/limits.h"
#include "common/text.h"

/* The separator is chosen from this many lines. */
enum { SAMPLE_LINES = 200 };

typedef struct parsing {
    spreadsheet *table;
    spreadsheet_row row;
    bool in_row;
} parsing;

static void take_cell(void *bytes, size_t length, void *context) {
    parsing *self = context;
    char *cell = xstrndup(length ? bytes : "", length);
    const char *trimmed = trim(with_plain_spaces(cell));
    memmove(cell, trimmed, strlen(trimmed) + 1);
    array_push(&self->table->cells, cell);
    if (*cell) self->row.width = self->table->cells.count - self->row.first_cell;
}

static void take_row(int ending, void *context) {
    (void)ending;
    parsing *self = context;
    if (self->row.width > 0) array_push(&self->table->rows, self->row);
    self->in_row = false;
}

/* A comment needs its space, since a spreadsheet's errors start with # too. */
static bool is_ignored(const char *line) {
    return starts_with(line, "# ") || strcmp(line, "#") == 0 || starts_with(line, "```");
}

static bool feed(struct csv_parser *parser, const char *text, parsing *self) {
    return csv_parse(parser, text, strlen(text), take_cell, take_row, self) == strlen(text);
}

/* Line by line, since libcsv does not count them. */
static bool parse(char *const *lines, size_t count, spreadsheet *table, problem *why) {
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)table->separator);
    csv_set_blk_size(&parser, LIMIT_LINE_BYTES);
    parsing self = {.table = table};
    bool fed = true;
    for (size_t i = 0; i < count && fed && table->cells.count <= LIMIT_TRACE_CELLS; i++) {
        if (!self.in_row && is_ignored(lines[i])) continue;
        if (!self.in_row) self.row = (spreadsheet_row){i + 1, table->cells.count, 0};
        /* A stray quote is harmless within a line. Past its end, it would swallow rows. */
        csv_set_opts(&parser, CSV_REPALL_NL | (self.in_row ? CSV_STRICT : 0));
        self.in_row = true;
        fed = feed(&parser, lines[i], &self) && feed(&parser, "\n", &self);
    }
    csv_free(&parser);
    if (table->cells.count > LIMIT_TRACE_CELLS)
        return problem_set(why, "%s:%zu: over the limit of %d cells", table->file, self.row.line,
                           LIMIT_TRACE_CELLS);
    if (!self.in_row) return true;
    return problem_set(why, "%s:%zu: a quote is never closed at the end of a cell", table->file,
                       self.row.line);
}

static bool splits_most_rows(char *const *lines, size_t count, char separator) {
    spreadsheet sample = {.file = "", .separator = separator};
    problem ignored;
    parse(lines, count < SAMPLE_LINES ? count : SAMPLE_LINES, &sample, &ignored);
    size_t split = 0;
    for (size_t row = 0; row < sample.rows.count; row++) {
        const size_t first = sample.rows.items[row].first_cell;
        const size_t end = row + 1 < sample.rows.count ? sample.rows.items[row + 1].first_cell
                                                       : sample.cells.count;
        size_t filled = 0;
        for (size_t i = first; i < end; i++) filled += *sample.cells.items[i] != '\0';
        /* The split may have cut a quoted cell of a file with commas. */
        if (strstr(sample.cells.items[first], ",\"")) continue;
        /* A tab at either end of a line is only padding. */
        split += (separator == '\t' ? filled : end - first) > 1;
    }
    const bool most = split > 0 && 2 * split >= sample.rows.count;
    spreadsheet_free(&sample);
    return most;
}

/* A comma is the last resort, since it also stands inside numbers. */
static char find_separator(char *const *lines, size_t count) {
    for (const char *separator = "\t;|"; *separator; separator++)
        if (splits_most_rows(lines, count, *separator)) return *separator;
    return ',';
}

bool spreadsheet_read(line_reader *lines, spreadsheet *table, problem *why) {
    ARRAY(char *) all = {0};
    for (char *line; (line = lines_next(lines));) array_push(&all, line);
    *table = (spreadsheet){.file = lines->name};
    /* Excel's way of naming the separator. */
    if (all.count > 0 && starts_with(all.items[0], "sep=") && strlen(all.items[0]) == 5) {
        table->separator = all.items[0][4];
        all.items[0][0] = '\0';
    } else {
        table->separator = find_separator(all.items, all.count);
    }
    const bool good = parse(all.items, all.count, table, why);
    array_free(&all);
    return good;
}

void spreadsheet_free(spreadsheet *table) {
    array_free(&table->rows);
    string_array_free(&table->cells);
}

const char *cell_at(const spreadsheet *table, size_t row, size_t column) {
    if (row == NOWHERE || column >= row_width(table, row)) return "";
    return table->cells.items[table->rows.items[row].first_cell + column];
}

bool row_problem(const spreadsheet *table, size_t row, problem *why, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text_buffer cause = {0};
    text_vformat(&cause, format, values);
    va_end(values);
    problem_set(why, "%s:%zu: %s", table->file, row_line(table, row), text_string(&cause));
    text_free(&cause);
    return false;
}
