/* The first exchange on a pipe, in which a server says what it claims. */
#ifndef ECSUITE_PIPE_HELLO_H
#define ECSUITE_PIPE_HELLO_H

#include "adapters/host/pipe/wire.h"

json_t *hello_request(void);
json_t *hello_encode(const claims *adapter);
bool hello_decode(const char *line, size_t length, claims *adapter, problem *why);

#endif
