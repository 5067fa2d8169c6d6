/* The processes below this one, as /proc shows them. */
#ifndef ECSUITE_HOST_DESCENDANTS_H
#define ECSUITE_HOST_DESCENDANTS_H

#include <stdint.h>

uint64_t descendants_resident_bytes(void);

/* As in common/resident.h, over them all. */
void descendants_forget_peaks(void);
uint64_t descendants_peak_bytes(void);

/* Kills and reaps them all. The caller must be a subreaper, so that orphans come to it. */
void descendants_end(void);

#endif
