/* How many entities a game has, frame by frame. */
#ifndef ECSUITE_GROWTH_TRACE_H
#define ECSUITE_GROWTH_TRACE_H

#include "adapters/recs/lab/lab.h"
#include "common/lines.h"
#include "common/memory.h"

typedef struct trace {
    const char *name;
    ARRAY(lab_frame) frames;
    uint32_t peak;
    size_t unsure_line; /* of a file: text that was passed over, and may be a spoilt count; or 0 */
} trace;

/* SHAPE:PEAK[:FRAMES], or the path of a CSV file. `column` is for a file, and may be null. */
bool trace_load(const char *name, const char *column, trace *loaded, problem *why);

/* Appends a frame for each row of a CSV file. */
bool trace_read(line_reader *lines, const char *column, trace *loaded, problem *why);

void trace_free(trace *self);

#endif
