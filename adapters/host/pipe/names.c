#include "adapters/host/pipe/names.h"

const char *const match_names[] = {"all",      "none",     "any",         "enabled",
                                   "disabled", "ancestor", "no-ancestor", NULL};
const char *const growth_names[] = {"default", "doubling", "step", NULL};
const char *const conflict_names[] = {"default", "first", "last", NULL};
const char *const trait_names[] = {
    "pooled",         "stable",    "relation",   "cascading", "exclusive", "link",
    "single-version", "transient", "collection", "owning",    NULL,
};
const char *const open_mode_names[] = {"open", "open-mut", "try-open", "try-open-mut", NULL};
