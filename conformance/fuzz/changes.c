#include "conformance/fuzz/changes.h"

static verb plainest_like(verb which) {
    if (verb_spawns(which)) return VERB_SPAWN;
    if (verb_flushes(which)) return VERB_FLUSH;
    if (verb_table[which].op == OP_OPEN) return VERB_OPEN;
    switch (which) {
    case VERB_DESTROY_MANY:
    case VERB_DESTROY_MATCHING:
    case VERB_DESTROY_CHILDREN:
    case VERB_RESET:
    case VERB_RESET_SHRINK: return VERB_DESTROY;
    case VERB_CLEAR:
    case VERB_REMOVE_SEVERAL:
    case VERB_REMOVE_MATCHING: return VERB_REMOVE;
    case VERB_ADD:
    case VERB_ADD_SEVERAL:
    case VERB_INSERT:
    case VERB_PLACE:
    case VERB_WRITE:
    case VERB_WRITE_TO:
    case VERB_ENABLE_WITH: return VERB_SET;
    default: return which;
    }
}

static bool is_refused(const expectation *expected) {
    return expected && (expected->kind == EXPECT_REFUSAL ||
                        (expected->kind == EXPECT_STATUS && expected->status != ECSUITE_OK));
}

trait_set change_of_step(const step *source) {
    if (verb_only_reads(source->verb) || source->verb == VERB_DEFINE ||
        is_refused(source->expected))
        return NO_TRAITS;
    return TRAITS(plainest_like(source->verb == VERB_ITERATE ? source->inner->verb : source->verb));
}

trait_set changes_of_sequence(const sequence *source) {
    trait_set changes = NO_TRAITS;
    for (size_t i = 0; i < source->script.steps.count; i++)
        changes = traits_union(changes, change_of_step(&source->script.steps.items[i]));
    return changes;
}

trait_set changes_exchanged(const sequence *before, const sequence *after) {
    trait_set exchanged = NO_TRAITS;
    for (size_t i = 0; i < after->script.steps.count; i++) {
        const step *now = &after->script.steps.items[i];
        if (now->line == 0 || now->line > before->script.steps.count) continue;
        if (verb_only_reads(now->verb) || now->verb == VERB_DEFINE) continue;
        trait_set was = change_of_step(&before->script.steps.items[now->line - 1]);
        trait_set is = change_of_step(now);
        /* A spawn gives ids as a set does. */
        if (traits_have(is, VERB_SPAWN) && now->values.count && traits_have(was, VERB_SET))
            continue;
        exchanged = traits_union(exchanged, traits_without(was, is));
    }
    return exchanged;
}

bool keeps_the_changes(const sequence *before, const sequence *after) {
    const trait_set means =
        TRAITS(VERB_RENT, VERB_FLUSH, VERB_BEGIN, VERB_COMMIT, VERB_OPEN, VERB_SET);
    return traits_within(changes_of_sequence(before),
                         traits_union(changes_of_sequence(after), means));
}

trait_set ingredients_of(const sequence *steps) {
    trait_set traits = NO_TRAITS;
    for (size_t i = 0; i < steps->script.steps.count; i++) {
        const step *next = &steps->script.steps.items[i];
        if (next->verb != VERB_DEFINE && next->verb != VERB_HAS)
            traits = traits_union(traits, traits_of_step(next));
    }
    trait_set changes = traits_without(changes_of_sequence(steps), TRAITS(VERB_SPAWN, VERB_SET));
    return traits_union(changes, traits_of_mechanisms(traits));
}
