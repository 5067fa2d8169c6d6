#include "bench/growth/code.h"

#include <inttypes.h>
#include <string.h>

/* As much of a language as a policy takes. */
typedef struct dialect {
    const char *name, *comment, *declare, *end;
    const char *open_test, *close_test, *close_block;
    const char *before_product, *after_product; /* rounds it up */
    const char *smaller, *larger;               /* of `capacity` and a number that follows */
} dialect;

#define BRACES "(", ") {", "}\n"

static const dialect dialects[] = {
    {"c", "//", "size_t ", ";", BRACES, "(size_t)ceil(capacity", ")", "(size_t)fmin(capacity, ",
     "(size_t)fmax(capacity, "},
    {"cpp", "//", "std::size_t ", ";", BRACES, "std::size_t(std::ceil(capacity", "))",
     "std::min<std::size_t>(capacity, ", "std::max<std::size_t>(capacity, "},
    {"rust", "//", "let mut ", ";", "", " {", "}\n", "(capacity as f64", ").ceil() as _",
     "std::cmp::min(capacity, ", "std::cmp::max(capacity, "},
    {"javascript", "//", "let ", ";", BRACES, "Math.ceil(capacity", ")", "Math.min(capacity, ",
     "Math.max(capacity, "},
    {"java", "//", "int ", ";", BRACES, "(int) Math.ceil(capacity", ")", "Math.min(capacity, ",
     "Math.max(capacity, "},
    {"csharp", "//", "int ", ";", BRACES, "(int)Math.Ceiling(capacity", ")", "Math.Min(capacity, ",
     "Math.Max(capacity, "},
    {"python", "#", "", "", "", ":", "", "math.ceil(capacity", ")", "min(capacity, ",
     "max(capacity, "},
};

/* A language that is not listed gets C. */
static const dialect *dialect_of(const char *language) {
    for (size_t i = 0; i < COUNT_OF(dialects); i++)
        if (strcmp(dialects[i].name, language) == 0) return &dialects[i];
    return dialects;
}

const char *comment_mark(const char *language) {
    return dialect_of(language)->comment;
}

static void write_lines(text_buffer *code, const char *indent, const char *lines) {
    while (*lines) {
        const size_t length = strcspn(lines, "\n");
        text_format(code, "%s%.*s\n", indent, (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

static void write_rule(text_buffer *code, const dialect *in, const lab_policy *settings) {
    const uint64_t step = settings->step;
    if (settings->growth == LAB_STEP)
        text_format(code, "capacity = needed + (%" PRIu64 " - needed %% %" PRIu64 ") %% %" PRIu64,
                    step, step, step);
    else if (settings->growth == LAB_FACTOR)
        text_format(code, "capacity = %s * %.15g%s%s", in->before_product, settings->factor,
                    settings->factor == (int)settings->factor ? ".0" : "", in->after_product);
    else if (settings->growth == LAB_CALLBACK)
        text_format(code, "capacity += %s%" PRIu64 ")", in->smaller, step);
    else if (settings->initial < LEAST_DOUBLING)
        text_format(code, "capacity += %s%d)", in->larger, LEAST_DOUBLING);
    else
        text_append(code, "capacity *= 2");
}

static void write_policy(text_buffer *code, const trial *entry, const game_offer *offer) {
    const dialect *in = dialect_of(offer->language);
    text_format(code, "%s Once, %s the world:\n%scapacity = %" PRIu32 "%s\n", in->comment,
                offer->reserves_once ? "in making" : "after making", in->declare,
                entry->capacities.items[0], in->end);
    write_lines(code, "", offer->reserve_code);
    if (trial_is_baseline(entry)) return;

    text_format(code, "\n%s Before spawning, with `needed` as the entities that will then live:\n",
                in->comment);
    text_format(code, "if %scapacity < needed%s\n", in->open_test, in->close_test);
    text_format(code, "    while %scapacity < needed%s\n        ", in->open_test, in->close_test);
    write_rule(code, in, &entry->policy.settings);
    text_format(code, "%s\n", in->end);
    write_lines(code, "    ", in->close_block);
    write_lines(code, "    ", offer->reserve_code);
    text_append(code, in->close_block);
}

void advice_add_reserve_code(advice *given, const char *label, const game_offer *offer) {
    if (!offer->plays) return;
    if (!*offer->reserve_code)
        text_format(&given->words, "%s has no call that reserves, so it can follow no policy.\n",
                    label);
    else if (offer->reserves_once)
        text_format(&given->words,
                    "%s takes a capacity only when a world is made, so it can follow no policy but "
                    "reserve.\n",
                    label);
    const trial *shown = given->chosen ? given->chosen : given->smallest;
    const bool is_own = shown && trial_is_own(shown);
    if (!shown || (is_own && !given->baseline)) return;
    const char *comment = comment_mark(offer->language);
    if (is_own) text_append(&given->words, "The library's own growth needs no code.\n");
    if (!given->chosen) text_format(&given->code, "%s This does not fit the budget.\n", comment);
    if (is_own)
        text_format(&given->code,
                    "%s Optional: this is the baseline, %s, for a peak that is known in advance.\n",
                    comment, policy_name(&given->baseline->policy.settings).text);
    write_policy(&given->code, is_own ? given->baseline : shown, offer);
}
