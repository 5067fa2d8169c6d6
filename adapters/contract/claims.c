#include "adapters/contract/claims.h"

#include "adapters/contract/catalogue.h"
#include "common/numbers.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    const char *profile;
} features[] = {
#define FEATURE_ENTRY(constant, name, profile) {name, profile},
    ECSUITE_FEATURES(FEATURE_ENTRY)
#undef FEATURE_ENTRY
};

static const struct {
    const char *topic;
    const char *values;
} choices[] = {
#define CHOICE_ENTRY(constant, topic, values) {topic, values},
    ECSUITE_CHOICES(CHOICE_ENTRY)
#undef CHOICE_ENTRY
};

static const char *const limit_topics[] = {
#define LIMIT_ENTRY(constant, topic) topic,
    ECSUITE_LIMITS(LIMIT_ENTRY)
#undef LIMIT_ENTRY
};

#define COPY_TEXT(field, text) snprintf(field, sizeof(field), "%s", (text) ? (text) : "")

void claims_init(claims *self, const char *name, const char *version, const char *build) {
    memset(self, 0, sizeof *self);
    COPY_TEXT(self->name, name);
    COPY_TEXT(self->version, version);
    COPY_TEXT(self->build, build);
    self->checkable = true;
    for (size_t i = 0; i < CHOICE_END; i++)
        memcpy(self->choices[i], choices[i].values, strcspn(choices[i].values, " "));
    for (size_t i = 0; i < DECLARED_END; i++) self->limits[i] = NO_LIMIT;
}

void claims_grant_all(claims *self) {
    for (size_t i = 0; i < FEATURE_END; i++) self->features[i] = true;
    for (uint32_t i = 0; i < ECSUITE_TYPE_END; i++) self->types[i] = catalogue_type(i) != NULL;
}

bool claims_offer_games(claims *self, const char *runtime, const char *relations_note,
                        const char *reserve_code, const char *language, problem *why) {
    game_offer *offer = &self->games;
    if (reserve_code && strlen(reserve_code) >= sizeof offer->reserve_code)
        return problem_set(why, "its reserve_code is longer than the limit of %zu bytes",
                           sizeof offer->reserve_code - 1);
    offer->plays = true;
    COPY_TEXT(offer->runtime, runtime);
    COPY_TEXT(offer->relations_note, relations_note);
    COPY_TEXT(offer->reserve_code, reserve_code);
    COPY_TEXT(offer->language, language);
    return true;
}

bool claims_add_feature(claims *self, const char *name, problem *why) {
    for (size_t i = 0; i < FEATURE_END; i++) {
        if (strcmp(features[i].name, name) == 0) {
            self->features[i] = true;
            self->features[FEATURE_SEVERAL_BUFFERS] |= i == FEATURE_COMMAND_POOL;
            return true;
        }
    }
    return problem_set(why, "it claims the unknown feature '%s'", name);
}

