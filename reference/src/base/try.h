#ifndef RECS_TRY_H
#define RECS_TRY_H

#include <recs/status.h>

/* Returns from the caller unless the call gives RECS_OK. */
#define RECS_TRY(call)                                                                             \
    do {                                                                                           \
        recs_status tried = (call);                                                                \
        if (RECS_UNLIKELY(tried != RECS_OK)) return tried;                                         \
    } while (0)

#endif
