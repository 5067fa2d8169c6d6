/* What the words in a heading, or in a row's label, say about the numbers. */
#ifndef ECSUITE_TRACE_HEADINGS_H
#define ECSUITE_TRACE_HEADINGS_H

#include <stdbool.h>

/* Within each group, the later says it better. */
typedef enum meaning {
    MEANS_UNKNOWN,
    MEANS_OTHER_FIGURE, /* fps, bytes, entities spawned */

    /* What a row is about. The counts of types add up, and those of counters do not. */
    MEANS_COUNTER,
    MEANS_TYPE,

    /* When it was. A plain "time" may also be how long the frame took. */
    MEANS_INDEX,
    MEANS_TIME,
    MEANS_TIMESTAMP,
    MEANS_FRAME,

    /* How many. */
    MEANS_VALUE,
    MEANS_COUNT,
    MEANS_ENTITIES,
    MEANS_LIVE,
} meaning;

meaning meaning_of(const char *heading);

static inline bool means_when(meaning of_heading) {
    return of_heading >= MEANS_INDEX && of_heading <= MEANS_FRAME;
}

/* "Total", "Grand total:", "All types". */
bool is_total_label(const char *label);
/* Those, and "Average", "Max" and their like. */
bool is_summary_label(const char *label);

#endif
