/* Replies as a server sends them over the pipe. What a reply holds depends on its request. */
#ifndef ECSUITE_PIPE_ANSWER_H
#define ECSUITE_PIPE_ANSWER_H

#include "adapters/host/pipe/wire.h"

json_t *answer_encode(const call *request, const reply *result);

/* Fills a cleared reply from one line. False if the line breaks the protocol. */
bool answer_decode(const call *request, const char *line, size_t length, reply *result,
                   problem *why);

#endif
