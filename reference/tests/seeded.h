/* Random numbers that are the same in every run. */
#ifndef RECS_TESTS_SEEDED_H
#define RECS_TESTS_SEEDED_H

#include <stddef.h>
#include <stdint.h>

static uint64_t seed = 1;

static inline size_t below(size_t bound) {
    seed = seed * UINT64_C(6364136223846793005) + 1;
    return (size_t)(seed >> 33) % bound;
}

#endif
