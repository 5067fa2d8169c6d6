/* The other parts move the values about: this one offers them the types, and takes stock. */
#include "conformance/fuzz/pick.h"

static void take_stock(generator *g) {
    emit(g, (step){.verb = VERB_OWNED});
}

static void prepare(generator *g) {
    for (int64_t left = ONE_OF(g, 1, 2, 4); left > 0; left--)
        offer_type(g, (uint32_t)ONE_OF(g, ECSUITE_TYPE_OWN, ECSUITE_TYPE_OWN, ECSUITE_TYPE_OWN_B,
                                       ECSUITE_TYPE_POOL_OWN));
    if (profile_set_has(g->profiles, PROFILE_TRANSACTIONS) && chance(g, 40))
        offer_type(g, ECSUITE_TYPE_SINGLE_OWN);
    if (profile_set_has(g->profiles, PROFILE_RELATIONS) && library_has(g, FEATURE_PAIRS) &&
        chance(g, 60))
        offer_type(g, (uint32_t)ONE_OF(g, ECSUITE_TYPE_KEEPS, ECSUITE_TYPE_KEEPS,
                                       ECSUITE_TYPE_POOL_KEEPS));
}

static void conclude(generator *g) {
    for (size_t i = 1; i < g->scene_count; i++)
        emit(g, (step){.verb = VERB_DROP, .view = g->scenes[i].world});
    take_stock(g);
    emit(g, (step){.verb = VERB_LEAKS});
}

static const move moves[] = {
    {take_stock, 3, FEATURE_OWNED_VALUES},
    {0},
};

const part ownership_part = {
    .moves = moves, .prepare = prepare, .audit_world = take_stock, .conclude = conclude};
