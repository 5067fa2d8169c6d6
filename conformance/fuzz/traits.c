#include "conformance/fuzz/traits.h"

#include <string.h>

#include "adapters/contract/catalogue.h"
#include "conformance/cli/known.h"

#define PLAIN_CHANGES TRAITS(VERB_DESTROY, VERB_ADD, VERB_SET, VERB_REMOVE)
#define PLAIN_READS TRAITS(VERB_ALIVE, VERB_HAS, VERB_GET, VERB_QUERY)

static trait_set beyond_the_plainest(trait_set traits) {
    traits = traits_without(traits, TRAITS(VERB_SPAWN));
    return traits_without(traits, traits_union(PLAIN_CHANGES, PLAIN_READS));
}

static bool are_plain(trait_set traits) {
    return traits_are_none(beyond_the_plainest(traits));
}

static const char *trait_name(int trait) {
    static const char *const others[] = {
#define TRAIT_NAME(constant, name) name,
        OTHER_TRAITS(TRAIT_NAME)
#undef TRAIT_NAME
    };
    return trait < VERB_END ? verb_finding_word((verb)trait) : others[trait - VERB_END];
}

static void add_type(void *traits, uint32_t *number) {
    const ecsuite_type *type = catalogue_type(*number);
    uint32_t kind = type->traits;
    traits_add_if(traits, TRAIT_TAG, type->size == 0 && !(kind & ECSUITE_RELATION));
    traits_add_if(traits, TRAIT_SIZED, type->alignment > 4 || type->size % 4 || type->size > 4);
    traits_add_if(traits, TRAIT_G_OR_H, *number == ECSUITE_TYPE_G || *number == ECSUITE_TYPE_H);
    traits_add_if(traits, TRAIT_WIDE, *number >= ECSUITE_TYPE_C0);
    traits_add_if(traits, TRAIT_POOL, kind & ECSUITE_POOLED);
    traits_add_if(traits, TRAIT_STABLE, kind & ECSUITE_STABLE);
    traits_add_if(traits, TRAIT_LINK, kind & ECSUITE_LINK);
    traits_add_if(traits, TRAIT_IN_PLACE, kind & (ECSUITE_SINGLE_VERSION | ECSUITE_TRANSIENT));
    traits_add_if(traits, TRAIT_CASCADING, kind & ECSUITE_CASCADING);
    traits_add_if(traits, TRAIT_OWNING, kind & ECSUITE_OWNING);
    traits_add_if(traits, TRAIT_EXCLUSIVE, kind & ECSUITE_EXCLUSIVE);
}

static void add_id(trait_set *traits, const step_id *id) {
    traits_add_if(traits, TRAIT_PAIR, id->form != ECSUITE_PLAIN);
    traits_add_if(traits, TRAIT_WILDCARD, step_id_is_wildcard(id));
    traits_add_if(traits, TRAIT_ENTITY_ID, id->type == ECSUITE_BY_ENTITY);
}

trait_set traits_of_step(const step *source) {
    trait_set traits = TRAITS(source->verb);
    traits_add_if(&traits, TRAIT_RECORDED, source->recorded);
    step_visit_types((step *)source, add_type, &traits);
    add_id(&traits, &source->id);
    for (size_t i = 0; i < source->values.count; i++) add_id(&traits, &source->values.items[i].id);
    bool is_bare = verb_takes(source->verb, OPERAND_TERMS);
    for (size_t i = 0; i < source->terms.count; i++) {
        uint32_t match = source->terms.items[i].match;
        is_bare &= match == ECSUITE_NONE_OF;
        add_id(&traits, &source->terms.items[i].id);
        traits_add_if(&traits, TRAIT_NONE_OF, match == ECSUITE_NONE_OF);
        traits_add_if(&traits, TRAIT_ANY_OF, match == ECSUITE_ANY_OF);
        traits_add_if(&traits, TRAIT_ENABLED_TERM, match_is_about_bit(match));
        traits_add_if(&traits, TRAIT_ANCESTOR_TERM, match_is_about_ancestors(match));
    }
    traits_add_if(&traits, TRAIT_BARE, is_bare);
    traits_add_if(&traits, TRAIT_REACTION, source->verb == VERB_OBSERVE && source->inner);
    return source->inner ? traits_union(traits, traits_of_step(source->inner)) : traits;
}

trait_set traits_of_next_step(const annotator *notes, const step *next) {
    trait_set traits = traits_of_step(next);
    traits_add_if(&traits, TRAIT_DEAD_WRITE, annotator_is_dead_write(notes, next));
    return traits;
}

