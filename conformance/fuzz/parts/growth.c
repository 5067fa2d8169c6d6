#include "conformance/fuzz/pick.h"

enum { MOST_TYPES_TAKEN_FAR = 12 };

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

/* Leaves a few entities in slots far beyond the others, past a page of any paged index. */
static void reach_far_slots(generator *g) {
    if (!library_has(g, FEATURE_DESTROY_MANY) || !chance(g, 2)) return;
    label_list crowd = fresh_labels(g, (size_t)ONE_OF(g, 1024, 4096, 4096) + below(g, 8));
    if (!emit_succeeds(g, (step){.verb = VERB_SPAWN_MANY, .entities = crowd})) return;
    label farthest = crowd.items[crowd.count - 1];
    crowd.count -= 1 + below(g, 3);
    emit(g, (step){.verb = VERB_DESTROY_MANY, .entities = crowd});
    favour(g, farthest);

    /* The crowd is dear, so each kind of storage is taken there, with and without a hole in it. */
    for (size_t i = 0; i < g->types.count && i < MOST_TYPES_TAKEN_FAR; i++) {
        step_id id = plain_id(g->types.items[i]);
        step give = {.verb = VERB_SET, .subject = pick_entity(g)};
        give_value(g, &give, id);
        if (chance(g, 70) && emit(g, give))
            emit(g, (step){.verb = VERB_REMOVE, .subject = give.subject, .id = id});
        give.subject = farthest;
        emit(g, give);
    }
}

/* With as many slots in use as the model has, a library must have just the model's capacity. */
static void probe_boundaries(generator *g) {
    enum { LARGEST_FILL = 600 };
    if (!chance(g, 25)) return;
    while (emit_succeeds(g, (step){.verb = VERB_CAPACITY})) {
        int64_t full = g->notes.spec.run.answer.number;
        if (full > LARGEST_FILL) return;
        emit(g, (step){.verb = VERB_FILL, .number = full});
        emit(g, (step){.verb = VERB_CAPACITY});
        if (!emit(g, (step){.verb = VERB_FILL, .number = full + 1}) || chance(g, 50)) break;
    }
    emit(g, (step){.verb = VERB_CAPACITY});
}

/* Small settings put a boundary within reach of a short sequence. */
static void prepare(generator *g) {
    for (int64_t left = ONE_OF(g, 0, 1, 2, 3); left > 0; left--)
        offer_type(g, ECSUITE_TYPE_P + (uint32_t)below(g, ECSUITE_TYPE_S - ECSUITE_TYPE_P + 1));
    if (chance(g, 15)) offer_type(g, ECSUITE_TYPE_POOL_TAG_B);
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
    {reach_far_slots, 1, FEATURE_SPAWN_MANY},
    {0},
};

const part growth_part = {.moves = moves, .prepare = prepare, .conclude = probe_boundaries};
