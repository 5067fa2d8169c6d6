/* A seeded generator (SplitMix64) that gives the same numbers on every platform. */
#ifndef ECSUITE_COMMON_RANDOM_H
#define ECSUITE_COMMON_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *generator) {
    uint64_t bits = generator->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline rng rng_seeded(uint64_t seed) {
    return (rng){seed};
}

/* One of many unrelated generators from one seed: for run number `stream`, say. */
static inline rng rng_stream(uint64_t seed, uint64_t stream) {
    rng first = {seed};
    rng second = {rng_next(&first) ^ stream};
    return (rng){rng_next(&second)};
}

/* From 0 to bound - 1; 0 if the bound is 0. */
static inline uint64_t rng_below(rng *generator, uint64_t bound) {
    return (uint64_t)(((__uint128_t)rng_next(generator) * bound) >> 64);
}

static inline bool rng_percent(rng *generator, unsigned percent) {
    return rng_below(generator, 100) < percent;
}

/* From 0 up to, but not including, 1. */
static inline double rng_unit(rng *generator) {
    return (double)(rng_next(generator) >> 11) * 0x1p-53;
}

void rng_shuffle(rng *generator, void *items, size_t count, size_t item_size);

/* A seed that differs from run to run, and is short enough to type. */
uint64_t fresh_seed(void);

#endif
