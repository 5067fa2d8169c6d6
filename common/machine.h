/* The machine and the source that a result was measured on. Strings are new, and never null. */
#ifndef ECSUITE_COMMON_MACHINE_H
#define ECSUITE_COMMON_MACHINE_H

#include <stdint.h>

char *machine_cpu(void);
/* Those that this process may run on. */
int machine_cores(void);
/* The most that one measurement may hold: three quarters of what is installed. */
uint64_t machine_usable_bytes(void);
char *machine_os(void);
/* The transparent huge page mode: always, madvise, never or unknown. */
char *machine_huge_pages(void);

/* $ECSUITE_COMMIT, else the git HEAD of the current folder, else "unknown". */
char *tested_commit(void);

#endif
