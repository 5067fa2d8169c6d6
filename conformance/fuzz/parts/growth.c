#include "conformance/fuzz/pick.h"

static void reserve(generator *g) {
    int64_t count = chance(g, 90) ? (int64_t)pick_batch_size(g) : ONE_OF(g, 1000, 5000, -1);
    emit(g, (step){.verb = VERB_RESERVE, .number = count});
}

static void reset(generator *g) {
    if (chance(g, 50)) emit(g, (step){.verb = chance(g, 50) ? VERB_RESET : VERB_RESET_SHRINK});
}

static void measure(generator *g) {
    step read = {.verb = (verb)ONE_OF(g, VERB_CAPACITY, VERB_CAPACITY, VERB_CAPACITY, VERB_SLOTS,
                                      VERB_BYTES, VERB_POOL_CAPACITY)};
    if (read.verb == VERB_POOL_CAPACITY) read.id = plain_id(pick_type(g));
    emit(g, read);
}

// Small settings put a boundary within reach of a short sequence.
static void prepare(generator *g) {
    for (int64_t left = ONE_OF(g, 0, 1, 2, 3); left > 0; left--)
        offer_type(g, ECSUITE_TYPE_P + (uint32_t)below(g, ECSUITE_TYPE_S - ECSUITE_TYPE_P + 1));
    if (!library_has(g, FEATURE_CAPACITY) || chance(g, 25)) return;
    ecsuite_world_config config = {0};
    config.growth =
        (uint32_t)ONE_OF(g, 0, ECSUITE_GROW_DOUBLING, ECSUITE_GROW_STEP, ECSUITE_GROW_STEP);
    config.initial_capacity = (uint64_t)ONE_OF(g, 0, 1, 16, 16, 17, 50);
    config.growth_step = (uint64_t)ONE_OF(g, 0, 1, 32, 33, 100);
    config.pool_buckets = (uint32_t)ONE_OF(g, 0, 0, 1, 17);
    emit(g, (step){.verb = VERB_CONFIG, .config = &config});
}

static const move moves[] = {
    {reserve, 2, FEATURE_RESERVE},
    {reset, 1, FEATURE_RESET},
    {measure, 2, FEATURE_CAPACITY},
    {0},
};

const part growth_part = {.moves = moves, .prepare = prepare};
