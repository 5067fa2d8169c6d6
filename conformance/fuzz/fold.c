#include "conformance/fuzz/fold.h"

#include <ctype.h>
#include <inttypes.h>

enum { LONGEST_BODY = 3, FEWEST_TURNS = 5, MOST_DIGITS = 9 };

/* Reads the number that the text starts with, and moves past it. Long numbers count as text. */
static bool take_number(const char **text, int64_t *number) {
    char *end;
    if (!isdigit((uint8_t) * *text)) return false;
    *number = strtoll(*text, &end, 10);
    if (end - *text > MOST_DIGITS || (**text == '0' && end - *text > 1)) return false;
    *text = end;
    return true;
}

/* Whether the three lines are the same but for numbers, each of which changes by equal steps. */
static bool rise_evenly(const char *first, const char *second, const char *third) {
    while (*first) {
        int64_t a, b, c;
        if (take_number(&first, &a)) {
            if (!take_number(&second, &b) || !take_number(&third, &c) || b - a != c - b)
                return false;
        } else if (*first != *second++ || *first++ != *third++) {
            return false;
        }
    }
    return !*second && !*third;
}

static size_t count_turns(char *const *lines, size_t count, size_t body) {
    size_t end = 2 * body;
    while (end < count && rise_evenly(lines[end - 2 * body], lines[end - body], lines[end])) end++;
    return end / body;
}

static void write_template(const char *first, const char *second, text_buffer *out) {
    text_append(out, "  ");
    while (*first) {
        int64_t a, b = 0;
        if (!take_number(&first, &a)) {
            text_append_bytes(out, first++, 1);
            second++;
        } else if (take_number(&second, &b) && a == b) {
            text_format(out, "%" PRId64, a);
        } else if (b - a == 1) {
            text_format(out, "$(%" PRId64 "+i)", a);
        } else {
            text_format(out, "$(%" PRId64 "%+" PRId64 "*i)", a, b - a);
        }
    }
    text_append(out, "\n");
}

void write_folded(const string_array *lines, text_buffer *out) {
    for (size_t at = 0; at < lines->count;) {
        char *const *rest = lines->items + at;
        size_t body = 0, turns = 0;
        while (turns < FEWEST_TURNS && body < LONGEST_BODY)
            turns = count_turns(rest, lines->count - at - 1, ++body);
        if (turns < FEWEST_TURNS) {
            text_format(out, "%s\n", lines->items[at++]);
            continue;
        }
        text_format(out, "repeat i 0..%zu\n", turns - 1);
        for (size_t i = 0; i < body; i++) write_template(rest[i], rest[body + i], out);
        text_append(out, "end\n");
        at += body * turns;
    }
}
