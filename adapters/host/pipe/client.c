#include "adapters/host/pipe/client.h"

#include "adapters/host/isolate.h"

backend *pipe_open(const char *command, claims *out) {
    (void)out;
    isolate_abandon("this build cannot start '%s'", command);
}