static bool is_one_of(const char *word, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (strlen(word) == length && memcmp(words, word, length) == 0) return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

static bool declare_choice(claims *self, size_t which, const char *value, const char *source,
                           problem *why) {
    if (!is_one_of(value, choices[which].values))
        return problem_set(why, "%s is '%s', not one of: %s", choices[which].topic, value,
                           choices[which].values);
    COPY_TEXT(self->choices[which], value);
    COPY_TEXT(self->choice_sources[which], source);
    return true;
}

static bool declare_limit(claims *self, size_t which, const char *value, const char *source,
                          problem *why) {
    if (!parse_unsigned(value, &self->limits[which], why))
        return problem_set(why, "%s is '%s', not a whole number", limit_topics[which], value);
    COPY_TEXT(self->limit_sources[which], source);
    return true;
}

bool claims_declare(claims *self, const char *topic, const char *value, const char *source,
                    problem *why) {
    if (!value) return problem_set(why, "it declares '%s' with no value", topic);
    for (size_t i = 0; i < CHOICE_END; i++)
        if (strcmp(choices[i].topic, topic) == 0)
            return declare_choice(self, i, value, source, why);
    for (size_t i = 0; i < DECLARED_END; i++)
        if (strcmp(limit_topics[i], topic) == 0) return declare_limit(self, i, value, source, why);
    return problem_set(why, "'%s' is no topic that can be declared", topic);
}

bool claims_choice_is(const claims *self, choice topic, const char *value) {
    return strcmp(self->choices[topic], value) == 0;
}

bool claims_choice_is_default(const claims *self, choice topic) {
    size_t length = strcspn(choices[topic].values, " ");
    return strlen(self->choices[topic]) == length &&
           memcmp(self->choices[topic], choices[topic].values, length) == 0;
}

static bool has_cascades(const claims *self) {
    for (uint32_t i = 0; i < ECSUITE_TYPE_END; i++)
        if (self->types[i] && (catalogue_type(i)->traits & ECSUITE_CASCADING))
            return self->features[FEATURE_PAIRS];
    return false;
}

/* These switches have no default, so that a new topic does not compile cleanly without a line. */
bool claims_choice_applies(const claims *self, choice topic) {
    const bool *has = self->features;
    switch (topic) {
    case CHOICE_ADD_EXISTING: return has[FEATURE_ADD];
    case CHOICE_NEW_VALUE: return has[FEATURE_ADD] || has[FEATURE_MASKS];
    case CHOICE_DEAD_DEFERRED: return has[FEATURE_COMMANDS] || has[FEATURE_REACTIONS];
    case CHOICE_DEFERRED_ORDER:
    case CHOICE_DEFERRED_OPPOSITES:
    case CHOICE_FAILED_COMMAND:
    case CHOICE_UNFLUSHED_COMMANDS:
    case CHOICE_FLUSH_MAP:
    case CHOICE_DEFERRED_SPAWN: return has[FEATURE_COMMANDS];
    case CHOICE_STALE_PLACEHOLDER: return has[FEATURE_PLACEHOLDERS];
    case CHOICE_REMOVE_MISSING:
    case CHOICE_DEAD_REMOVE: return claims_choice_is(self, CHOICE_COMPOSITION, "free");
    case CHOICE_HANDLES_AFTER_RESET: return has[FEATURE_RESET] || has[FEATURE_RESET_SHRINK];
    case CHOICE_RELATION_TARGETS: return has[FEATURE_PAIRS];
    case CHOICE_PAIR_TABLES: return has[FEATURE_PAIRS] && has[FEATURE_TABLES];
    case CHOICE_STALE_TARGET:
    case CHOICE_DEAD_QUERY_ID:
        return has[FEATURE_PAIRS] || has[FEATURE_ENTITY_IDS] || has[FEATURE_DESTROY_TYPE];
    case CHOICE_WILDCARD_ADD:
    case CHOICE_WILDCARD_ROWS:
        return has[FEATURE_ANY_TARGET] || has[FEATURE_ANY_RELATION] || has[FEATURE_ANY_PAIR];
    case CHOICE_CASCADE_CYCLES: return has_cascades(self);
    case CHOICE_CONFLICTS: return has[FEATURE_TRANSACTIONS];
    case CHOICE_DISABLED_COMPONENTS: return has[FEATURE_ENABLED];
    case CHOICE_FIRST_SET: return has[FEATURE_SET_EVENTS];
    case CHOICE_QUERY_WRITES:
        return has[FEATURE_SET_EVENTS] && (has[FEATURE_WRITE_MATCHING] || has[FEATURE_WRITE_NAMED]);
    case CHOICE_REACTION_TIME: return has[FEATURE_REACTIONS];
    case CHOICE_RESET_EVENTS:
        return has[FEATURE_RESET] && (has[FEATURE_OBSERVERS] || has[FEATURE_TRACK_REMOVED]);
    case CHOICE_GRANULARITY:
    case CHOICE_FIRST_POLL:
    case CHOICE_GAINS:
    case CHOICE_UNDONE_CHANGES: return has[FEATURE_TRACKERS];
    case CHOICE_DEAD_REMOVALS: return has[FEATURE_TRACK_REMOVED];
    case CHOICE_BOOKKEEPING: return has[FEATURE_TRACKERS] || has[FEATURE_CHILDREN];
    case CHOICE_SET_MISSING:
    case CHOICE_COMPOSITION:
    case CHOICE_REPEATED_TERMS:
    case CHOICE_QUERY_SHAPES:
    case CHOICE_DEATHS:
    case CHOICE_DEAD_READ:
    case CHOICE_DEAD_HAS:
    case CHOICE_DEAD_WRITE:
    case CHOICE_DEAD_DESTROY:
    case CHOICE_ITERATION_CHANGES:
    case CHOICE_END: break;
    }
    return true;
}

bool claims_limit_applies(const claims *self, declared_limit topic) {
    switch (topic) {
    case DECLARED_MASK_BITS: return self->features[FEATURE_MASKS];
    case DECLARED_ALIGNMENT: return self->features[FEATURE_ADDRESSES];
    case DECLARED_CASCADE_DEPTH: return has_cascades(self);
    case DECLARED_SLOT_REUSES:
    case DECLARED_WORLDS:
    case DECLARED_ENTITIES:
    case DECLARED_COMPONENT_TYPES:
    case DECLARED_IDS_PER_ENTITY:
    case DECLARED_QUERY_TERMS:
    case DECLARED_END: break;
    }
    return true;
}

const char *feature_name(feature which) {
    return features[which].name;
}

const char *feature_profile(feature which) {
    return features[which].profile;
}

const char *choice_topic(choice which) {
    return choices[which].topic;
}

const char *choice_values(choice which) {
    return choices[which].values;
}

const char *declared_limit_topic(declared_limit which) {
    return limit_topics[which];
}
