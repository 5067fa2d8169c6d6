/* Where the suite's own files are. A build tree and an installation have the same layout. */
#ifndef ECSUITE_COMMON_PATHS_H
#define ECSUITE_COMMON_PATHS_H

#include "common/status.h"

/* $ECSUITE_PREFIX, else the folder that holds this program's libexec/ecsuite. */
const char *suite_prefix(void);

/* A new string: suite_path("share/ecsuite/known/%s.txt", name). */
char *suite_path(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
