/* A game's population in a real recs world, spawned and destroyed one entity at a time. */
#include "parts.h"

#include <recs/recs.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(LAB_MAX_COMPONENTS <= RECS_MAX_MASK_BITS, "a kind has a bit for each component");

/* The entities that hold one set of components. */
typedef struct kind {
    recs_mask components;
    size_t share; /* of LAB_PATTERN */
    recs_archetype *archetype;
    recs_data *values;
    size_t value_count;
} kind;

typedef struct mix {
    kind kinds[LAB_PATTERN];
    size_t kind_count;
    kind *pattern[LAB_PATTERN];
} mix;

struct lab_world {
    const lab_plan *plan;
    recs_world *world;
    mix *mix;
    void *value;         /* the bytes that every value is copied from */
    size_t turn;         /* in the pattern */
    size_t oldest, live; /* the handles are a ring, in spawn order */
    uint64_t capacity;   /* as last told to the observer */
};

/* Each component has its own stride, with no factor in common with LAB_PATTERN, so that its share
 * is exact, evenly spread, and unrelated to the others'. */
static bool holds(const lab_game *game, size_t component, size_t turn) {
    size_t stride = 381 + 10 * component * component + 70 * component;
    return (turn * stride + component * 113) % LAB_PATTERN < game->components[component].holders;
}

static mix *mix_new(const lab_game *game) {
    mix *made = calloc(1, sizeof *made);
    for (size_t turn = 0; made && turn < LAB_PATTERN; turn++) {
        recs_mask components = {{0}};
        for (size_t c = 0; c < game->component_count; c++)
            components.words[c / 64] |= (uint64_t)holds(game, c, turn) << c % 64;
        kind *found = made->kinds;
        while (found->share > 0 && memcmp(&found->components, &components, sizeof components) != 0)
            found++;
        made->kind_count += found->share++ == 0;
        found->components = components;
        made->pattern[turn] = found;
    }
    return made;
}

/* How many of the first `entities` spawns are of this kind. */
static size_t count_of(const mix *self, const kind *which, uint64_t entities) {
    size_t count = entities / LAB_PATTERN * which->share;
    for (size_t turn = 0; turn < entities % LAB_PATTERN; turn++)
        count += self->pattern[turn] == which;
    return count;
}

/* bench/growth/recs_code.c prints this same function for the user to paste. */
static size_t double_up_to(void *limit, size_t capacity, size_t required) {
    size_t most = *(const uint64_t *)limit;
    size_t next = capacity + (capacity < most ? capacity : most);
    return next < required ? required : next;
}

static recs_world_desc describe_world(const lab_plan *plan) {
    const lab_policy *policy = &plan->policy;
    recs_world_desc desc = {.initial_capacity = policy->initial, .heap_only = !plan->mapped};
    switch (policy->growth) {
    case LAB_OWN:
    case LAB_DOUBLING: break;
    case LAB_STEP:
        desc.growth = RECS_GROW_STEP;
        desc.growth_step = policy->step;
        break;
    case LAB_FACTOR:
        desc.growth = RECS_GROW_FACTOR;
        desc.growth_factor = policy->factor;
        break;
    case LAB_CALLBACK:
        desc.growth = RECS_GROW_CALLBACK;
        desc.growth_callback = double_up_to;
        desc.growth_context = (void *)&policy->step;
        break;
    case LAB_RESERVE:
        /* Doubling would round the reserved rows up, and steps hardly do. */
        desc.growth = RECS_GROW_STEP;
        desc.initial_capacity += 1 + plan->game->component_count;
        break;
    }
    const lab_observer *observer = plan->observer;
    if (observer)
        desc.allocator = (recs_allocator){observer->allocate, observer->release, observer->context};
    return desc;
}

static recs_component_desc describe_component(const lab_component *component) {
    return (recs_component_desc){.size = component->size,
                                 .storage =
                                     component->pooled ? RECS_STORAGE_POOL : RECS_STORAGE_TABLE};
}

static recs_status declare_kind(lab_world *self, kind *which, const recs_id *component_ids) {
    const lab_game *game = self->plan->game;
    recs_id ids[LAB_MAX_COMPONENTS];
    size_t count = 0;
    which->values = calloc(game->component_count, sizeof *which->values);
    if (!which->values) return RECS_NO_MEMORY;
    for (unsigned c = 0; c < game->component_count; c++) {
        if (!recs_mask_test(&which->components, c) || game->components[c].size == 0) continue;
        which->values[count] = (recs_data){self->value, game->components[c].size};
        ids[count++] = component_ids[c];
    }
    which->value_count = count;
    for (unsigned c = 0; c < game->component_count; c++)
        if (recs_mask_test(&which->components, c) && game->components[c].size == 0)
            ids[count++] = component_ids[c];
    return recs_archetype_create(self->world, ids, count, &which->archetype);
}

static recs_status reserve_if_asked(lab_world *self) {
    const lab_policy *policy = &self->plan->policy;
    recs_status status = RECS_OK;
    if (policy->growth != LAB_RESERVE) return status;
    for (size_t k = 0; k < self->mix->kind_count && status == RECS_OK; k++) {
        const kind *which = &self->mix->kinds[k];
        status =
            recs_archetype_reserve(which->archetype, count_of(self->mix, which, policy->initial));
    }
    return status;
}

