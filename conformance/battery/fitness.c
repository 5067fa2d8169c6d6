#include "conformance/battery/fitness.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "adapters/host/isolate.h"
#include "conformance/engine/judge.h"
#include "conformance/engine/oracle.h"

typedef struct choice_value {
    char text[CLAIMS_VALUE_SIZE];
} choice_value;

/* With no `given`, a case means the default. */
static choice_value meant_by(const case_premises *premises, choice topic) {
    const char *values =
        *premises->choices[topic] ? premises->choices[topic] : choice_values(topic);
    choice_value meant;
    snprintf(meant.text, sizeof meant.text, "%.*s", (int)strcspn(values, " "), values);
    return meant;
}

static const misfit fits = {0};

/* On such a topic the library has made no choice, so the case still counts as one that it lacks. */
static misfit lacked_topic(const char *topic) {
    return (misfit){.reason = xformat("the library lacks what %s is about", topic)};
}

static misfit other_choice(const claims *library, const case_premises *premises, choice topic) {
    if (!claims_choice_applies(library, topic)) return lacked_topic(choice_topic(topic));
    return (misfit){.reason = xformat("the case is about %s=%s, and the library declares %s",
                                      choice_topic(topic), meant_by(premises, topic).text,
                                      library->choices[topic]),
                    .is_other_choice = true};
}

misfit adopt_premises(claims *library, const case_premises *premises, bool is_model) {
    for (feature which = 0; which < FEATURE_END; which++)
        if (premises->needs[which] && !library->features[which])
            return (misfit){.reason = xformat("needs %s", feature_name(which))};
    for (choice topic = 0; topic < CHOICE_END; topic++) {
        choice_value meant = meant_by(premises, topic);
        if (is_model || (topic == CHOICE_CONFLICTS && library->features[FEATURE_CONFLICT_POLICIES]))
            memcpy(library->choices[topic], meant.text, sizeof meant.text);
        if (*premises->choices[topic] && !claims_choice_is(library, topic, meant.text))
            return other_choice(library, premises, topic);
    }
    for (declared_limit limit = 0; limit < DECLARED_END; limit++) {
        if (!premises->has_limit[limit]) continue;
        if (!claims_limit_applies(library, limit)) return lacked_topic(declared_limit_topic(limit));
        if (is_model) library->limits[limit] = premises->limits[limit];
        if (library->limits[limit] != premises->limits[limit])
            return (misfit){.reason =
                                xformat("the case is about a library that declares %s=%" PRIu64,
                                        declared_limit_topic(limit), premises->limits[limit]),
                            .is_other_choice = true};
    }
    return fits;
}

static bool ran_into(const oracle *spec, choice topic) {
    return model_ran_into(spec->model, topic) ||
           (topic == CHOICE_SET_MISSING && spec->run.split_an_insert);
}

/* The declaration that can explain why the model does not confirm a written expectation. */
static misfit find_difference(const oracle *spec, const case_premises *premises) {
    const claims *library = spec->library;
    for (choice topic = 0; topic < CHOICE_END; topic++)
        if (ran_into(spec, topic) &&
            !claims_choice_is(library, topic, meant_by(premises, topic).text))
            return other_choice(library, premises, topic);
    if (!premises->has_limit[DECLARED_MASK_BITS] &&
        model_peak(spec->model, DECLARED_MASK_BITS) > library->limits[DECLARED_MASK_BITS])
        return (misfit){.reason = xformat("the case passes the library's limit of %s=%" PRIu64,
                                          declared_limit_topic(DECLARED_MASK_BITS),
                                          library->limits[DECLARED_MASK_BITS])};
    return fits;
}

/* Capacities and the like are unknown to the model whatever is declared, so they do not count. */
static bool compares_the_unknown(const oracle *spec, const step *last) {
    const expectation *expected = last->expected;
    if (!expected || expected->kind < EXPECT_EQUAL) return false;
    if (oracle_lacks_the_list(spec, last) || oracle_allows_more_than(spec, expected)) return true;
    if (!oracle_is_unsure(spec)) return false;
    result_kind result = verb_table[last->verb].result;
    if (result != RESULT_ROWS && result != RESULT_EVENTS)
        return result == RESULT_VALUE || last->verb == VERB_COUNT;
    for (size_t i = 0; i < expected->rows.count; i++)
        if (expected->rows.items[i].values.count > 0) return true;
    return false;
}

/* A case that runs into another choice of the library is still fair if its expectations hold
 * under that choice too. One that the model fails for no declared reason is run as written. */
static misfit check_step(oracle *spec, const step *next, const case_premises *premises) {
    if (!oracle_run(spec, next)) return (misfit){.reason = oracle_refusal(spec)};
    if (judge_passes(&spec->run, next) && !compares_the_unknown(spec, next)) return fits;
    return find_difference(spec, premises);
}

misfit find_misfit(const script *steps, const case_premises *premises, const claims *library) {
    oracle spec;
    oracle_start(&spec, library);
    misfit found = fits;
    for (size_t i = 0; !found.reason && i < steps->steps.count; i++) {
        isolate_heartbeat();
        found = check_step(&spec, &steps->steps.items[i], premises);
        found.line = steps->steps.items[i].line;
    }
    oracle_free(&spec);
    return found;
}
