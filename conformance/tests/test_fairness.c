/* A case needs only what it is about: each clause is checked in a library that has no more than
 * the clause needs, whatever that library declares on other topics. */
#include "common/tests/testing.h"

#include <ctype.h>
#include <stdio.h>

#include "common/files.h"
#include "common/paths.h"
#include "conformance/battery/battery.h"
#include "conformance/battery/fitness.h"

static battery cases;
static text_buffer spec_text;

static bool cites(const battery_case *tried, const char *clause) {
    for (size_t i = 0; i < tried->written.clauses.count; i++)
        if (strcmp(tried->written.clauses.items[i], clause) == 0) return true;
    return false;
}

static bool fits(const battery_case *tried, claims library) {
    misfit found = adopt_premises(&library, &tried->written.premises, false);
    script steps = {0};
    problem why;
    assert_true(case_expand(&tried->written, UINT64_MAX, &steps, &why));
    if (!found.reason) found = find_misfit(&steps, &tried->written.premises, &library);
    script_free(&steps);
    bool is_fair = !found.reason;
    free(found.reason);
    return is_fair;
}

/* `last_fit` is tried first, which saves most of the work. */
static bool is_checked(const char *clause, const claims *library, size_t *last_fit) {
    for (size_t turn = 0; turn < cases.count; turn++) {
        size_t at = (*last_fit + turn) % cases.count;
        const battery_case *tried = &cases.items[at];
        if (tried->threaded || !cites(tried, clause) || !fits(tried, *library)) continue;
        *last_fit = at;
        return true;
    }
    return false;
}

static bool names(const char *text, const char *end, const char *format, const char *word) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, format, word);
    const char *found = strstr(text, quoted);
    return found && found < end;
}

/* The feature that this one cannot be used without, or REQUIRED. */
static feature foundation_of(feature which) {
    switch (which) {
    case FEATURE_BARE_QUERIES: return FEATURE_NONE_OF;
    case FEATURE_POOL_CAPACITY: return FEATURE_CAPACITY;
    case FEATURE_LIST_PAIRS:
    case FEATURE_WILDCARD_REMOVE: return FEATURE_ANY_TARGET;
    case FEATURE_ACCESSORS:
    case FEATURE_WORKERS:
    case FEATURE_COLLECTIONS: return FEATURE_HANDLES;
    case FEATURE_SET_EVENTS:
    case FEATURE_REACTIONS: return FEATURE_OBSERVERS;
    case FEATURE_TRACK_ADDED:
    case FEATURE_TRACK_REMOVED:
    case FEATURE_TRACKER_TERMS: return FEATURE_TRACKERS;
    case FEATURE_PLACE: return FEATURE_CHILDREN;
    case FEATURE_PAIRS:
    case FEATURE_DESTROY_TYPE:
    case FEATURE_COMMANDS:
    case FEATURE_TRANSACTIONS:
    case FEATURE_ENABLED: return REQUIRED;
    default: break;
    }
    if (strcmp(feature_profile(which), "relations") == 0 ||
        strcmp(feature_profile(which), "hierarchy") == 0)
        return FEATURE_PAIRS;
    if (strcmp(feature_profile(which), "commands") == 0) return FEATURE_COMMANDS;
    return strcmp(feature_profile(which), "transactions") == 0 ? FEATURE_TRANSACTIONS : REQUIRED;
}

static void grant(claims *library, feature which) {
    problem why;
    if (which == FEATURE_TRACK_CHILDREN) grant(library, FEATURE_TRACKERS);
    for (; which != REQUIRED; which = foundation_of(which))
        assert_true(claims_add_feature(library, feature_name(which), &why));
}

/* The topic's row in choices.md lists the clauses that it bears on. */
static bool bears_on(choice topic, const char *clause) {
    char start[64];
    snprintf(start, sizeof start, "| `%s` (", choice_topic(topic));
    const char *row = strstr(spec_text.bytes, start);
    if (!row) fatal_broken("choices.md lists no clauses for %s", choice_topic(topic));
    const char *end = strchr(row, ')');
    return names(row, end, "%s,", clause) || names(row, end, "%s)", clause);
}

