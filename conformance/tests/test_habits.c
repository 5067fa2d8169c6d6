/* Everything that can be claimed has its words in differences.json, and each case there gives what
 * it says on the model, for every library that the case is held to fit. */
#include "common/tests/testing.h"

#include <inttypes.h>
#include <stdio.h>

#include "adapters/contract/catalogue.h"
#include "adapters/contract/type_kinds.h"
#include "common/random.h"
#include "conformance/differences/differences.h"
#include "conformance/differences/habits.h"
#include "conformance/engine/oracle.h"
#include "conformance/engine/outcome.h"
#include "conformance/language/reader.h"
#include "conformance/language/writer.h"

enum { MIXED_LIBRARIES = 150, MIXED_DECLARATIONS = 12, SMALL_LIMIT = 8 };

typedef struct declaration {
    const char *topic;
    char value[CLAIMS_VALUE_SIZE];
} declaration;

/* Every value of every choice, and a low value of every limit. */
static ARRAY(declaration) declarations;
static size_t wrong_answers;

/* One case, in a library with one value of its topic or with one feature. */
typedef struct trial {
    const char *name;
    const json_t *example;
    uint64_t limit; /* that the case passes, or NO_LIMIT */
    const char *expected;
    script steps;
} trial;

static void declare(claims *claimed, const char *topic, const char *value) {
    problem why;
    assert_true(claims_declare(claimed, topic, value, NULL, &why));
}

static claims with_everything(void) {
    claims all;
    claims_init(&all, "test", "1", "");
    claims_grant_all(&all);
    return all;
}

static void offer(claims *claimed, const char *name, bool is_offered) {
    for (feature which = 0; which < FEATURE_END; which++)
        if (strcmp(feature_name(which), name) == 0) claimed->features[which] = is_offered;
    for (const type_kind *kind = type_kinds; kind->name; kind++) {
        if (strcmp(kind->name, name) != 0) continue;
        claimed->types[kind->type] = is_offered;
        for (uint32_t type = kind->type; kind->type == ECSUITE_TYPE_C0 && type < ECSUITE_TYPE_END;)
            claimed->types[type++] = is_offered;
    }
}

/* As few features and kinds of type as the case says that it needs. */
static claims with_only_the_needs(const json_t *example) {
    claims least = with_everything();
    memset(least.features, 0, sizeof least.features);
    for (const type_kind *kind = type_kinds; kind->name; kind++) offer(&least, kind->name, false);
    const json_t *needs = json_object_get(example, "needs");
    for (size_t i = 0; i < json_array_size(needs); i++)
        offer(&least, json_string_value(json_array_get(needs, i)), true);
    return least;
}

static trial trial_of(const char *name, const json_t *example, const char *value, uint64_t limit) {
    trial made = {.name = name, .example = example, .limit = limit};
    made.expected = example_gives(example, value);
    text_buffer text = {0};
    text_append(&text, "case example\n");
    const json_t *steps = json_object_get(example, "steps");
    for (size_t i = 0; i < json_array_size(steps); i++)
        text_format(&text, "%s\n", json_string_value(json_array_get(steps, i)));
    char *number = xformat("%" PRIu64, limit), *whole = with_number(text.bytes, number);
    line_reader lines;
    case_array read = {0};
    problem why;
    if (!lines_open_memory(&lines, name, whole, strlen(whole), &why) ||
        !cases_read(&lines, UINT64_MAX, &read, &why) ||
        !case_expand(&read.items[0], UINT64_MAX, &made.steps, &why))
        fail_msg("%s", why.message);
    cases_free(&read);
    lines_close(&lines);
    free(whole);
    free(number);
    text_free(&text);
    return made;
}

static void (*answer_as_the_oracle)(backend *, const call *, reply *);
static bool frame_ended;

static void watch_frames(backend *gate, const call *request, reply *result) {
    frame_ended |= request->op == OP_END_FRAME;
    answer_as_the_oracle(gate, request, result);
}

static void write_answer(text_buffer *out, const trial *tried, oracle *spec, const step *last) {
    result_kind result = verb_table[last->verb].result;
    bool is_number = result == RESULT_VALUE || result == RESULT_NUMBER;
    if ((is_number && oracle_is_unsure(spec)) || oracle_lacks_the_list(spec, last)) {
        text_append(out, "any");
        return;
    }
    arena memory = {0};
    write_expectation(&(writer){out, &tried->steps}, last, oracle_observe(spec, last, &memory));
    arena_free(&memory);
    static claims usual;
    if (!usual.checkable) usual = with_everything();
    if (step_is_required(last, &usual) && !step_is_required(last, spec->library))
        text_append(out, " or unsupported");
    if (frame_ended && strcmp(tried->name, choice_topic(CHOICE_DEATHS)) == 0)
        text_append(out, ", once the frame has ended");
}

