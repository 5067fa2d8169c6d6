/* Runs one measurement in a fresh process, under caps, and says how it went. A reply's verdict is
 * VERDICT_NONE only after Ctrl-C. */
#ifndef ECSUITE_BENCH_LAUNCH_H
#define ECSUITE_BENCH_LAUNCH_H

#include "adapters/host/isolate.h"
#include "bench/round/shared_results.h"

void round_request_name(round_request *request, const char *plugin, const char *allocator);

/* The reply's figure is in the unit of the request's metric. */
round_reply launch_round(const round_request *request, isolate_caps caps);

/* Starts one of the suite's programs on a shared file, in which the request and the reply lie.
 * Where instructions are counted, they become the figure. */
round_reply launch_program(const char *name, int shared_file, const round_request *request,
                           round_reply *reply, isolate_caps caps);

/* What a process left as its reply or, if it left none, how it ended. */
round_reply launch_reply(const round_reply *left, const isolate_result *result);

/* Exits with STATUS_BAD_INPUT unless processes can be measured that way here. */
void launch_require(const char *allocator, metric chosen);

#endif
