#include "bench/growth/columns.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "bench/growth/figure.h"
#include "common/numbers.h"
#include "common/text.h"

#define NONE SIZE_MAX

/* Titles and notes may fill this many rows above the headings. */
enum { PREAMBLE_ROWS = 30 };

typedef enum meaning { MEANS_NOTHING, MEANS_TIME, MEANS_COUNT, MEANS_ENTITIES, MEANS_LIVE } meaning;

static bool is_among(const char *word, size_t length, const char *words) {
    for (const char *at = words; *at; at += strcspn(at, " "), at += *at == ' ')
        if (strcspn(at, " ") == length && strncasecmp(at, word, length) == 0) return true;
    return false;
}

/* Words end at anything but a letter, and where a capital follows a small letter. */
static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length])) {
        length++;
        if (islower((unsigned char)text[length - 1]) && isupper((unsigned char)text[length])) break;
    }
    return length;
}

/* Every word must be known: "entities spawned" is not the column that is wanted. */
static meaning meaning_of(const char *heading) {
    meaning found = MEANS_NOTHING;
    bool time = false;
    for (const char *word = heading; *word;) {
        const size_t length = word_length(word);
        meaning of_word = MEANS_NOTHING;
        if (is_among(word, length, "live alive living"))
            of_word = MEANS_LIVE;
        else if (is_among(word, length, "entities entity population"))
            of_word = MEANS_ENTITIES;
        else if (is_among(word, length, "count"))
            of_word = MEANS_COUNT;
        else if (is_among(word, length, "frame frames tick time t ms s seconds index step"))
            time = true;
        else if (length > 0 && !is_among(word, length, "n no num number of per total active"))
            return MEANS_NOTHING;
        if (of_word > found) found = of_word;
        word += length ? length : 1;
    }
    return time && found < MEANS_ENTITIES ? MEANS_TIME : found;
}

static size_t width_of(const csv_table *table, size_t row) {
    return table->rows.items[row].cell_count;
}

static bool is_number(const csv_table *table, size_t row, size_t column) {
    return figure_read(csv_cell(table, row, column)).kind != FIGURE_TEXT;
}

static bool has_number(const csv_table *table, size_t row) {
    for (size_t column = 0; column < width_of(table, row); column++)
        if (is_number(table, row, column)) return true;
    return false;
}

/* The column whose heading says best that it counts entities; `tied` if another says so as well. */
static size_t named_column(const csv_table *table, size_t row, const char *wanted, bool *tied) {
    size_t found = NONE;
    meaning best = MEANS_TIME;
    for (size_t column = 0; column < width_of(table, row); column++) {
        const char *heading = csv_cell(table, row, column);
        const meaning means = !wanted                            ? meaning_of(heading)
                              : strcasecmp(heading, wanted) == 0 ? MEANS_LIVE
                                                                 : MEANS_NOTHING;
        if (means <= MEANS_TIME || means < best) continue;
        *tied = means == best;
        best = means;
        found = column;
    }
    return found;
}

/* The last row of text that names the column before the numbers begin, since a title may name it
 * too; else the row just above the first number. */
static size_t find_headings(const csv_table *table, const char *wanted) {
    size_t named = NONE, column = NONE, first_numbers = NONE;
    for (size_t row = 0; row < table->rows.count && row < PREAMBLE_ROWS; row++) {
        if (has_number(table, row)) {
            if (named != NONE && is_number(table, row, column)) break;
            if (first_numbers == NONE) first_numbers = row;
            if (is_number(table, row, 0)) break;
            continue;
        }
        bool tied;
        const size_t found = named_column(table, row, wanted, &tied);
        const bool under_title = named != NONE && width_of(table, row) > width_of(table, named);
        if (found != NONE || under_title) named = row, column = found;
    }
    if (named != NONE) return named;
    return first_numbers == NONE || first_numbers == 0 ? NONE : first_numbers - 1;
}