/* A new string, in the words of differences.json. */
static char *answer_of(const trial *tried, const claims *claimed) {
    oracle spec;
    oracle_start(&spec, claimed);
    answer_as_the_oracle = spec.gate.answer;
    spec.gate.answer = watch_frames;
    frame_ended = false;
    text_buffer out = {0};
    const step *next = tried->steps.steps.items, *last = next + tried->steps.steps.count - 1;
    bool was_sent;
    while ((was_sent = oracle_run(&spec, next)) && next < last && !spec.run.answer.status) next++;
    if (!was_sent)
        text_append(&out, spec.undefined ? "undefined" : "unsupported");
    else
        write_answer(&out, tried, &spec, next);
    if (next < last) text_format(&out, " at line %u", next->line);
    oracle_free(&spec);
    return text_take(&out);
}

static bool lacks_topic(const claims *claimed, const char *name) {
    for (choice topic = 0; topic < CHOICE_END; topic++)
        if (strcmp(name, choice_topic(topic)) == 0) return !claims_choice_applies(claimed, topic);
    return false;
}

/* False if the case does not fit the library, and so was not tried. */
static bool try_on(const trial *tried, const claims *claimed, const char *beside) {
    if (lacks_topic(claimed, tried->name)) return false;
    if (!(tried->limit == NO_LIMIT ? example_fits(tried->example, claimed)
                                   : example_fits_past(tried->example, claimed, tried->limit)))
        return false;
    char *answer = answer_of(tried, claimed);
    if (strcmp(answer, tried->expected) != 0) {
        print_error("%s, with %s: gives '%s', not '%s'\n", tried->name, beside, answer,
                    tried->expected);
        wrong_answers++;
    }
    free(answer);
    return true;
}

/* A library has no value on a topic that is about something it lacks. */
static void declare_beside(claims *claimed, const trial *tried, const declaration *other,
                           text_buffer *said) {
    if (strcmp(other->topic, tried->name) == 0 || lacks_topic(claimed, other->topic)) return;
    declare(claimed, other->topic, other->value);
    text_format(said, "%s=%s ", other->topic, other->value);
}

static bool try_beside(const trial *tried, claims claimed, const size_t *others, size_t count) {
    text_buffer said = {0};
    for (size_t i = 0; i < count; i++)
        declare_beside(&claimed, tried, &declarations.items[others[i]], &said);
    bool was_tried = try_on(tried, &claimed, text_string(&said));
    text_free(&said);
    return was_tried;
}

/* With the fewest features, beside each other declaration, and beside mixtures of them. */
static void try_widely(trial *tried, const claims *least, const claims *most) {
    size_t wrong_before = wrong_answers, tries = try_on(tried, least, "only what it needs");
    for (size_t i = 0; i < declarations.count; i++) tries += try_beside(tried, *most, &i, 1);
    rng chance = rng_seeded(1);
    for (size_t i = 0; i < MIXED_LIBRARIES && wrong_answers == wrong_before; i++) {
        size_t others[MIXED_DECLARATIONS];
        for (size_t at = 0; at < MIXED_DECLARATIONS; at++)
            others[at] = rng_below(&chance, declarations.count);
        try_beside(tried, *most, others, MIXED_DECLARATIONS);
    }
    if (tries == 0) fail_msg("a case of %s fits no library", tried->name);
    script_free(&tried->steps);
}

static void try_declared(trial tried, const char *value) {
    claims least = with_only_the_needs(tried.example), most = with_everything();
    declare(&least, tried.name, value);
    declare(&most, tried.name, value);
    try_widely(&tried, &least, &most);
}

static const json_t *cases_of(const char *section, const char *name) {
    return json_object_get(habit_find(section, name), "cases");
}

static void each_choices_case_gives_what_it_says(void **state) {
    (void)state;
    wrong_answers = 0;
    for (const declaration *next = declarations.items; next->topic != declared_limit_topic(0);
         next++) {
        const json_t *examples = cases_of("choices", next->topic), *example;
        for (size_t i = 0; (example = json_array_get(examples, i)); i++)
            if (example_gives(example, next->value))
                try_declared(trial_of(next->topic, example, next->value, NO_LIMIT), next->value);
    }
    assert_int_equal(wrong_answers, 0);
}

