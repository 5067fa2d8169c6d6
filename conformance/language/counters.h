/* The counters of `repeat`, and the sums that a line can make of them. */
#ifndef CONFORMANCE_COUNTERS_H
#define CONFORMANCE_COUNTERS_H

#include "common/text.h"

typedef struct counter {
    const char *name;
    int64_t value;
    const struct counter *outer;
} counter;

/* Appends the line, without its comment, and with a number in place of each $i and $(...). */
bool counters_substitute(const counter *innermost, const char *line, text_buffer *out,
                         problem *why);

/* The length of the counter's name that the text starts with. */
size_t counter_name_length(const char *text);

#endif
