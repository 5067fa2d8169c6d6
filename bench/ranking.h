/* Who is ahead in a contest. Libraries are ranked only against those of the same runtime. */
#ifndef ECSUITE_BENCH_RANKING_H
#define ECSUITE_BENCH_RANKING_H

#include "bench/contest.h"

typedef struct standing {
    const entry *entry;
    double median;
    const struct standing *leader; /* of its runtime; null for the floor */
    const char *placing;           /* "best", "tie", "floor" or "" */
} standing;

/* The entries that passed: plug-ins first, then each runtime; in each, best first and the floor
 * last. */
typedef ARRAY(standing) standing_array;
standing_array rank(const contest *current);

#endif