static void each_limits_case_goes_just_past_it(void **state) {
    (void)state;
    wrong_answers = 0;
    static const uint64_t limits[] = {1, SMALL_LIMIT - 1, SMALL_LIMIT, 32};
    for (declared_limit which = 0; which < DECLARED_END; which++) {
        const char *topic = declared_limit_topic(which);
        const json_t *examples = cases_of("limits", topic), *example;
        for (size_t i = 0; (example = json_array_get(examples, i)); i++) {
            for (const uint64_t *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
                /* The alignment that is next above these, of those that a type has, is 64. */
                uint64_t higher = which == DECLARED_ALIGNMENT ? 64 : *limit + 1;
                char *at = xformat("%" PRIu64, *limit), *above = xformat("%" PRIu64, higher);
                try_declared(trial_of(topic, example, "past", *limit), at);
                try_declared(trial_of(topic, example, "within", *limit), above);
                free(at);
                free(above);
            }
        }
    }
    assert_int_equal(wrong_answers, 0);
}

static void try_feature(const char *name) {
    const json_t *examples = cases_of("features", name), *example;
    for (size_t i = 0; (example = json_array_get(examples, i)); i++) {
        trial tried = trial_of(name, example, "claimed", NO_LIMIT);
        claims least = with_only_the_needs(example), most = with_everything();
        char *without = answer_of(&tried, &least);
        if (!starts_with(without, "unsupported") && !starts_with(without, "undefined"))
            fail_msg("the case of %s gives '%s' without it", name, without);
        free(without);
        offer(&least, name, true);
        try_widely(&tried, &least, &most);
    }
}

static void each_features_case_runs_only_with_it(void **state) {
    (void)state;
    wrong_answers = 0;
    for (feature which = 0; which < FEATURE_END; which++) try_feature(feature_name(which));
    for (const type_kind *kind = type_kinds; kind->name; kind++) try_feature(kind->name);
    assert_int_equal(wrong_answers, 0);
}

static void assert_told_apart(const declaration *ours, const declaration *theirs) {
    library first = {.label = "a", .claims = with_everything()}, second = first;
    declare(&first.claims, ours->topic, ours->value);
    if (theirs) declare(&second.claims, theirs->topic, theirs->value);
    difference_array found = differences_in_behaviour(&first, &second);
    bool follows =
        json_object_get(habit_find(theirs ? "choices" : "limits", ours->topic), "follows");
    if (found.count != 1 && !follows) fail_msg("%s=%s has no sentence", ours->topic, ours->value);
    for (size_t i = 0; i < found.count; i++) {
        const difference *next = &found.items[i];
        if (!next->steps.count || strcmp(next->answers[0], next->answers[1]) == 0)
            fail_msg("no case tells %s=%s from %s", ours->topic, ours->value,
                     theirs ? theirs->value : "no limit");
    }
    differences_free(&found);
}

static void any_two_values_have_a_sentence_and_a_case(void **state) {
    (void)state;
    const declaration *end = declarations.items + declarations.count;
    for (const declaration *ours = declarations.items; ours < end - DECLARED_END; ours++)
        for (const declaration *theirs = ours + 1; theirs->topic == ours->topic; theirs++)
            assert_told_apart(ours, theirs);
    for (const declaration *limit = end - DECLARED_END; limit < end; limit++)
        assert_told_apart(limit, NULL);
}

static void every_feature_has_a_sentence(void **state) {
    (void)state;
    claims all = with_everything(), none;
    claims_init(&none, "none", "1", "");
    difference_array found = differences_in_features(&all, &none);
    size_t kinds = 0;
    while (type_kinds[kinds].name) kinds++;
    assert_int_equal(found.count, FEATURE_END + kinds);
    differences_free(&found);
}

static void add_declaration(const char *topic, const char *value) {
    declaration made = {.topic = topic};
    snprintf(made.value, sizeof made.value, "%.*s", (int)strcspn(value, " "), value);
    array_push(&declarations, made);
}

static int list_declarations(void **state) {
    (void)state;
    for (choice topic = 0; topic < CHOICE_END; topic++)
        for (const char *rest = choice_values(topic); rest; rest = strchr(rest, ' '))
            add_declaration(choice_topic(topic), rest += *rest == ' ');
    for (declared_limit topic = 0; topic < DECLARED_END; topic++) {
        int low = topic == DECLARED_SLOT_REUSES ? 0 : topic == DECLARED_WORLDS ? 1 : SMALL_LIMIT;
        char *value = xformat("%d", low);
        add_declaration(declared_limit_topic(topic), value);
        free(value);
    }
    return 0;
}

static int free_declarations(void **state) {
    (void)state;
    array_free(&declarations);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_values_have_a_sentence_and_a_case),
        cmocka_unit_test(every_feature_has_a_sentence),
        cmocka_unit_test(each_choices_case_gives_what_it_says),
        cmocka_unit_test(each_limits_case_goes_just_past_it),
        cmocka_unit_test(each_features_case_runs_only_with_it),
    };
    return cmocka_run_group_tests(tests, list_declarations, free_declarations);
}
