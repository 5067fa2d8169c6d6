#include "bench/trace/columns.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "bench/trace/figure.h"
#include "common/numbers.h"

static const char *first_cell(const table_body *body, size_t column) {
    return cell_at(body->table, body->first, column);
}

static size_t top_row(const table_body *body) {
    return body->headings == NOWHERE ? body->first : body->headings;
}

char *columns_count_text(const spreadsheet *table, const columns *place, size_t row) {
    if (!place->joined) return xstrdup(cell_at(table, row, place->count));
    text_buffer joined = {0};
    for (size_t column = 0; column < row_width(table, row); column++)
        text_format(&joined, "%s%s", column ? "," : "", cell_at(table, row, column));
    return text_take(&joined);
}

/* Whether the rows could be single numbers with commas in them, and whether they must be. */
static bool could_be_joined(const table_body *body, bool *must) {
    const spreadsheet *table = body->table;
    bool commas = false;
    *must = false;
    for (size_t row = body->first; row < table->rows.count && table->separator == ','; row++) {
        *must |= row_width(table, row) != row_width(table, body->first);
        if (row_width(table, row) == 1) continue;
        char *joined = columns_count_text(table, &(columns){.joined = true}, row);
        const bool grouped = figure_read(joined).mark == ',';
        free(joined);
        if (!grouped) return false;
        commas = true;
    }
    return commas;
}

bool columns_read_clock(const spreadsheet *table, const columns *place, size_t row, double *when) {
    const char *cell = cell_at(table, row, place->clock);
    const figure number = figure_read(cell);
    if (number.kind == FIGURE_TEXT) return time_read(cell, when) != TIME_NONE;
    const bool decimals = number.doubtful && number.mark == place->clock_decimal_mark;
    *when = decimals ? number.real / 1000 : number.real;
    return true;
}

/* Trusts a column no further than its cells allow: some profilers head a duration "Frame". */
static void use_as_clock(const table_body *body, size_t column, meaning means, columns *found) {
    found->clock = column;
    found->clock_decimal_mark = 0;
    for (size_t row = body->first; row < body->table->rows.count; row++) {
        const char *cell = cell_at(body->table, row, column);
        const figure number = figure_read(cell);
        double seconds;
        if (number.decimal_mark) found->clock_decimal_mark = number.decimal_mark;
        if ((means == MEANS_FRAME && number.kind == FIGURE_FRACTION) ||
            time_read(cell, &seconds) == TIME_OF_DAY)
            means = MEANS_TIME;
    }
    found->clock_means = means;
}

static bool is_text_column(const table_body *body, size_t column) {
    double seconds;
    const char *cell = first_cell(body, column);
    return *cell && !is_figure(cell) && time_read(cell, &seconds) == TIME_NONE;
}

static bool text_differs_from_above(const table_body *body, size_t row) {
    for (size_t column = 0; column < row_width(body->table, row); column++)
        if (is_text_column(body, column) &&
            strcmp(cell_at(body->table, row, column), cell_at(body->table, row - 1, column)) != 0)
            return true;
    return false;
}

/* The largest step of a column that moves as a clock does, or 0. It goes one way, at much the same
 * pace, and rests only between rows that have different labels. */
static double even_step(const table_body *body, const columns *place) {
    double least = INFINITY, most = -INFINITY, last = NAN, now;
    for (size_t row = body->first; row < body->table->rows.count; row++) {
        if (!columns_read_clock(body->table, place, row, &now)) continue;
        if (!isnan(last) && (now != last || !text_differs_from_above(body, row))) {
            least = fmin(least, now - last);
            most = fmax(most, now - last);
        }
        last = now;
    }
    if (least > most) return 0;
    if (most < 0) return least >= 3 * most ? -least : 0;
    return most <= 3 * least ? most : 0;
}

/* By its heading; else the first column of numbers, if it moves as a clock does. Until the count's
 * column is known that takes steps of 1, since a count can rise evenly too. */
static void find_clock(const table_body *body, columns *found) {
    size_t named = NOWHERE, unnamed = NOWHERE, numeric = 0;
    meaning best = MEANS_UNKNOWN;
    for (size_t column = 0; column < found->width; column++) {
        if (column == found->count || !*first_cell(body, column) || is_text_column(body, column))
            continue;
        const meaning means = meaning_of(heading_at(body, column));
        if (means_when(means) && means > best) named = column, best = means;
        if (numeric++ == 0 && means == MEANS_UNKNOWN) unnamed = column;
    }
    if (named != NOWHERE) {
        use_as_clock(body, named, best, found);
        return;
    }
    const bool count_known = found->count != NOWHERE;
    if (unnamed == NOWHERE || (count_known ? unnamed > found->count : numeric == 1)) return;
    use_as_clock(body, unnamed, MEANS_INDEX, found);
    const double step = even_step(body, found);
    const bool one_row = body->first + 1 == body->table->rows.count;
    if (!one_row && (count_known ? step == 0 : step != 1)) found->clock = NOWHERE;
}