char *columns_joined(const csv_table *table, size_t row) {
    text_buffer joined = {0};
    for (size_t column = 0; column < width_of(table, row); column++)
        text_format(&joined, "%s%s", column ? "," : "", csv_cell(table, row, column));
    return text_take(&joined);
}

/* Whether the rows could be single numbers with commas in them, and whether they must be. */
static bool could_be_joined(const csv_table *table, size_t first_row, bool *must) {
    bool commas = false;
    *must = false;
    for (size_t row = first_row; row < table->rows.count && table->separator == ','; row++) {
        *must |= width_of(table, row) != width_of(table, first_row);
        if (width_of(table, row) == 1) continue;
        char *joined = columns_joined(table, row);
        const bool grouped = figure_read(joined).mark == ',';
        free(joined);
        if (!grouped) return false;
        commas = true;
    }
    return commas;
}

static bool counts_frames(const csv_table *table, size_t first_row, size_t column) {
    const uint64_t start = figure_read(csv_cell(table, first_row, column)).value;
    for (size_t row = first_row; row < table->rows.count; row++) {
        const figure cell = figure_read(csv_cell(table, row, column));
        if (cell.kind != FIGURE_WHOLE || cell.value != start + (row - first_row)) return false;
    }
    return true;
}

/* The one column of numbers that is neither a time nor the frame's number. */
static size_t only_column(const csv_table *table, size_t headings, size_t first_row) {
    size_t found = NONE, numeric = 0;
    for (size_t column = 0; column < width_of(table, first_row); column++)
        numeric += is_number(table, first_row, column);
    bool frames_seen = false;
    for (size_t column = 0; column < width_of(table, first_row); column++) {
        if (!is_number(table, first_row, column)) continue;
        const bool timing =
            headings != NONE && meaning_of(csv_cell(table, headings, column)) == MEANS_TIME;
        if (timing || (numeric > 1 && !frames_seen && counts_frames(table, first_row, column))) {
            frames_seen = true;
            continue;
        }
        if (found != NONE) return NONE;
        found = column;
    }
    return found;
}

bool columns_find(const csv_table *table, const char *file, const char *wanted, count_place *place,
                  problem *why) {
    uint64_t number = 0;
    const bool numbered = wanted && parse_unsigned(wanted, &number, why);
    size_t headings = find_headings(table, numbered ? NULL : wanted);
    const size_t first_row = headings == NONE ? 0 : headings + 1;
    const size_t top_line = table->rows.items[headings == NONE ? 0 : headings].line;
    if (first_row == table->rows.count)
        return problem_set(why, "%s:%zu: no rows follow the headings", file, top_line);

    bool must_join, tied = false;
    *place = (count_place){.first_row = first_row, .width = 1};
    if (headings != NONE && !wanted && named_column(table, headings, NULL, &tied) == NONE)
        place->unsure_line = top_line;
    const bool single = headings == NONE || width_of(table, headings) == 1;
    if (!numbered && single && could_be_joined(table, first_row, &must_join)) {
        place->joined = true;
        if (must_join || headings != NONE) return true;
        return problem_set(why,
                           "%s:%zu: cannot tell whether the comma separates columns or thousands; "
                           "add a row of headings, such as 'frame,live' or 'live'",
                           file, top_line);
    }

    /* One cell above several is a title. */
    if (single && width_of(table, first_row) > 1) headings = NONE;
    place->width = width_of(table, headings == NONE ? first_row : headings);
    place->column = numbered           ? (size_t)number - 1
                    : headings == NONE ? NONE
                                       : named_column(table, headings, wanted, &tied);
    if (wanted && (place->column >= place->width || tied))
        return problem_set(why, "%s:%zu: %s column is '%s'", file, top_line,
                           tied ? "more than one" : "no", wanted);
    if (place->column == NONE)
        place->column = place->width == 1 && single ? 0 : only_column(table, headings, first_row);
    if (place->column != NONE && !tied) return true;
    return problem_set(why,
                       "%s:%zu: cannot tell which column has the live entities; head it 'live', or "
                       "name it with --column",
                       file, top_line);
}
