/* Calls as the suite sends them over the pipe. */
#ifndef ECSUITE_PIPE_REQUEST_H
#define ECSUITE_PIPE_REQUEST_H

#include "adapters/host/pipe/wire.h"
#include "common/memory.h"

json_t *request_encode(const call *request);

/* A decoded call, with the memory that it points to. */
typedef struct decoded_request {
    call request;
    ARRAY(void *) blocks;
} decoded_request;

/* Free the result even if the reader failed. */
decoded_request request_decode(wire_reader *reader, const json_t *message);
void request_free(decoded_request *decoded);

#endif
