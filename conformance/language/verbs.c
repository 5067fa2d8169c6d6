#include "conformance/language/verbs.h"

const verb_info verb_table[VERB_END] = {
#define VERB_INFO(constant, name, form, op, result) {name, form, OP_##op, RESULT_##result},
    VERBS(VERB_INFO)
#undef VERB_INFO
};

const char *const begin_kind_names[4] = {"read-write", "read-only", "point-in-time", "bulk-load"};

bool verb_spawns(verb which) {
    return verb_takes(which, "nNf");
}

bool verb_makes_object(verb which) {
    return verb_takes(which, "QRWHk");
}

bool verb_can_be_recorded(verb which) {
    return which == VERB_SPAWN || which == VERB_DESTROY || which == VERB_ADD || which == VERB_SET ||
           which == VERB_REMOVE || which == VERB_CLEAR;
}

bool verb_flushes(verb which) {
    return which == VERB_FLUSH || which == VERB_FLUSH_BATCHES;
}

bool verb_only_reads(verb which) {
    operation op = verb_table[which].op;
    return verb_table[which].result != RESULT_NONE && op != OP_ITERATE && op != OP_OPEN &&
           !verb_flushes(which);
}

feature verb_unseen_need(verb which) {
    if (which == VERB_SKIPPED) return FEATURE_SKIP_COUNT;
    if (which == VERB_PLACEHOLDER) return FEATURE_PLACEHOLDERS;
    return which == VERB_RUNS ? FEATURE_TABLES : REQUIRED;
}
