/* The declarations under which a failure would be none. The model is asked about each, so a hint
 * says only what the spec says. */
#ifndef CONFORMANCE_HINT_H
#define CONFORMANCE_HINT_H

#include "conformance/engine/executor.h"

enum { HINT_SIZE = 256 };

/* The steps before `failed` passed on a library that declares `declared`. `answered` holds its
 * answer to that step, and is null after a crash or a hang. Leaves "" if there is no hint. */
void hint_write(const step_array *steps, size_t failed, const claims *declared, executor *answered,
                char hint[HINT_SIZE]);

#endif
