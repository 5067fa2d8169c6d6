/* Numbers and times as a spreadsheet writes them: 1,234, 1.234, 1 234, 1'234, 1234.0 or 1e+05. */
#ifndef ECSUITE_TRACE_FIGURE_H
#define ECSUITE_TRACE_FIGURE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum figure_kind {
    FIGURE_TEXT, /* no number at all */
    FIGURE_WHOLE,
    FIGURE_NEGATIVE,
    FIGURE_FRACTION,
} figure_kind;

typedef struct figure {
    figure_kind kind;
    uint64_t value; /* of a whole number; UINT64_MAX if it is too large */
    double real;    /* with its sign and decimals */
    char decimal_mark;

    /* The mark between its groups of digits, or 0. With one comma or point and three digits after
     * it, the number is `doubtful`: the mark could be a decimal one. */
    char mark;
    bool doubtful;
} figure;

figure figure_read(const char *text);

static inline bool is_figure(const char *text) {
    return figure_read(text).kind != FIGURE_TEXT;
}

typedef enum time_form {
    TIME_NONE,
    TIME_OF_DAY,    /* 12:00:01.5, which starts again */
    TIME_WITH_DATE, /* 2026-03-01T12:00:01.5 */
} time_form;

time_form time_read(const char *text, double *seconds);

#endif
