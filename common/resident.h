/* A process's resident memory, without its code and the memory that it shares. Neither call
 * allocates. */
#ifndef ECSUITE_COMMON_RESIDENT_H
#define ECSUITE_COMMON_RESIDENT_H

#include <stdint.h>
#include <sys/types.h>

typedef struct resident_bytes {
    uint64_t now, peak;
} resident_bytes;

/* Zeros if the process has gone. */
resident_bytes resident_of(pid_t process);
/* Brings the peak down to what is resident now. */
void resident_forget_peak(pid_t process);

#endif
