/* Worlds, their types and their growth. */
#include "parts.h"

#include <stdio.h>
#include <stdlib.h>

static ecsuite_status world_new_on(const ecsuite_world_config *config, recs_allocator allocator,
                                   ecsuite_world **view) {
    recs_world_desc desc = {
        .growth = config->growth == ECSUITE_GROW_STEP ? RECS_GROW_STEP : RECS_GROW_DOUBLING,
        .initial_capacity = config->initial_capacity,
        .growth_step = config->growth_step,
        .initial_buckets = config->pool_buckets,
        .allocator = allocator,
        .conflicts = config->conflicts == ECSUITE_CONFLICTS_LAST ? RECS_LAST_COMMITTER_WINS
                                                                 : RECS_FIRST_COMMITTER_WINS,
    };
    recs_world *world;
    recs_status status = recs_world_create(&desc, &world);
    if (status != RECS_OK) return from_status(status);
    recs_command_pool *pool;
    status = recs_command_pool_create(world, &pool);
    if (status != RECS_OK) {
        recs_world_free(world);
        return from_status(status);
    }

    world_state *state = allocate(1, sizeof *state);
    state->world = world;
    state->orders_children = ecsuite_orders_children(config);
    state->rentals = rentals_new(pool);
    *view = allocate(1, sizeof **view);
    (*view)->state = state;
    return ECSUITE_OK;
}

ecsuite_status world_new(const ecsuite_world_config *config, ecsuite_world **view) {
    return world_new_on(config, (recs_allocator){0}, view);
}

static const char *validate(const ecsuite_world *view) {
    return recs_validate(world_of(view));
}

static ecsuite_status react(ecsuite_world *view) {
    return from_status(recs_react(world_of(view)));
}

const recs_probe_table probe_table = {world_new_on, validate, react};

/* Every case and every fuzzed sequence ends here, so each also checks recs's invariants. */
void world_free(ecsuite_world *view) {
    const char *broken = validate(view);
    if (broken) {
        fprintf(stderr, "recs_validate: %s\n", broken);
        abort();
    }
    rentals_free(view->state->rentals);
    recs_world_free(world_of(view));
    for (former_type *former = view->state->former_types, *next; former; former = next) {
        next = former->next;
        free(former);
    }
    free(view->state);
    free(view);
}

static recs_mode mode_of(uint32_t traits) {
    if (traits & ECSUITE_TRANSIENT) return RECS_TRANSIENT;
    return traits & ECSUITE_SINGLE_VERSION ? RECS_SINGLE_VERSION : RECS_VERSIONED;
}

ecsuite_status world_define(ecsuite_world *view, const ecsuite_type *type) {
    static const size_t link_offset = 0;
    bool is_pooled = type->traits & ECSUITE_POOLED, is_relation = type->traits & ECSUITE_RELATION;
    recs_component_desc desc = {
        .size = type->size,
        .alignment = type->alignment,
        .storage = is_pooled && !is_relation ? RECS_STORAGE_POOL : RECS_STORAGE_TABLE,
        .mode = mode_of(type->traits),
        .exclusive = type->traits & ECSUITE_EXCLUSIVE,
        .cascade = type->traits & ECSUITE_CASCADING,
        .element_size = type->traits & ECSUITE_COLLECTION ? sizeof(int32_t) : 0,
        .entity_fields = &link_offset,
        .entity_field_count = type->traits & ECSUITE_LINK ? 1 : 0,
        .pooled_pairs = is_pooled && is_relation,
        .ordered = view->state->orders_children && (type->traits & ECSUITE_EXCLUSIVE),
        .drop = type->traits & ECSUITE_OWNING ? drop_owned : NULL,
    };
    world_state *state = view->state;
    state->types[type->number] = type;
    return from_status(recs_component_create(state->world, &desc, &state->ids[type->number]));
}

static ecsuite_status capacity(ecsuite_world *view, ecsuite_capacity *out) {
    recs_stats stats = recs_world_stats(world_of(view));
    *out = (ecsuite_capacity){stats.capacity, stats.issued_slots, stats.buckets};
    return ECSUITE_OK;
}

static ecsuite_status pool_capacity(ecsuite_world *view, uint32_t type, uint64_t *out) {
    *out = recs_pool_capacity(world_of(view), view->state->ids[type]);
    return ECSUITE_OK;
}

static ecsuite_status bytes(ecsuite_world *view, uint64_t *out) {
    *out = recs_world_stats(world_of(view)).bytes;
    return ECSUITE_OK;
}

static ecsuite_status reserve(ecsuite_world *view, uint64_t more) {
    return from_status(recs_reserve(world_of(view), more));
}

static ecsuite_status reset(ecsuite_world *view, bool shrink) {
    return from_status(
        recs_reset(world_of(view), shrink ? RECS_RESET_SHRINK : RECS_RESET_KEEP_CAPACITY));
}

const ecsuite_growth growth_table = {
    sizeof growth_table, capacity, pool_capacity, bytes, reserve, reset};
