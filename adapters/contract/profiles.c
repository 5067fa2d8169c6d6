#include "adapters/contract/profiles.h"

#include <string.h>

#include "adapters/contract/catalogue.h"
#include "common/text.h"

const char *profile_name(profile which) {
    static const char *const names[] = {
#define PROFILE_NAME(constant, name) #name,
        PROFILES(PROFILE_NAME)};
    return names[which];
}

char *profile_names(void) {
    text_buffer names = {0};
    for (profile which = 0; which < PROFILE_END; which++) {
        if (which > 0) text_append(&names, which + 1 < PROFILE_END ? ", " : " and ");
        text_append(&names, profile_name(which));
    }
    return text_take(&names);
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
    if (traits & ECSUITE_OWNING) return PROFILE_OWNERSHIP;
    if (traits & (ECSUITE_SINGLE_VERSION | ECSUITE_TRANSIENT | ECSUITE_COLLECTION))
        return PROFILE_TRANSACTIONS;
    if (traits & ECSUITE_RELATION) return PROFILE_RELATIONS;
    return traits & ECSUITE_POOLED ? PROFILE_GROWTH : PROFILE_CORE;
}