/* The one column of numbers whose heading does not say that it is something else. */
static size_t only_column(const table_body *body, const columns *place) {
    size_t found = NOWHERE;
    for (size_t column = 0; column < place->width; column++) {
        const bool numbers = place->width == 1 || is_figure(first_cell(body, column));
        const meaning means = meaning_of(heading_at(body, column));
        if (!numbers || column == place->clock || means > MEANS_COUNTER ||
            means == MEANS_OTHER_FIGURE)
            continue;
        if (found != NOWHERE) return NOWHERE;
        found = column;
    }
    return found;
}

/* As labels do when each frame has a row for each, and the names of scenes do not. */
static bool takes_turns(const table_body *body, size_t column) {
    const spreadsheet *table = body->table;
    size_t changes = 0;
    bool returns = false;
    for (size_t row = body->first + 1; row < table->rows.count; row++) {
        const char *cell = cell_at(table, row, column);
        if (!*cell || strcmp(cell, cell_at(table, row - 1, column)) == 0) continue;
        changes++;
        returns |= strcmp(cell, first_cell(body, column)) == 0;
    }
    return returns && changes + 1 == table->rows.count - body->first;
}

/* The label that is `wanted`, or that says best that its rows count all entities. */
static const char *find_label(const table_body *body, size_t column, const char *wanted,
                              bool of_types, bool *tied) {
    const char *found = NULL;
    meaning best = MEANS_ENTITIES;
    for (size_t row = body->first; row < body->table->rows.count; row++) {
        const char *label = cell_at(body->table, row, column);
        if (found && strcasecmp(label, found) == 0) continue;
        const bool exact = wanted ? !strcasecmp(label, wanted) : of_types && is_total_label(label);
        const meaning means = exact ? MEANS_LIVE : wanted ? MEANS_UNKNOWN : meaning_of(label);
        if (means < best) continue;
        *tied = found && means == best;
        found = label;
        best = means;
    }
    return found;
}

/* `wanted` is a label, or null. Other text, such as a scene's name or a note, is no label. */
static void find_labels(const table_body *body, const char *wanted, columns *found) {
    const bool of_entities = meaning_of(heading_at(body, found->count)) >= MEANS_ENTITIES;
    meaning best = MEANS_UNKNOWN;
    for (size_t column = 0; column < found->width; column++) {
        meaning means = meaning_of(heading_at(body, column));
        const bool text = is_text_column(body, column), types = means == MEANS_TYPE;
        if (column == found->count || !(text || (types && *first_cell(body, column)))) continue;
        bool tied = false;
        const char *chosen =
            wanted || types || !of_entities ? find_label(body, column, wanted, types, &tied) : NULL;
        if (chosen && !tied) {
            found->label = column;
            found->chosen = chosen;
            found->labels_add_up = false;
            return;
        }
        if (!types && (means != MEANS_COUNTER || of_entities))
            means = takes_turns(body, column) ? MEANS_COUNTER : MEANS_UNKNOWN;
        if (means <= best) continue;
        best = means;
        found->label = column;
        /* A "type" with a "value" may as well be a type of counter. */
        found->labels_add_up = types && meaning_of(heading_at(body, found->count)) >= MEANS_COUNT;
    }
}

static bool refuse_wanted(const table_body *body, const char *wanted, bool tied, problem *why) {
    return row_problem(body->table, top_row(body), why, "%s column is '%s'",
                       tied ? "more than one" : "no", wanted);
}

bool columns_find(table_body *body, const char *wanted, columns *found, problem *why) {
    const spreadsheet *table = body->table;
    if (body->first == table->rows.count)
        return row_problem(table, body->headings, why, "no rows follow the headings");
    uint64_t number = 0;
    const bool numbered = wanted && parse_unsigned(wanted, &number, why);
    *found = (columns){.width = 1, .clock = NOWHERE, .label = NOWHERE};

    bool must_join, tied = false;
    const bool single = body->headings == NOWHERE || row_width(table, body->headings) == 1;
    if (!numbered && single && could_be_joined(body, &must_join)) {
        found->joined = true;
        if (must_join || body->headings != NOWHERE) return true;
        return row_problem(table, top_row(body), why,
                           "cannot tell whether the comma separates columns or thousands; add a "
                           "row of headings, such as 'frame,live' or 'live'");
    }

    /* One cell above several is a title. */
    if (single && row_width(table, body->first) > 1) body->headings = NOWHERE;
    found->width = row_width(table, top_row(body));
    found->count =
        numbered ? (size_t)number - 1 : named_column(table, body->headings, wanted, &tied);
    if (wanted && (tied || (numbered && found->count >= found->width)))
        return refuse_wanted(body, wanted, tied, why);
    const char *wanted_label = found->count == NOWHERE ? wanted : NULL;
    if (wanted_label) found->count = named_column(table, body->headings, NULL, &tied);

    find_clock(body, found);
    if (found->count == NOWHERE) found->count = only_column(body, found);
    if (found->count != NOWHERE && !tied) find_labels(body, wanted_label, found);
    if (wanted_label && !found->chosen) return refuse_wanted(body, wanted, false, why);
    if (found->count != NOWHERE && !tied) return true;
    return row_problem(table, top_row(body), why,
                       "cannot tell which column has the live entities; head it 'live', or name "
                       "it with --column");
}
