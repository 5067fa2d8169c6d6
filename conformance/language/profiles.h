/* The profiles of the spec, and which of them a step belongs to. */
#ifndef CONFORMANCE_PROFILES_H
#define CONFORMANCE_PROFILES_H

#include "conformance/language/script.h"

typedef enum profile {
    PROFILE_CORE,
    PROFILE_ARCHETYPES,
    PROFILE_GROWTH,
    PROFILE_RELATIONS,
    PROFILE_COMMANDS,
    PROFILE_TRANSACTIONS,
    PROFILE_END,
} profile;

#define PROFILE_NAMES "core, archetypes, growth, relations, commands and transactions"

const char *profile_name(profile which);

/* PROFILE_END for any other name. */
profile profile_find(const char *name);

profile profile_of_feature(feature which);
profile profile_of_type(uint32_t type);

/* The last profile whose operations or types the steps use. */
profile profile_of_steps(const step_array *steps);

#endif