/* Declares the topic's value of that number, counting the default as 0. False if there is none. */
static bool declare_value(claims *library, choice topic, size_t number) {
    char *values = xstrdup(choice_values(topic)), *rest = values, *value = NULL;
    for (size_t i = 0; i <= number; i++) value = strsep(&rest, " ");
    problem why;
    bool exists = value && claims_declare(library, choice_topic(topic), value, NULL, &why);
    free(values);
    return exists;
}

/* A clause may bind only under another value of a topic that bears on it. */
static bool find_start(const char *clause, claims *library, size_t *last_fit) {
    if (is_checked(clause, library, last_fit)) return true;
    for (choice topic = 0; topic < CHOICE_END; topic++) {
        claims other = *library;
        for (size_t number = 1; bears_on(topic, clause) && declare_value(&other, topic, number);
             number++) {
            if (!is_checked(clause, &other, last_fit)) continue;
            *library = other;
            return true;
        }
    }
    return false;
}

static size_t count_gaps(const char *clause, claims least) {
    size_t last_fit = 0, gaps = 0;
    if (!find_start(clause, &least, &last_fit)) {
        print_message("%s has no case that needs its features alone\n", clause);
        return 1;
    }
    for (choice topic = 0; topic < CHOICE_END; topic++) {
        claims library = least;
        for (size_t number = 1; !bears_on(topic, clause) && declare_value(&library, topic, number);
             number++) {
            if (is_checked(clause, &library, &last_fit)) continue;
            print_message("%s has no case under %s=%s\n", clause, choice_topic(topic),
                          library.choices[topic]);
            gaps++;
        }
    }
    return gaps;
}

/* A paragraph ends in "*Needs* `a` and `b`", "`c`, `d` or `e`", or "`a`, and `c` or `d`". Each
 * library that it binds has every type. */
static size_t count_gaps_of_paragraph(const char *clause, const char *paragraph) {
    const char *end = strstr(paragraph, "\n\n"), *needs = strstr(paragraph, "*Needs*");
    if (!needs || needs > end) needs = end;
    const char *alternatives = end;
    if (names(needs, end, "`%s", " or") || names(needs, end, "`%s", "\nor"))
        alternatives = names(needs, end, ",%s", " and") ? strstr(needs, ", and") : needs;

    claims least;
    claims_init(&least, NULL, NULL, NULL);
    claims_grant_all(&least);
    memset(least.features, 0, sizeof least.features);
    for (feature which = 0; which < FEATURE_END; which++)
        if (names(needs, alternatives, "`%s`", feature_name(which))) grant(&least, which);

    size_t gaps = alternatives == end ? count_gaps(clause, least) : 0;
    for (feature which = 0; which < FEATURE_END; which++) {
        if (!names(alternatives, end, "`%s`", feature_name(which))) continue;
        claims library = least;
        grant(&library, which);
        gaps += count_gaps(clause, library);
    }
    return gaps;
}

static void read_spec(void) {
    for (profile which = 0; which <= PROFILE_END; which++) {
        char *path = suite_path("share/ecsuite/spec/%s.md",
                                which < PROFILE_END ? profile_name(which) : "choices");
        problem why;
        assert_true(file_read(path, 1 << 20, &spec_text, &why));
        text_append(&spec_text, "\n\n");
        free(path);
    }
}

static void each_clause_is_checked_in_the_least_library_that_it_binds(void **state) {
    (void)state;
    cases = battery_bundled();
    read_spec();
    size_t clauses = 0, gaps = 0;
    for (const char *at = spec_text.bytes; (at = strstr(at, "\n**")); at++) {
        char clause[16];
        if (sscanf(at, "\n**%15[A-Z0-9-]", clause) != 1 || !isdigit(clause[strlen(clause) - 1]))
            continue;
        gaps += count_gaps_of_paragraph(clause, at + 1);
        clauses++;
    }
    battery_free(&cases);
    text_free(&spec_text);
    assert_true(clauses > 100);
    assert_int_equal(gaps, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_clause_is_checked_in_the_least_library_that_it_binds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
