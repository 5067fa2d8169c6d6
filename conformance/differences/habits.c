#include "conformance/differences/habits.h"

#include <string.h>

#include "adapters/contract/type_kinds.h"
#include "common/memory.h"
#include "common/paths.h"
#include "common/text.h"

static const json_t *document(void) {
    static json_t *loaded;
    if (loaded) return loaded;
    char *path = suite_path("share/ecsuite/reports/ecsuite_reports/differences.json");
    json_error_t error;
    loaded = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!loaded) fatal_broken("%s: %s", path, error.text);
    free(path);
    return loaded;
}

const json_t *habit_find(const char *section, const char *name) {
    const json_t *found = json_object_get(json_object_get(document(), section), name);
    if (!found) fatal_broken("differences.json lacks '%s' among its %s", name, section);
    return found;
}

const char *habit_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    if (!text) fatal_broken("differences.json has no words for '%s'", key);
    return text;
}

const char *habits_key(void) {
    return habit_text(document(), "key");
}

/* Null past the end, and for a list that is left out. */
static const char *word_at(const json_t *example, const char *list, size_t index) {
    return json_string_value(json_array_get(json_object_get(example, list), index));
}

static choice choice_named(const char *topic) {
    choice which = 0;
    while (which < CHOICE_END && strcmp(choice_topic(which), topic) != 0) which++;
    return which;
}

static feature feature_named(const char *name) {
    feature which = 0;
    while (which < FEATURE_END && strcmp(feature_name(which), name) != 0) which++;
    return which;
}

static uint64_t limit_named(const claims *library, const char *topic) {
    for (declared_limit which = 0; which < DECLARED_END; which++)
        if (strcmp(declared_limit_topic(which), topic) == 0) return library->limits[which];
    fatal_broken("differences.json names the unknown topic '%s'", topic);
}

const char *habit_value(const claims *library, choice topic) {
    const json_t *follows = json_object_get(habit_find("choices", choice_topic(topic)), "follows");
    const char *leader = json_string_value(json_object_get(follows, library->choices[topic]));
    choice decides = leader ? choice_named(leader) : topic;
    if (decides == CHOICE_END) fatal_broken("differences.json follows the unknown '%s'", leader);
    return library->choices[decides];
}

char *with_number(const char *text, const char *number) {
    text_buffer out = {0};
    for (const char *mark; (mark = strstr(text, "{N}")); text = mark + strlen("{N}")) {
        text_append_bytes(&out, text, (size_t)(mark - text));
        text_append(&out, number);
    }
    text_append(&out, text);
    return text_take(&out);
}

const char *example_gives(const json_t *example, const char *value) {
    return json_string_value(json_object_get(json_object_get(example, "gives"), value));
}

static bool offers(const claims *library, const char *name) {
    if (feature_named(name) != FEATURE_END) return library->features[feature_named(name)];
    for (const type_kind *kind = type_kinds; kind->name; kind++)
        if (strcmp(kind->name, name) == 0) return library->types[kind->type];
    fatal_broken("differences.json names the unknown feature '%s'", name);
}

static bool declares(const claims *library, const char *topic, const char *value) {
    choice which = choice_named(topic);
    if (which == CHOICE_END) return limit_named(library, topic) == strtoull(value, NULL, 10);
    return claims_choice_applies(library, which) && claims_choice_is(library, which, value);
}

/* `declarations` is "TOPIC=VALUE ...". */
static bool declares_all(const claims *library, const char *declarations) {
    char *words = xstrdup(declarations), *rest = words;
    bool all = true;
    for (char *value; all && (value = strsep(&rest, " "));) {
        const char *topic = strsep(&value, "=");
        if (!value) fatal_broken("differences.json gives '%s' no value", topic);
        all = declares(library, topic, value);
    }
    free(words);
    return all;
}

bool example_fits(const json_t *example, const claims *library) {
    const char *word;
    for (size_t i = 0; (word = word_at(example, "needs", i)); i++)
        if (!offers(library, word)) return false;
    for (size_t i = 0; (word = word_at(example, "unless", i)); i++)
        if (declares_all(library, word)) return false;
    return true;
}

bool example_fits_past(const json_t *example, const claims *library, uint64_t limit) {
    const json_t *most = json_object_get(example, "up_to");
    if (most && limit > (uint64_t)json_integer_value(most)) return false;
    const char *topic;
    for (size_t i = 0; (topic = word_at(example, "also_reaches", i)); i++)
        if (limit_named(library, topic) <= limit + 1) return false;
    return example_fits(example, library);
}

bool example_finds_features(const json_t *example, const claims *library) {
    const char *word;
    for (size_t i = 0; (word = word_at(example, "needs", i)); i++)
        if (feature_named(word) != FEATURE_END && !offers(library, word)) return false;
    return true;
}
