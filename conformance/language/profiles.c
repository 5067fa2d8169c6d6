#include "conformance/language/profiles.h"

#include "adapters/contract/catalogue.h"

static void raise_to(profile *last, profile used) {
    if (used > *last) *last = used;
}

static void raise_by_type(void *last, uint32_t *type) {
    raise_to(last, profile_of_type(*type));
}

static void raise_by_id(profile *last, const step_id *id) {
    if (id->type == ECSUITE_BY_ENTITY) raise_to(last, profile_of_feature(FEATURE_ENTITY_IDS));
    if (id->form != ECSUITE_PLAIN) raise_to(last, PROFILE_RELATIONS);
}

static void raise_by_step(profile *last, const step *next) {
    operation op = verb_table[next->verb].op;
    if (op != OP_END && next->verb != VERB_DROP)
        raise_to(last, profile_of_feature(operation_describe(op)->needs));
    raise_to(last, profile_of_feature(verb_unseen_need(next->verb)));
    if (next->verb == VERB_CONFIG || next->verb == VERB_FILL) raise_to(last, PROFILE_GROWTH);
    if (next->recorded) raise_to(last, PROFILE_COMMANDS);
    raise_by_id(last, &next->id);
    for (size_t i = 0; i < next->values.count; i++) raise_by_id(last, &next->values.items[i].id);
    for (size_t i = 0; i < next->terms.count; i++) {
        raise_by_id(last, &next->terms.items[i].id);
        uint32_t match = next->terms.items[i].match;
        if (match_is_about_bit(match)) raise_to(last, profile_of_feature(FEATURE_ENABLED));
        if (match_is_about_ancestors(match)) raise_to(last, PROFILE_HIERARCHY);
    }
    if (step_orders_children(next)) raise_to(last, PROFILE_HIERARCHY);
    if (next->inner) raise_by_step(last, next->inner);
}

profile profile_of_steps(const step_array *steps) {
    profile last = PROFILE_CORE;
    for (size_t i = 0; i < steps->count; i++) {
        raise_by_step(&last, &steps->items[i]);
        step_visit_types(&steps->items[i], raise_by_type, &last);
    }
    return last;
}
