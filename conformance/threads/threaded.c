#include "conformance/threads/threaded.h"

const threaded_case *const threaded_cases[] = {&parallel_recording, &parallel_transfers,
                                               &parallel_spawners, &parallel_workers, NULL};
