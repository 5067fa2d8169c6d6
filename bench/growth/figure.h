/* A count as a spreadsheet writes it: 1234, 1,234, 1.234, 1 234, 1'234, 1234.0 or 1e+05. */
#ifndef ECSUITE_GROWTH_FIGURE_H
#define ECSUITE_GROWTH_FIGURE_H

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

    /* The mark between its groups of digits, or 0. With one comma or point and three digits after
     * it, the number is `doubtful`: the mark could be a decimal one. */
    char mark;
    bool doubtful;
} figure;

figure figure_read(const char *text);

#endif
