/* The traits, and sets of them. A set has room for as many as there are. */
#ifndef FUZZ_TRAIT_SET_H
#define FUZZ_TRAIT_SET_H

#include <string.h>

#include "conformance/language/verbs.h"

/* The verbs are the first traits. */
#define OTHER_TRAITS(X)                                                                            \
    X(RECORDED, "recorded")                                                                        \
    X(TAG, "tag")                                                                                  \
    X(SIZED, "sized")                                                                              \
    X(WIDE, "wide")                                                                                \
    X(G_OR_H, "g-or-h") /* which an adapter may register otherwise than A to F */                  \
    X(POOL, "pool")                                                                                \
    X(STABLE, "stable")                                                                            \
    X(LINK, "link")                                                                                \
    X(IN_PLACE, "in-place")                                                                        \
    X(PAIR, "pair")                                                                                \
    X(CASCADING, "cascading")                                                                      \
    X(EXCLUSIVE, "exclusive")                                                                      \
    X(WILDCARD, "wildcard")                                                                        \
    X(ENTITY_ID, "entity-id")                                                                      \
    X(NONE_OF, "none-of")                                                                          \
    X(ANY_OF, "any-of")                                                                            \
    X(BARE, "bare") /* no terms, or none-of alone */                                               \
    X(ENABLED_TERM, "enabled-term")                                                                \
    X(DEAD_WRITE, "dead-write")                                                                    \
    X(LAST_WINS, "last-wins")                                                                      \
    X(REACTION, "reaction")                                                                        \
    X(ANCESTOR_TERM, "ancestor-term")                                                              \
    X(OWNING, "owning")

enum {
    LAST_VERB_TRAIT = VERB_END - 1,
#define TRAIT_CONSTANT(constant, name) TRAIT_##constant,
    OTHER_TRAITS(TRAIT_CONSTANT) TRAIT_END
#undef TRAIT_CONSTANT
};

enum { TRAIT_WORDS = (TRAIT_END + 63) / 64 };

typedef struct trait_set {
    uint64_t words[TRAIT_WORDS];
} trait_set;

#define NO_TRAITS ((trait_set){{0}})

/* The set of these traits or verbs. */
#define TRAITS(...) traits_listed((const int[]){__VA_ARGS__, TRAIT_END})

static inline void traits_add_if(trait_set *self, int trait, bool present) {
    self->words[trait / 64] |= (uint64_t)present << trait % 64;
}

static inline trait_set traits_listed(const int *traits) {
    trait_set listed = NO_TRAITS;
    for (; *traits != TRAIT_END; traits++) traits_add_if(&listed, *traits, true);
    return listed;
}

static inline bool traits_have(trait_set self, int trait) {
    return self.words[trait / 64] >> trait % 64 & 1;
}

static inline trait_set traits_union(trait_set first, trait_set second) {
    for (int i = 0; i < TRAIT_WORDS; i++) first.words[i] |= second.words[i];
    return first;
}

static inline trait_set traits_without(trait_set self, trait_set unwanted) {
    for (int i = 0; i < TRAIT_WORDS; i++) self.words[i] &= ~unwanted.words[i];
    return self;
}

static inline trait_set traits_common(trait_set first, trait_set second) {
    return traits_without(first, traits_without(first, second));
}

static inline bool traits_equal(trait_set first, trait_set second) {
    return memcmp(first.words, second.words, sizeof first.words) == 0;
}

static inline bool traits_are_none(trait_set self) {
    return traits_equal(self, NO_TRAITS);
}

static inline bool traits_overlap(trait_set first, trait_set second) {
    return !traits_are_none(traits_common(first, second));
}

static inline bool traits_within(trait_set part, trait_set whole) {
    return traits_are_none(traits_without(part, whole));
}

static inline int traits_count(trait_set self) {
    int count = 0;
    for (int i = 0; i < TRAIT_WORDS; i++) count += __builtin_popcountll(self.words[i]);
    return count;
}

static inline trait_set traits_of_all_verbs(void) {
    trait_set verbs = NO_TRAITS;
    for (int trait = 0; trait < VERB_END; trait++) traits_add_if(&verbs, trait, true);
    return verbs;
}

#endif
