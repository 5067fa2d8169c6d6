/* The user's own trace. What could be read in two ways is refused, never guessed. */
#include "bench/growth/columns.h"
#include "bench/growth/figure.h"
#include "bench/growth/trace.h"
#include "common/limits.h"
#include "common/numbers.h"

typedef struct reading {
    const csv_table *table;
    const char *file;
    count_place place;

    /* What the column shows about a comma or point before three digits. */
    size_t doubtful_row;
    char doubtful_mark;
    bool small_plain, large_plain, plainly_grouped;
} reading;

static char *count_text(const reading *self, size_t row) {
    if (self->place.joined) return columns_joined(self->table, row);
    return xstrdup(csv_cell(self->table, row, self->place.column));
}

static bool refuse(const reading *self, size_t row, const char *cause, problem *why) {
    char *text = count_text(self, row);
    problem_set(why, "%s:%zu: the count '%.40s' %s", self->file, self->table->rows.items[row].line,
                text, cause);
    free(text);
    return false;
}

static bool check_shape(const reading *self, size_t row, problem *why) {
    const csv_table *table = self->table;
    const csv_row *cells = &table->rows.items[row];
    if (self->place.joined) return true;
    /* Under another separator a further cell cannot be the rest of a number. */
    if (cells->cell_count > self->place.width && table->separator == ',')
        return problem_set(
            why,
            "%s:%zu: %zu cells where the table has %zu; a number with a comma in it needs quotes",
            self->file, cells->line, cells->cell_count, self->place.width);
    const bool numbered =
        figure_read(csv_cell(table, self->place.first_row, 0)).kind != FIGURE_TEXT;
    if (self->place.column > 0 && numbered &&
        figure_read(csv_cell(table, row, 0)).kind == FIGURE_TEXT)
        return problem_set(why,
                           "%s:%zu: the row starts with '%.40s' where the others have a number; "
                           "remove it if it is a total or a note",
                           self->file, cells->line, csv_cell(table, row, 0));
    return true;
}

static bool read_count(reading *self, size_t row, uint32_t *live, problem *why) {
    char *text = count_text(self, row);
    const figure count = figure_read(text);
    const bool empty = *text == '\0';
    free(text);
    if (count.kind == FIGURE_TEXT)
        return refuse(self, row, empty ? "is missing" : "is not a number", why);
    if (count.kind == FIGURE_NEGATIVE) return refuse(self, row, "is negative", why);
    if (count.kind == FIGURE_FRACTION) return refuse(self, row, "is not a whole number", why);
    if (count.value > LIMIT_ENTITIES) {
        refuse(self, row, "is over the limit of", why);
        return problem_set(why, "%s %s entities", why->message, format_count(LIMIT_ENTITIES).text);
    }
    if (count.doubtful && self->doubtful_mark && count.mark != self->doubtful_mark)
        return refuse(self, row, "has another mark between its digits than the counts above", why);
    if (count.doubtful && !self->doubtful_mark)
        self->doubtful_row = row, self->doubtful_mark = count.mark;
    self->plainly_grouped |= count.mark && !count.doubtful;
    self->small_plain |= !count.mark && count.value > 0 && count.value < 1000;
    self->large_plain |= !count.mark && count.value >= 1000;
    *live = (uint32_t)count.value;
    return true;
}

/* A column of decimals would give every number some, and a grouped one would group every
 * thousand. */
static bool marks_are_thousands(const reading *self) {
    if (self->doubtful_mark == ',' && self->table->separator == ',') return true;
    return !self->large_plain && (self->small_plain || self->plainly_grouped);
}

static bool read_frames(const csv_table *table, const char *file, const char *column, trace *loaded,
                        problem *why) {
    if (table->rows.count == 0) return problem_set(why, "%s:1: there are no rows", file);
    reading self = {.table = table, .file = file};
    if (!columns_find(table, file, column, &self.place, why)) return false;
    loaded->unsure_line = self.place.unsure_line;
    for (size_t row = self.place.first_row; row < table->rows.count; row++) {
        if (loaded->frames.count == LIMIT_FRAMES)
            return problem_set(why, "%s:%zu: over the limit of %s frames", file,
                               table->rows.items[row].line, format_count(LIMIT_FRAMES).text);
        lab_frame frame = {0};
        if (!check_shape(&self, row, why) || !read_count(&self, row, &frame.live, why))
            return false;
        array_push(&loaded->frames, frame);
    }
    if (!self.doubtful_mark || marks_are_thousands(&self)) return true;
    return refuse(&self, self.doubtful_row,
                  "is ambiguous: the mark could be for thousands or for decimals; save the counts "
                  "as plain digits",
                  why);
}

bool trace_read(line_reader *lines, const char *column, trace *loaded, problem *why) {
    csv_table table;
    const bool good =
        csv_read(lines, &table, why) && read_frames(&table, lines->name, column, loaded, why);
    csv_free(&table);
    return good;
}
