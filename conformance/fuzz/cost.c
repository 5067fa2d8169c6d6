/* How hard a step is to read. Fewer steps come first, then plainer operations, then fewer words. */
#include "adapters/contract/catalogue.h"
#include "conformance/fuzz/shrink.h"

enum {
    STEP_COST = 10000,
    UNUSUAL_VERB_COST = 2000,
    PLACE_COST = 600, /* a view or a buffer in front */
    TERM_COST = 500,
    WORD_COST = 400,
    MEMBER_COST = 20,
};

uint64_t type_cost(uint32_t type) {
    if (type >= ECSUITE_TYPE_C0) return 40;
    return type;
}

static uint64_t id_cost(const step_id *id) {
    uint64_t cost = id->type < ECSUITE_TYPE_END ? type_cost(id->type) : 150;
    return cost + (id->form == ECSUITE_PLAIN ? 0 : id->form == ECSUITE_PAIR ? 50 : 100);
}

/* Rises with what an operation asks of a library, so that faults end up in their plainest form. */
static uint64_t verb_cost(verb which) {
    static const verb plain[] = {VERB_SPAWN, VERB_DEFINE, VERB_ALIVE, VERB_DESTROY, VERB_GET,
                                 VERB_HAS,   VERB_REMOVE, VERB_SET,   VERB_ADD,     VERB_QUERY};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (plain[i] == which) return 150 * i;
    return UNUSUAL_VERB_COST + 5 * which;
}

static uint64_t settings_cost(const ecsuite_world_config *config) {
    if (!config) return 0;
    return WORD_COST * (uint64_t)(!!config->growth + !!config->initial_capacity +
                                  !!config->growth_step + !!config->pool_buckets);
}

uint64_t step_cost(const step *source) {
    uint64_t copies = 1;
    if (verb_has(source->verb, MANY_ENTITIES) && source->entities.count > 1)
        copies = source->entities.count > LARGEST_UNROLLED_BATCH ? LARGEST_UNROLLED_BATCH
                                                                 : source->entities.count;
    uint64_t cost = STEP_COST + PLACE_COST * (uint64_t)(!!source->view + source->recorded);
    if (is_on_handle(source)) cost += WORD_COST;
    for (size_t i = 0; i < source->values.count; i++) {
        const step_value *value = &source->values.items[i];
        /* A single value weighs as the id of an add does. */
        cost += (verb_takes(source->verb, OPERAND_VALUE) ? 0 : WORD_COST) + id_cost(&value->id) +
                value->counts_up;
    }
    /* So that a spawn by mask or archetype is never plainer than one with values. */
    if (verb_takes(source->verb, OPERAND_MASK)) cost += WORD_COST * source->types.count;
    cost = cost * copies + verb_cost(source->verb) + id_cost(&source->id);

    for (size_t i = 0; i < source->terms.count; i++)
        cost += (i ? TERM_COST : 0) + id_cost(&source->terms.items[i].id) +
                source->terms.items[i].match;
    for (size_t i = 0; i < source->types.count; i++)
        cost += MEMBER_COST + type_cost(source->types.items[i]);
    for (size_t i = 0; i < source->batches.count; i++)
        cost += MEMBER_COST * (1 + source->batches.items[i].count);
    cost += MEMBER_COST * source->entities.count + settings_cost(source->config);
    if (source->verb == VERB_BEGIN || source->verb == VERB_RESERVE || source->verb == VERB_PLACE)
        cost += source->number ? 64 - (uint64_t)__builtin_clzll((uint64_t)source->number) : 0;
    return cost + (source->inner ? LARGEST_UNROLLED_BATCH * step_cost(source->inner) : 0);
}
