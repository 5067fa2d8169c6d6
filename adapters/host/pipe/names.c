#include "adapters/host/pipe/names.h"

const char *const match_names[] = {"all", "none", "any", "enabled", "disabled", NULL};
const char *const growth_names[] = {"default", "doubling", "step", NULL};
const char *const conflict_names[] = {"default", "first", "last", NULL};
const char *const trait_names[] = {
    "pooled", "stable",         "relation",  "cascading",  "exclusive",
    "link",   "single-version", "transient", "collection", NULL,
};

number_field number_field_of(operation op) {
    static const char *const kinds[] = {"read-write", "read-only", "point-in-time", "bulk-load",
                                        NULL};
    static const char *const modes[] = {"open", "open-mut", "try-open", "try-open-mut", NULL};
    switch (op) {
    case OP_RENT:
    case OP_RECORD:
    case OP_RETURN:
    case OP_BUFFER_ID: return (number_field){"system", NULL};
    case OP_BEGIN: return (number_field){"kind", kinds};
    case OP_OPEN: return (number_field){"mode", modes};
    case OP_APPEND: return (number_field){"item", NULL};
    case OP_SHARE: return (number_field){"shared", NULL};
    default: return (number_field){"count", NULL};
    }
}

bool takes_one_value(operation op) {
    return op == OP_SET || op == OP_ENABLE_WITH;
}
