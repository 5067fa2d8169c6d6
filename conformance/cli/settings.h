/* The options that `check` and `fuzz` share. */
#ifndef CONFORMANCE_SETTINGS_H
#define CONFORMANCE_SETTINGS_H

#include "adapters/host/isolate.h"
#include "common/options.h"
#include "conformance/language/profiles.h"

#define CAPS_HELP(seconds)                                                                         \
    "  --timeout SECONDS   the longest that one operation may take (default " seconds ")\n"        \
    "  --memory SIZE       the most resident memory that a case may hold (default 2GiB)\n"

isolate_caps default_caps(void);

/* Whether the current option is one of CAPS_HELP's, which it then reads. */
bool option_takes_caps(option_reader *options, isolate_caps *caps);

/* A bit for each profile. The empty set stands for all. */
typedef unsigned profile_set;

void option_profiles(const option_reader *options, profile_set *profiles);

static inline bool profile_set_has(profile_set profiles, profile which) {
    return profiles == 0 || profiles & (1U << which);
}

#endif
