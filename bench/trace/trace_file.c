/* The user's own trace. What could be read in two ways is refused, never guessed. */
#include <math.h>
#include <string.h>
#include <strings.h>

#include "bench/trace/figure.h"
#include "bench/trace/timeline.h"
#include "common/limits.h"
#include "common/numbers.h"

/* A sum may have an average and the like below it. */
enum { ROWS_BELOW_A_SUM = 4 };

typedef struct reading {
    const spreadsheet *table;
    table_body body;
    columns place;
    row_count_array counts;

    /* What the column shows about a comma or point before three digits. */
    size_t doubtful_row;
    char doubtful_mark;
    bool small_plain, large_plain, plainly_grouped;
    size_t spaced; /* counts with a space in them */
} reading;

static bool refuse(const reading *self, size_t row, const char *cause, problem *why) {
    char *text = columns_count_text(self->table, &self->place, row);
    row_problem(self->table, row, why, "the count '%.40s' %s", text, cause);
    free(text);
    return false;
}

static bool check_shape(const reading *self, size_t row, problem *why) {
    const spreadsheet *table = self->table;
    if (self->place.joined) return true;
    /* Under another separator a further cell cannot be the rest of a number. */
    if (row_width(table, row) > self->place.width && table->separator == ',')
        return row_problem(
            table, row, why,
            "%zu cells where the table has %zu; a number with a comma in it needs quotes",
            row_width(table, row), self->place.width);
    const char *start = cell_at(table, row, 0);
    if (self->place.count > 0 && *start && !is_figure(start) &&
        is_figure(cell_at(table, self->body.first, 0)))
        return row_problem(table, row, why,
                           "the row starts with '%.40s' where the others have a number; remove it "
                           "if it is a note",
                           start);
    return true;
}

static bool read_count(reading *self, size_t row, uint64_t *live, problem *why) {
    char *text = columns_count_text(self->table, &self->place, row);
    const figure count = figure_read(text);
    const bool empty = *text == '\0';
    free(text);
    if (count.kind == FIGURE_TEXT)
        return refuse(self, row, empty ? "is missing" : "is not a number", why);
    if (count.kind == FIGURE_NEGATIVE) return refuse(self, row, "is negative", why);
    if (count.kind == FIGURE_FRACTION) return refuse(self, row, "is not a whole number", why);
    if (count.doubtful && self->doubtful_mark && count.mark != self->doubtful_mark)
        return refuse(self, row, "has another mark between its digits than the counts above", why);
    if (count.doubtful && !self->doubtful_mark)
        self->doubtful_row = row, self->doubtful_mark = count.mark;
    self->plainly_grouped |= count.mark && !count.doubtful;
    self->small_plain |= !count.mark && count.value > 0 && count.value < 1000;
    self->large_plain |= !count.mark && count.value >= 1000;
    self->spaced += count.mark == ' ';
    *live = count.value;
    return true;
}

/* A row whose clock cannot be read gets NaN, for now: it may be a sum. */
static bool read_counts(reading *self, problem *why) {
    const columns *place = &self->place;
    for (size_t row = self->body.first; row < self->table->rows.count; row++) {
        row_count count = {.row = row, .label = cell_at(self->table, row, place->label)};
        if (place->chosen && strcasecmp(count.label, place->chosen) != 0) continue;
        if (!check_shape(self, row, why) || !read_count(self, row, &count.live, why)) return false;
        if (place->clock != NOWHERE && !columns_read_clock(self->table, place, row, &count.when))
            count.when = NAN;
        array_push(&self->counts, count);
    }
    return true;
}

/* A column of decimals would give every number some, and a grouped one would group every
 * thousand. */
static bool marks_are_thousands(const reading *self) {
    if (self->doubtful_mark == ',' && self->table->separator == ',') return true;
    return !self->large_plain && (self->small_plain || self->plainly_grouped);
}

/* "1 200", "2 450", "3 300". */
static bool spaces_may_separate(const reading *self) {
    const row_count *counts = self->counts.items;
    if (self->place.width > 1 || self->spaced < 2 || self->spaced < self->counts.count)
        return false;
    for (size_t i = 1; i < self->counts.count; i++)
        if (counts[i].live / 1000 != counts[i - 1].live / 1000 + 1) return false;
    return true;
}

static bool check_marks(const reading *self, problem *why) {
    if (spaces_may_separate(self))
        return refuse(self, self->body.first,
                      "is ambiguous: the space could separate columns or thousands; separate "
                      "columns with commas, and save the counts as plain digits",
                      why);
    if (!self->doubtful_mark || marks_are_thousands(self)) return true;
    return refuse(self, self->doubtful_row,
                  "is ambiguous: the mark could be for thousands or for decimals; save the counts "
                  "as plain digits",
                  why);
}

