/* Runs a function in a forked process, so that a crash, a hang or a leak costs that run alone.
 *
 * No process that the function starts outlives the run, even if the suite is killed. Call these
 * from a program that has one thread. */
#ifndef ECSUITE_HOST_ISOLATE_H
#define ECSUITE_HOST_ISOLATE_H

#include <stdint.h>

#include "common/text.h"

typedef struct isolate_caps {
    double seconds;          /* since the start, or the last isolate_heartbeat(); 0 for no cap */
    uint64_t resident_bytes; /* of the process and all its descendants; 0 for no cap */
    bool in_process;         /* for debuggers: no fork, no caps and no capture */
} isolate_caps;

typedef enum isolate_outcome {
    ISOLATE_FINISHED, /* the function returned */
    ISOLATE_CRASH,    /* a signal, a call of exit(), or isolate_abandon() */
    ISOLATE_TIMEOUT,
    ISOLATE_MEMORY,
    ISOLATE_CANCELLED, /* by isolate_cancel(), or because interrupted() became true */
} isolate_outcome;

typedef struct isolate_result {
    isolate_outcome outcome;
    int signal, exit_status;
    text_buffer sent; /* all that isolate_send() was given, whatever the outcome */
    char *cause;      /* "killed by SIGSEGV (Segmentation fault)"; "" when finished */
    char *output;     /* the start and end of standard output and error, as valid UTF-8 */
    double seconds;
} isolate_result;

typedef void isolate_function(void *argument);

isolate_result isolate_run(isolate_function *function, void *argument, isolate_caps caps);
void isolate_result_free(isolate_result *result);

/* Several at once. Each job that was started must be finished. */
typedef struct isolate_job isolate_job;
isolate_job *isolate_start(isolate_function *function, void *argument, isolate_caps caps);
/* The index of a job that has ended. Null entries are passed over; one must not be null. */
size_t isolate_wait_any(isolate_job *const *jobs, size_t count);
void isolate_cancel(isolate_job *job);
/* Waits for the job and frees it. */
isolate_result isolate_finish(isolate_job *job);

/* For the isolated function. */
void isolate_send(const void *bytes, size_t size);
/* Restarts the time cap. Any thread may call it, and it costs one atomic add. */
void isolate_heartbeat(void);
/* Ends the run as a crash with this cause. With no fork to end, exits with STATUS_FELL_SHORT. */
_Noreturn void isolate_abandon(const char *format, ...) PRINTF_LIKE(1, 2);
/* Text to add to the cause if the run is cut short, such as what it is waiting for. "" clears
 * it. */
void isolate_note(const char *text);

/* Zeroed memory that later runs share with the caller: the place for a step counter, say. */
void *isolate_shared_new(size_t size);
void isolate_shared_free(void *memory, size_t size);

#endif