static void observe(lab_world *self) {
    const lab_observer *observer = self->plan->observer;
    if (!observer) return;
    uint64_t capacity = recs_world_stats(self->world).capacity;
    if (capacity != self->capacity) observer->resized(observer->context, capacity);
    self->capacity = capacity;
}

static recs_status set_up(lab_world *self) {
    const lab_game *game = self->plan->game;
    size_t largest = 1;
    for (size_t c = 0; c < game->component_count; c++)
        if (game->components[c].size > largest) largest = game->components[c].size;
    self->value = calloc(1, largest);
    self->mix = mix_new(game);
    if (!self->value || !self->mix) return RECS_NO_MEMORY;

    recs_world_desc desc = describe_world(self->plan);
    recs_status status = recs_world_create(&desc, &self->world);
    recs_id ids[LAB_MAX_COMPONENTS];
    for (size_t c = 0; c < game->component_count && status == RECS_OK; c++) {
        observe(self);
        recs_component_desc component = describe_component(&game->components[c]);
        status = recs_component_create(self->world, &component, &ids[c]);
    }
    for (size_t k = 0; k < self->mix->kind_count && status == RECS_OK; k++)
        status = declare_kind(self, &self->mix->kinds[k], ids);
    if (status != RECS_OK) return status;
    observe(self);
    return reserve_if_asked(self);
}

static const char *refusal(recs_status status) {
    return status == RECS_OK ? NULL : recs_status_name(status);
}

static void close_world(lab_world *self) {
    recs_world_free(self->world);
    for (size_t k = 0; self->mix && k < self->mix->kind_count; k++)
        free(self->mix->kinds[k].values);
    free(self->mix);
    free(self->value);
    free(self);
}

static const char *open_world(const lab_plan *plan, lab_world **world) {
    lab_world *self = calloc(1, sizeof *self);
    if (!self) return refusal(RECS_NO_MEMORY);
    self->plan = plan;
    recs_status status = set_up(self);
    if (status == RECS_OK)
        *world = self;
    else
        close_world(self);
    return refusal(status);
}

static recs_status reset(lab_world *self) {
    bool shrink = self->plan->game->shrink_on_reset;
    recs_status status =
        recs_reset(self->world, shrink ? RECS_RESET_SHRINK : RECS_RESET_KEEP_CAPACITY);
    self->live = self->turn = 0;
    observe(self);
    return status == RECS_OK ? reserve_if_asked(self) : status;
}

static recs_status destroy_oldest(lab_world *self) {
    recs_entity entity = recs_entity_from_bits(self->plan->handles[self->oldest]);
    if (++self->oldest == self->plan->handle_count) self->oldest = 0;
    self->live--;
    return recs_destroy(self->world, entity);
}

static recs_status spawn_next(lab_world *self) {
    const kind *next = self->mix->pattern[self->turn];
    if (++self->turn == LAB_PATTERN) self->turn = 0;
    size_t at = self->oldest + self->live++;
    if (at >= self->plan->handle_count) at -= self->plan->handle_count;
    recs_entity entity = RECS_NULL;
    recs_status status = recs_spawn_as(next->archetype, next->values, next->value_count, &entity);
    self->plan->handles[at] = entity.bits;
    observe(self);
    return status;
}

static const char *play(lab_world *self, const lab_frame *frame) {
    recs_status status = frame->reset ? reset(self) : RECS_OK;
    size_t kept = self->live < frame->live ? self->live : frame->live;
    kept -= kept < frame->replaced ? kept : frame->replaced;
    while (status == RECS_OK && self->live > kept) status = destroy_oldest(self);
    while (status == RECS_OK && self->live < frame->live) status = spawn_next(self);
    return refusal(status);
}

static lab_reading read_world(const lab_world *self) {
    recs_stats stats = recs_world_stats(self->world);
    return (lab_reading){stats.entities,   stats.slots,       stats.capacity,   stats.bytes,
                         stats.peak_bytes, stats.bytes_moved, stats.allocations};
}

static uint64_t estimate(const lab_plan *plan, uint64_t entities) {
    /* recs's estimate knows nothing of reserved rows. */
    if (plan->policy.growth == LAB_RESERVE) return 0;
    const lab_game *game = plan->game;
    recs_component_desc components[LAB_MAX_COMPONENTS];
    for (size_t c = 0; c < game->component_count; c++)
        components[c] = describe_component(&game->components[c]);
    mix *kinds = mix_new(game);
    recs_population *populations = calloc(LAB_PATTERN, sizeof *populations);
    size_t bytes = 0;
    if (kinds && populations) {
        for (size_t k = 0; k < kinds->kind_count; k++)
            populations[k] = (recs_population){count_of(kinds, &kinds->kinds[k], entities),
                                               kinds->kinds[k].components};
        recs_world_desc world = describe_world(plan);
        recs_estimate_desc desc = {&world, components, game->component_count, populations,
                                   kinds->kind_count};
        if (recs_estimate(&desc, &bytes) != RECS_OK) bytes = 0;
    }
    free(populations);
    free(kinds);
    return bytes;
}

const growth_lab lab_table = {open_world, play, read_world, close_world, estimate};