trait_set traits_of_sequence(const sequence *source) {
    trait_set traits = NO_TRAITS;
    traits_add_if(&traits, TRAIT_LAST_WINS, source->last_wins);
    traits_add_if(&traits, TRAIT_DEAD_WRITE, source->writes_to_the_dead);
    for (size_t i = 0; i < source->script.steps.count; i++)
        traits = traits_union(traits, traits_of_step(&source->script.steps.items[i]));
    /* Nearly every sequence has these, and a fault seldom lies in them. */
    trait_set telling = traits_without(traits, TRAITS(VERB_SPAWN, VERB_DEFINE, VERB_RENT));
    return traits_are_none(telling) ? traits : telling;
}

trait_set traits_of_mechanisms(trait_set traits) {
    const trait_set incidental =
        TRAITS(TRAIT_TAG, TRAIT_SIZED, TRAIT_WIDE, TRAIT_NONE_OF, TRAIT_BARE, TRAIT_G_OR_H,
               TRAIT_LAST_WINS, TRAIT_DEAD_WRITE);
    return traits_without(traits, traits_union(traits_of_all_verbs(), incidental));
}

bool traits_explain(trait_set earlier, trait_set later) {
    if (traits_are_none(earlier) || !traits_within(earlier, later)) return false;
    return !are_plain(earlier) || are_plain(later);
}

bool traits_are_alike(trait_set first, trait_set second) {
    if (traits_equal(first, second) || traits_explain(first, second) ||
        traits_explain(second, first))
        return true;
    if (!are_plain(first))
        return traits_equal(beyond_the_plainest(first), beyond_the_plainest(second));
    /* A fault in a plain change shows in endless ways. */
    return traits_overlap(traits_common(first, second), PLAIN_CHANGES);
}

trait_set traits_pick_one(trait_set traits, rng *random) {
    traits = traits_without(traits, TRAITS(TRAIT_LAST_WINS));
    /* Another plain change can stand in for an add or a set. */
    if (!are_plain(traits)) traits = traits_without(traits, TRAITS(VERB_SPAWN, VERB_ADD, VERB_SET));
    trait_set picked = NO_TRAITS;
    uint64_t seen = 0;
    for (int trait = 0; trait < TRAIT_END; trait++)
        if (traits_have(traits, trait) && rng_below(random, ++seen) == 0) picked = TRAITS(trait);
    return picked;
}

trait_set traits_with_stand_ins(trait_set picked) {
    if (traits_equal(picked, TRAITS(VERB_DESTROY)))
        return TRAITS(VERB_DESTROY, VERB_DESTROY_MANY, VERB_DESTROY_MATCHING,
                      VERB_DESTROY_CHILDREN);
    if (!traits_overlap(picked, PLAIN_READS)) return picked;
    trait_set reads = NO_TRAITS;
    for (verb which = 0; which < VERB_END; which++)
        traits_add_if(&reads, (int)which, verb_only_reads(which));
    return reads;
}

char *traits_name(trait_set traits, outcome ending) {
    enum { LONGEST_NAME = 150 };
    text_buffer name = {0};
    text_append(&name, FINDING_PREFIX);
    if (traits_are_none(traits)) text_append(&name, "unshrunk");
    const char *joint = "";
    for (int trait = 0; trait < TRAIT_END && name.length < LONGEST_NAME; trait++) {
        if (!traits_have(traits, trait)) continue;
        text_format(&name, "%s%s", joint, trait_name(trait));
        joint = "+";
    }
    if (ending != OUTCOME_FAIL) text_format(&name, "+%s", outcome_name(ending));
    return text_take(&name);
}

trait_set traits_from_name(const char *name) {
    name += strlen(FINDING_PREFIX);
    char *words = xstrndup(name, strcspn(name, ".")), *rest = words;
    trait_set traits = NO_TRAITS;
    bool all_known = true;
    for (char *word; (word = strsep(&rest, "+"));) {
        int trait = 0;
        while (trait < TRAIT_END && strcmp(word, trait_name(trait)) != 0) trait++;
        if (trait < TRAIT_END)
            traits_add_if(&traits, trait, true);
        else
            all_known &= strcmp(word, outcome_name(OUTCOME_CRASH)) == 0 ||
                         strcmp(word, outcome_name(OUTCOME_TIMEOUT)) == 0;
    }
    free(words);
    return all_known ? traits : NO_TRAITS;
}
