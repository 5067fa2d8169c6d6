/* The `check` command that shows a failure again. */
#ifndef CONFORMANCE_REPLAY_H
#define CONFORMANCE_REPLAY_H

#include "adapters/host/library.h"
#include "conformance/engine/outcome.h"

typedef struct replay {
    const library *subject;
    const char *file;    /* null for the bundled battery */
    const char *case_id; /* null for all of the file */
    outcome ending;
    isolate_caps caps; /* as the user set them */
} replay;

/* A new string, for a POSIX shell in the current folder. */
char *replay_command(replay wanted);

#endif
