/* Capacity and reset (GRO). The model keeps no slot for itself and reuses the last freed one first.
 * A library may do otherwise, so the numbers here are allowed answers and not the only ones. */
#include "conformance/model/rules.h"

enum {
    DEFAULT_SETTING = 256,
    LEAST_CAPACITY = 16,
    LEAST_STEP = 32,
    LEAST_BUCKETS = 16,
    LEAST_DOUBLING = 256,
    LEAST_POOL = 256,
    BYTES_PER_SLOT = 8
};

/* Any machine can reserve the first number of slots, and none the second. */
static const uint64_t SURE_TO_FIT = UINT64_C(1) << 24;
static const uint64_t SURE_NOT_TO_FIT = UINT64_C(1) << 48;

static uint64_t setting(uint64_t given, uint64_t least) {
    if (given == 0) return DEFAULT_SETTING;
    return given < least ? least : given;
}

ecsuite_world_config config_in_effect(const ecsuite_world_config *given) {
    ecsuite_world_config config = given ? *given : (ecsuite_world_config){0};
    config.initial_capacity = setting(config.initial_capacity, LEAST_CAPACITY);
    config.growth_step = setting(config.growth_step, LEAST_STEP);
    config.pool_buckets = (uint32_t)setting(config.pool_buckets, LEAST_BUCKETS);
    return config;
}

/* Wide enough to show that a capacity does not fit in 64 bits. */
typedef __uint128_t wide_count;

static wide_count capacity_for(const world *self, wide_count required) {
    wide_count capacity = self->slots.capacity;
    if (required <= capacity) return capacity;
    if (self->config.growth == ECSUITE_GROW_STEP) {
        uint64_t size = self->config.growth_step;
        return (required + size - 1) / size * size;
    }
    while (capacity < required) capacity += capacity > LEAST_DOUBLING ? capacity : LEAST_DOUBLING;
    return capacity;
}

static uint64_t take_slot(world *self) {
    slot_account *slots = &self->slots;
    if (slots->free.count > 0) return slots->free.items[--slots->free.count];
    slots->capacity = (uint64_t)capacity_for(self, slots->handed_out + 1);
    return slots->handed_out++;
}

static void grow_pool(registration *pool, uint64_t slot) {
    if (pool->pool_capacity == 0) pool->pool_capacity = LEAST_POOL;
    while (pool->pool_capacity <= slot) pool->pool_capacity *= 2;
}

void slots_follow(world *self, life *changed, const record *after) {
    if (!after && changed->has_slot) array_push(&self->slots.free, changed->slot);
    if (after && !changed->has_slot) changed->slot = take_slot(self);
    changed->has_slot = after != NULL;
    for (size_t i = 0; after && i < after->count; i++) {
        const ecsuite_id *id = &after->holdings[i].id;
        if ((id_traits(id) & ECSUITE_POOLED) && id->form == ECSUITE_PLAIN)
            grow_pool(&self->types[id->type], changed->slot);
    }
}

static ecsuite_status answer_stand_in(const rule_call *s, uint64_t number) {
    s->result->number = (int64_t)number;
    s->model->verdict.number_unknown = true;
    return ECSUITE_OK;
}

ecsuite_status rule_capacity(rule_call *s) {
    return answer_stand_in(s, s->world->slots.capacity);
}

ecsuite_status rule_slots(rule_call *s) {
    return answer_stand_in(s, s->world->slots.handed_out);
}

ecsuite_status rule_pool_buckets(rule_call *s) {
    s->result->number = s->world->config.pool_buckets;
    s->model->verdict.number_unknown = s->world->turnover.taken > 0;
    return ECSUITE_OK;
}

ecsuite_status rule_pool_capacity(rule_call *s) {
    if (!(id_traits(&s->request->id) & ECSUITE_POOLED))
        return not_defined(s, "the pool of a type that has none");
    return answer_stand_in(s, s->world->types[s->request->id.type].pool_capacity);
}

size_t record_bytes(const record *counted) {
    size_t bytes = BYTES_PER_SLOT;
    for (size_t i = 0; i < counted->count; i++) bytes += id_size(&counted->holdings[i].id);
    return bytes;
}

ecsuite_status rule_bytes(rule_call *s) {
    uint64_t bytes = s->world->slots.capacity * BYTES_PER_SLOT;
    for (size_t i = 0; i < s->state->records.count; i++)
        bytes += record_bytes(s->state->records.items[i]);
    return answer_stand_in(s, bytes);
}

ecsuite_status rule_reserve(rule_call *s) {
    uint64_t more = (uint64_t)s->request->number;
    wide_count required = (wide_count)s->state->entities.count + more;
    wide_count capacity = capacity_for(s->world, required);

    if (s->model->features[FEATURE_CAPACITY]) {
        if (capacity > UINT64_MAX) return ECSUITE_OVERFLOW;
        if (required > s->model->limits[DECLARED_ENTITIES]) return ECSUITE_LIMIT;
        if (required > SURE_NOT_TO_FIT) return ECSUITE_REFUSED;
    }
    if (required > SURE_TO_FIT) return not_defined(s, "a reserve that memory may not hold");
    TRY(within_limit(s, DECLARED_ENTITIES, (uint64_t)required, "too many entities"));
    s->world->slots.capacity = (uint64_t)capacity;
    return ECSUITE_OK;
}

ecsuite_status rule_reset(rule_call *s) {
    world *emptied = s->world;
    if (emptied->open_transactions > 0) return ECSUITE_BUSY;
    if (queued_spawns_may_hold_handles(s))
        return not_defined(s, "a reset while a queued spawn may hold a handle");
    journal_mark start = journal_here(s);
    while (s->state->entities.count > 0) end_life(s, s->state->entities.items[0]);
    TRY(conclude_changes(s, start));
    journal_settle(s);

    emptied->reset_at = s->model->time;
    emptied->slots.handed_out = 0;
    emptied->slots.free.count = 0;
    if (s->request->op == OP_RESET) return ECSUITE_OK;
    emptied->slots.capacity = emptied->config.initial_capacity;
    for (size_t type = 0; type < ECSUITE_TYPE_END; type++) emptied->types[type].pool_capacity = 0;
    return ECSUITE_OK;
}
