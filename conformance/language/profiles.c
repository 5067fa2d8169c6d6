#include "conformance/language/profiles.h"

#include <string.h>

#include "adapters/host/catalogue.h"

const char *profile_name(profile which) {
    static const char *const names[PROFILE_END] = {"core",      "archetypes", "growth",
                                                   "relations", "commands",   "transactions"};
    return names[which];
}

profile profile_find(const char *name) {
    profile which = 0;
    while (which < PROFILE_END && strcmp(name, profile_name(which)) != 0) which++;
    return which;
}

profile profile_of_feature(feature which) {
    return which == REQUIRED ? PROFILE_CORE : profile_find(feature_profile(which));
}

profile profile_of_type(uint32_t type) {
    uint32_t traits = catalogue_type(type)->traits;
    if (traits & (ECSUITE_SINGLE_VERSION | ECSUITE_TRANSIENT | ECSUITE_COLLECTION))
        return PROFILE_TRANSACTIONS;
    if (traits & ECSUITE_RELATION) return PROFILE_RELATIONS;
    return traits & ECSUITE_POOLED ? PROFILE_GROWTH : PROFILE_CORE;
}

static void raise_to(profile *last, profile used) {
    if (used > *last) *last = used;
}

static void raise_by_type(void *last, uint32_t *type) { // NOLINT(readability-non-const-parameter)
    raise_to(last, profile_of_type(*type));
}

profile profile_of_steps(const step_array *steps) {
    profile last = PROFILE_CORE;
    for (size_t i = 0; i < steps->count; i++) {
        step *next = &steps->items[i];
        operation op = verb_table[next->verb].op;
        if (op != OP_END && next->verb != VERB_DROP)
            raise_to(&last, profile_of_feature(operation_describe(op)->needs));
        if (next->verb == VERB_CONFIG) raise_to(&last, PROFILE_GROWTH);
        if (next->id.form != ECSUITE_PLAIN) raise_to(&last, PROFILE_RELATIONS);
        step_visit_types(next, raise_by_type, &last);
    }
    return last;
}
