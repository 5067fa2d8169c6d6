/* How a process that makes one measurement finds its work: shared memory, whose
 * descriptor is its one argument, and the plug-in that it names. */
#ifndef ECSUITE_BENCH_CHILD_H
#define ECSUITE_BENCH_CHILD_H

#include <stddef.h>

#include "bench/round/shared_results.h"
#include "common/status.h"

/* Maps all of it. Exits with STATUS_BAD_INPUT unless `ecsuite COMMAND` passed one. */
void *child_shared_results(const char *command, size_t least_size, int argc, char **argv);

/* Loads a plug-in that the parent has checked, and gives its table of this id, or null. */
const void *child_extension(const char *plugin, const char *id, problem *why);

/* Writes the reply and ends the process, which spares the time of taking a large world apart. */
_Noreturn void round_end(round_reply *reply, verdict outcome, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Ends the round unless its allocator and its metric are to be had. */
void child_confirm_instruments(const round_request *request, round_reply *reply);

#endif
