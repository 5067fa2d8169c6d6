#include "conformance/differences/differences.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "adapters/contract/profiles.h"
#include "adapters/contract/type_kinds.h"
#include "common/numbers.h"
#include "common/text.h"
#include "conformance/differences/habits.h"

/* Null past the last. */
static const json_t *example_at(const json_t *habit, size_t index) {
    return json_array_get(json_object_get(habit, "cases"), index);
}

static void take_steps(difference *found, const json_t *example, uint64_t limit) {
    char *number = xformat("%" PRIu64, limit);
    const json_t *steps = json_object_get(example, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++)
        array_push(&found->steps, with_number(json_string_value(json_array_get(steps, i)), number));
    free(number);
}

static char *contrast(const json_t *habit, const library *first, const char *first_does,
                      const library *second, const char *second_does) {
    return xformat("%s, %s %s, but %s %s.", habit_text(habit, "when"), first->label, first_does,
                   second->label, second_does);
}

static void compare_choice(difference_array *all, const library *first, const library *second,
                           choice topic) {
    const claims *a = &first->claims, *b = &second->claims;
    if (!claims_choice_applies(a, topic) || !claims_choice_applies(b, topic)) return;
    const char *ours = habit_value(a, topic), *theirs = habit_value(b, topic);
    /* Where both follow another topic, that topic tells the difference. */
    if (claims_choice_is(a, topic, b->choices[topic]) || strcmp(ours, theirs) == 0) return;

    const json_t *habit = habit_find("choices", choice_topic(topic)), *example;
    const json_t *does = json_object_get(habit, "does");
    difference found = {.name = choice_topic(topic)};
    found.sentence =
        contrast(habit, first, habit_text(does, ours), second, habit_text(does, theirs));
    for (size_t i = 0; !found.steps.count && (example = example_at(habit, i)); i++) {
        found.answers[0] = example_gives(example, ours);
        found.answers[1] = example_gives(example, theirs);
        bool tells_apart =
            found.answers[0] && found.answers[1] && strcmp(found.answers[0], found.answers[1]) != 0;
        if (tells_apart && example_fits(example, a) && example_fits(example, b))
            take_steps(&found, example, 0);
    }
    array_push(all, found);
}

/* A new string. */
static char *limit_words(const json_t *habit, uint64_t limit) {
    const char *kind = limit == NO_LIMIT ? "unlimited" : "limited";
    return with_number(habit_text(json_object_get(habit, "does"), kind),
                       format_grouped(limit).text);
}

static void compare_limit(difference_array *all, const library *first, const library *second,
                          declared_limit topic) {
    const claims *a = &first->claims, *b = &second->claims;
    if (!claims_limit_applies(a, topic) || !claims_limit_applies(b, topic)) return;
    uint64_t ours = a->limits[topic], theirs = b->limits[topic];
    if (ours == theirs) return;

    const json_t *habit = habit_find("limits", declared_limit_topic(topic)), *example;
    char *our_words = limit_words(habit, ours), *their_words = limit_words(habit, theirs);
    difference found = {.name = declared_limit_topic(topic)};
    found.sentence = contrast(habit, first, our_words, second, their_words);
    free(our_words);
    free(their_words);
    uint64_t lower = ours < theirs ? ours : theirs;
    for (size_t i = 0; !found.steps.count && (example = example_at(habit, i)); i++) {
        found.answers[0] = example_gives(example, ours == lower ? "past" : "within");
        found.answers[1] = example_gives(example, theirs == lower ? "past" : "within");
        if (example_fits_past(example, a, lower) && example_fits_past(example, b, lower))
            take_steps(&found, example, lower);
    }
    array_push(all, found);
}

difference_array differences_in_behaviour(const library *first, const library *second) {
    difference_array all = {0};
    for (choice topic = 0; topic < CHOICE_END; topic++) compare_choice(&all, first, second, topic);
    for (declared_limit topic = 0; topic < DECLARED_END; topic++)
        compare_limit(&all, first, second, topic);
    return all;
}

static difference lacked(const char *name, profile part, const claims *owner, const claims *other) {
    const json_t *habit = habit_find("features", name), *example;
    difference found = {.name = name, .profile = profile_name(part)};
    found.sentence = xstrdup(habit_text(habit, "can"));
    for (size_t i = 0; !found.steps.count && (example = example_at(habit, i)); i++) {
        found.answers[0] = example_gives(example, "claimed");
        if (example_fits(example, owner) && example_finds_features(example, other))
            take_steps(&found, example, 0);
    }
    return found;
}

difference_array differences_in_features(const claims *owner, const claims *other) {
    difference_array all = {0};
    for (profile part = 0; part < PROFILE_END; part++) {
        for (feature next = 0; next < FEATURE_END; next++)
            if (profile_of_feature(next) == part && owner->features[next] && !other->features[next])
                array_push(&all, lacked(feature_name(next), part, owner, other));
        for (const type_kind *kind = type_kinds; kind->name; kind++)
            if (profile_of_type(kind->type) == part && owner->types[kind->type] &&
                !other->types[kind->type])
                array_push(&all, lacked(kind->name, part, owner, other));
    }
    return all;
}

void differences_free(difference_array *found) {
    for (size_t i = 0; i < found->count; i++) {
        free(found->items[i].sentence);
        string_array_free(&found->items[i].steps);
    }
    array_free(found);
}
