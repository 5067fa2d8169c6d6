/* How many entities a game has, frame by frame. */
#ifndef ECSUITE_TRACE_TRACE_H
#define ECSUITE_TRACE_TRACE_H

#include "adapters/contract/growth_lab.h"
#include "common/lines.h"
#include "common/memory.h"
#include "common/text.h"

typedef struct trace {
    const char *name;
    ARRAY(lab_frame) frames;
    uint32_t peak;
    text_buffer reading; /* of a file: sentences on what was read, and what was left out */
} trace;

enum { USUAL_FRAMES = 600 };

/* From SHAPE:PEAK[:FRAMES]. It has `frames` unless the name gives its own. */
bool trace_shape(const char *name, uint64_t frames, trace *made, problem *why);
/* `column` may be null. */
bool trace_file(const char *path, const char *column, trace *loaded, problem *why);
/* Either, as --trace takes them. */
bool trace_load(const char *name, const char *column, trace *loaded, problem *why);

/* Appends the frames of a CSV file, oldest first. */
bool trace_read(line_reader *lines, const char *column, trace *loaded, problem *why);

void trace_free(trace *self);

#endif