/* The index of a count near the end that is the sum of those above, or of a first one that is the
 * sum of the rest; or NOWHERE. A short ramp, or a count that keeps doubling, does that by chance.
 */
static size_t find_sum(const row_count_array *counts) {
    uint64_t sum = 0;
    size_t terms = 0;
    for (size_t i = 0; i < counts->count; i++) {
        const row_count *count = &counts->items[i];
        const bool by_chance = terms < 3 || count->live == 2 * count[-1].live;
        if (count->live == sum && counts->count - i <= ROWS_BELOW_A_SUM + 1 && i > 0 &&
            (isnan(count->when) || !by_chance))
            return i;
        sum += count->live;
        terms += count->live > 0;
    }
    const row_count *first = counts->items;
    const bool by_chance = terms < 4 || first->live == 2 * first[1].live;
    return first->live == sum - first->live && !by_chance ? 0 : NOWHERE;
}

/* With no frame or time beside it, a sum is surely one. */
static bool leave_out_sum(reading *self, problem *why) {
    row_count_array *counts = &self->counts;
    const size_t sum = find_sum(counts);
    if (sum == NOWHERE) return true;
    row_count *found = &counts->items[sum];
    if (!isnan(found->when) || sum == 0)
        return refuse(self, found->row,
                      "is the sum of the other counts; if it is no frame, remove the row or start "
                      "it with 'Total'",
                      why);
    table_body_note_left_out(&self->body, found->row, "the sum of the counts");
    memmove(found, found + 1, (--counts->count - sum) * sizeof *found);
    return true;
}

static bool check_counts(const reading *self, problem *why) {
    for (size_t i = 0; i < self->counts.count; i++) {
        const row_count *count = &self->counts.items[i];
        if (isnan(count->when))
            return row_problem(self->table, count->row, why,
                               "the row has no frame or time in column %zu; remove it if it is a "
                               "total or a note",
                               self->place.clock + 1);
        if (count->live <= LIMIT_ENTITIES) continue;
        refuse(self, count->row, "is over the limit of", why);
        return problem_set(why, "%s %s entities", why->message, format_count(LIMIT_ENTITIES).text);
    }
    return true;
}

/* A file with one counter is read whatever that is called, unless it is plainly something else. */
static bool check_label(const reading *self, problem *why) {
    const char *label = self->counts.items[0].label;
    if (self->place.chosen || self->place.labels_add_up || meaning_of(label) != MEANS_OTHER_FIGURE)
        return true;
    return row_problem(self->table, self->body.first, why,
                       "the row counts '%.40s'; name the rows of live entities with --column",
                       label);
}

static void say_what_was_read(const reading *self, text_buffer *words) {
    const table_body *body = &self->body;
    const char *heading = heading_at(body, self->place.count);
    text_format(words, "Read column %zu", self->place.count + 1);
    if (*heading)
        text_format(words, ", headed '%.40s' on line %zu", heading,
                    row_line(self->table, body->headings));
    if (self->place.label != NOWHERE && (self->place.chosen || !self->place.labels_add_up))
        text_format(words, ", in the rows for '%.40s'", self->counts.items[0].label);
    text_append(words, ".\n");
    if (body->left_out) text_format(words, "Left out %s.\n", text_string(&body->reasons));
}

static bool read_frames(spreadsheet *table, const char *column, trace *loaded, problem *why) {
    if (table->rows.count == 0) return problem_set(why, "%s:1: there are no rows", table->file);
    uint64_t number;
    const char *name = column && !parse_unsigned(column, &number, why) ? column : NULL;
    reading self = {.table = table, .body = table_body_find(table, name)};
    bool good = columns_find(&self.body, column, &self.place, why) && read_counts(&self, why) &&
                check_marks(&self, why) && leave_out_sum(&self, why) && check_counts(&self, why) &&
                check_label(&self, why);
    if (good) say_what_was_read(&self, &loaded->reading);
    good = good && timeline_make(&self.body, &self.place, &self.counts, loaded, why);
    array_free(&self.counts);
    text_free(&self.body.reasons);
    return good;
}

bool trace_read(line_reader *lines, const char *column, trace *loaded, problem *why) {
    spreadsheet table;
    const bool good =
        spreadsheet_read(lines, &table, why) && read_frames(&table, column, loaded, why);
    spreadsheet_free(&table);
    return good;
}
