/* The profiles of the spec. */
#ifndef ECSUITE_CONTRACT_PROFILES_H
#define ECSUITE_CONTRACT_PROFILES_H

#include "adapters/contract/operations.h"

/* X(constant, name), in the spec's order. A case belongs to the last one that it uses. */
#define PROFILES(X)                                                                                \
    X(CORE, core)                                                                                  \
    X(ARCHETYPES, archetypes)                                                                      \
    X(GROWTH, growth)                                                                              \
    X(RELATIONS, relations)                                                                        \
    X(COMMANDS, commands)                                                                          \
    X(TRANSACTIONS, transactions)                                                                  \
    X(EVENTS, events)                                                                              \
    X(CHANGES, changes)                                                                            \
    X(HIERARCHY, hierarchy)                                                                        \
    X(OWNERSHIP, ownership)

typedef enum profile {
#define PROFILE_CONSTANT(constant, name) PROFILE_##constant,
    PROFILES(PROFILE_CONSTANT) PROFILE_END
#undef PROFILE_CONSTANT
} profile;

const char *profile_name(profile which);

/* A new string: "core, ... and ownership". */
char *profile_names(void);

/* PROFILE_END for any other name. */
profile profile_find(const char *name);

profile profile_of_feature(feature which);
profile profile_of_type(uint32_t type);

#endif
