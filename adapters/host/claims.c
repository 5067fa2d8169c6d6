#include "adapters/host/claims.h"

#include "adapters/host/catalogue.h"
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

bool claims_add_feature(claims *self, const char *name, problem *why) {
    for (size_t i = 0; i < FEATURE_END; i++) {
        if (strcmp(features[i].name, name) == 0) {
            self->features[i] = true;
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
