/* Runs one job: calls the passes, reads the clock, and judges what the loop gave. */
#ifndef ECSUITE_BENCH_ROUND_REFEREE_H
#define ECSUITE_BENCH_ROUND_REFEREE_H

#include <ecsuite/timed.h>

#include "bench/round/sheet.h"
#include "common/status.h"

/* Both write the reply and end the process, which spares the time of taking a large world apart. */
_Noreturn void referee_run(round_sheet *sheet, const ecsuite_timed *timed);
_Noreturn void round_end(round_sheet *sheet, verdict outcome, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
