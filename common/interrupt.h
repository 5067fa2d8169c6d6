/* Ctrl-C, SIGTERM and SIGHUP as a flag, so that a command can stop at a good moment. */
#ifndef ECSUITE_COMMON_INTERRUPT_H
#define ECSUITE_COMMON_INTERRUPT_H

#include <stdbool.h>

/* From here on the first such signal sets the flag. One that comes a second or more later ends the
 * process at once. */
void interrupt_watch(void);
bool interrupted(void);

/* If interrupted, says so, with `consequence` ("no result was written"), and ends the process by
 * that signal, which tells a calling shell to stop too. Otherwise returns. */
void exit_if_interrupted(const char *consequence);

/* For a forked child: the signals have their usual effect again. */
void interrupt_unwatch(void);

#endif
