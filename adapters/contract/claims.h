/* What an adapter claims and declares, checked and in numbers. Plain data: it can be copied, also
 * out of a child process. */
#ifndef ECSUITE_CONTRACT_CLAIMS_H
#define ECSUITE_CONTRACT_CLAIMS_H

#include "common/status.h"

#include <ecsuite/adapter.h>

typedef enum feature {
#define FEATURE_CONSTANT(constant, name, profile) FEATURE_##constant,
    ECSUITE_FEATURES(FEATURE_CONSTANT) FEATURE_END
#undef FEATURE_CONSTANT
} feature;

typedef enum choice {
#define CHOICE_CONSTANT(constant, topic, values) CHOICE_##constant,
    ECSUITE_CHOICES(CHOICE_CONSTANT) CHOICE_END
#undef CHOICE_CONSTANT
} choice;

typedef enum declared_limit {
#define DECLARED_CONSTANT(constant, topic) DECLARED_##constant,
    ECSUITE_LIMITS(DECLARED_CONSTANT) DECLARED_END
#undef DECLARED_CONSTANT
} declared_limit;

#define NO_LIMIT UINT64_MAX

enum { CLAIMS_NAME_SIZE = 128, CLAIMS_VALUE_SIZE = 24, CLAIMS_TEXT_SIZE = 320 };

/* What an adapter says of its steps in ecsuite/game.h. Absent text is empty. */
typedef struct game_offer {
    bool plays, jit, reserves_once;
    char runtime[CLAIMS_NAME_SIZE]; /* of a server */
    char relations_note[CLAIMS_TEXT_SIZE];
    char reserve_code[4 * CLAIMS_TEXT_SIZE];
    char language[CLAIMS_VALUE_SIZE];
} game_offer;

typedef struct claims {
    char name[CLAIMS_NAME_SIZE];
    char version[CLAIMS_NAME_SIZE];
    char build[CLAIMS_TEXT_SIZE];
    bool checkable;         /* false for an adapter that only serves timing */
    bool serves_many_cases; /* a server that need not be started anew for each */
    game_offer games;
    bool features[FEATURE_END];
    bool types[ECSUITE_TYPE_END];
    char choices[CHOICE_END][CLAIMS_VALUE_SIZE];
    uint64_t limits[DECLARED_END];

    /* Empty where nothing was declared. */
    char choice_sources[CHOICE_END][CLAIMS_TEXT_SIZE];
    char limit_sources[DECLARED_END][CLAIMS_TEXT_SIZE];
} claims;

/* No feature and no type, with the default choices and no limits. */
void claims_init(claims *self, const char *name, const char *version, const char *build);

/* Every feature and type. */
void claims_grant_all(claims *self);

/* These refuse words that are not in ecsuite/claims.h. `source` may be null. */
bool claims_add_feature(claims *self, const char *name, problem *why);
bool claims_declare(claims *self, const char *topic, const char *value, const char *source,
                    problem *why);

/* Any of the texts may be null. Code that is too long to keep whole is refused. */
bool claims_offer_games(claims *self, const char *runtime, const char *relations_note,
                        const char *reserve_code, const char *language, problem *why);

/* Whether the library declared this value, or has it by default. */
bool claims_choice_is(const claims *self, choice topic, const char *value);
bool claims_choice_is_default(const claims *self, choice topic);

/* Whether the library claims anything that the topic is about. If not, its value says nothing. */
bool claims_choice_applies(const claims *self, choice topic);
bool claims_limit_applies(const claims *self, declared_limit topic);

const char *feature_name(feature which);
const char *feature_profile(feature which);
const char *choice_topic(choice which);
const char *choice_values(choice which); /* between spaces, the default first */
const char *declared_limit_topic(declared_limit which);

#endif
