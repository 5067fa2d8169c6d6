#include "storage/growth.h"

#include "base/try.h"

#define LEAST_DOUBLING ((size_t)256)
#define LEAST_POOL ((size_t)256)
#define LEAST_ROWS ((size_t)2)
#define LEAST_FACTOR 1.001

static size_t setting(size_t given, size_t minimum) {
    if (given == 0) return 256;
    return given < minimum ? minimum : given;
}

recs_status recs_settings_resolve(const recs_world_desc *desc, recs_world_desc *settings) {
    *settings = desc ? *desc : (recs_world_desc){0};
    settings->initial_capacity = setting(settings->initial_capacity, 16);
    settings->growth_step = setting(settings->growth_step, 32);
    settings->initial_buckets = setting(settings->initial_buckets, 16);
    if (settings->growth_factor == 0) settings->growth_factor = 1.5;
    if (!(settings->growth_factor > 1)) return RECS_INVALID;
    if (settings->growth_factor < LEAST_FACTOR) settings->growth_factor = LEAST_FACTOR;

    if ((unsigned)settings->growth > RECS_GROW_CALLBACK) return RECS_INVALID;
    if ((unsigned)settings->conflicts > RECS_LAST_COMMITTER_WINS) return RECS_INVALID;
    if (settings->growth == RECS_GROW_CALLBACK && !settings->growth_callback) return RECS_INVALID;
    if (!settings->allocator.allocate != !settings->allocator.release) return RECS_INVALID;
    bool fits =
        settings->initial_capacity <= RECS_MAX_SLOTS && settings->initial_buckets <= RECS_MAX_SLOTS;
    return fits ? RECS_OK : RECS_LIMIT;
}

static recs_status by_doubling(size_t required, size_t *capacity) {
    while (*capacity < required) {
        size_t added = *capacity > LEAST_DOUBLING ? *capacity : LEAST_DOUBLING;
        if (added > SIZE_MAX - *capacity) return RECS_OVERFLOW;
        *capacity += added;
    }
    return RECS_OK;
}

static recs_status by_step(size_t step, size_t required, size_t *capacity) {
    size_t missing = (step - required % step) % step;
    if (missing > SIZE_MAX - required) return RECS_OVERFLOW;
    *capacity = required + missing;
    return RECS_OK;
}

static recs_status by_factor(double factor, size_t required, size_t *capacity) {
    while (*capacity < required) {
        double exact = (double)*capacity * factor;
        if (exact >= (double)SIZE_MAX) return RECS_OVERFLOW;
        *capacity = (size_t)exact + ((double)(size_t)exact < exact);
    }
    return RECS_OK;
}

recs_status recs_grow_slots(const recs_world_desc *settings, size_t required, size_t *capacity) {
    size_t next = *capacity;
    if (required <= next) return RECS_OK;
    switch (settings->growth) {
    case RECS_GROW_DOUBLING: RECS_TRY(by_doubling(required, &next)); break;
    case RECS_GROW_STEP: RECS_TRY(by_step(settings->growth_step, required, &next)); break;
    case RECS_GROW_FACTOR: RECS_TRY(by_factor(settings->growth_factor, required, &next)); break;
    case RECS_GROW_CALLBACK:
        if (required > RECS_MAX_SLOTS) return RECS_LIMIT;
        next = settings->growth_callback(settings->growth_context, next, required);
        break;
    }
    if (next > RECS_MAX_SLOTS) next = RECS_MAX_SLOTS;
    if (next < required) return RECS_LIMIT;
    *capacity = next;
    return RECS_OK;
}

recs_status recs_grow_rows(const recs_world_desc *settings, size_t required, size_t *capacity) {
    size_t small = settings->growth == RECS_GROW_STEP ? settings->growth_step : LEAST_DOUBLING;
    if (small > RECS_MAX_SLOTS) small = RECS_MAX_SLOTS;
    size_t rows = *capacity < LEAST_ROWS ? LEAST_ROWS : *capacity;
    while (rows < required && rows <= small / 2) rows *= 2;
    RECS_TRY(recs_grow_slots(settings, required, &rows));
    *capacity = rows;
    return RECS_OK;
}

size_t recs_pool_capacity_for(size_t slot) {
    size_t capacity = LEAST_POOL;
    while (capacity <= slot) capacity *= 2;
    return capacity;
}
