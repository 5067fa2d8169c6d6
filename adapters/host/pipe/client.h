/* The suite's end of the pipe protocol (docs/pipe.md). */
#ifndef ECSUITE_PIPE_CLIENT_H
#define ECSUITE_PIPE_CLIENT_H

#include "adapters/host/pipe/wire.h"

/* Starts the shell command and greets it; `out` may be null. Call it in an isolated function: a
 * server that ends or breaks the protocol abandons the run, and the time cap catches a silent
 * one. */
backend *pipe_open(const char *command, claims *out);

/* For a request that is no call. Frees it, and gives the answer as a new object. */
json_t *pipe_ask(backend *server, json_t *request);
/* Abandons the run if the reader found a mistake in that answer. */
void pipe_require(backend *server, const wire_reader *reader);

#endif
