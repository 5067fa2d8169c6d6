#include "conformance/list/print_differences.h"

#include <string.h>

#include "common/terminal.h"
#include "conformance/differences/differences.h"
#include "conformance/differences/habits.h"

enum { LINE_WIDTH = 100, SENTENCE_INDENT = 2, CASE_INDENT = 6 };

PRINTF_LIKE(3, 4) static void print_wrapped(style look, int indent, const char *format, ...) {
    text_buffer text = {0};
    va_list values;
    va_start(values, format);
    text_vformat(&text, format, values);
    va_end(values);
    char *words = harmless(text_string(&text)), *rest = words;
    size_t column = 0;
    printf("%s", style_code(look));
    for (const char *word; (word = strsep(&rest, " "));) {
        if (column && column + 1 + display_width(word) > LINE_WIDTH) {
            printf("\n");
            column = 0;
        }
        int gap = column ? 1 : indent;
        printf("%*s%s", gap, "", word);
        column += (size_t)gap + display_width(word);
    }
    printf("%s\n", style_code(STYLE_PLAIN));
    free(words);
    text_free(&text);
}

/* The last step comes once for each of the libraries, which a feature's case does not name. */
static void print_case(const difference *found, const library *const *libraries, size_t count) {
    if (!found->steps.count) return;
    size_t last = found->steps.count - 1, widest = 0;
    for (size_t i = 0; i < last; i++) printf("%*s%s\n", CASE_INDENT, "", found->steps.items[i]);
    for (size_t i = 0; i < count; i++)
        if (strlen(found->answers[i]) > widest) widest = strlen(found->answers[i]);
    for (size_t i = 0; i < count; i++) {
        printf("%*s%s -> %-*s", CASE_INDENT, "", found->steps.items[last], (int)widest,
               found->answers[i]);
        if (count > 1) {
            printf("  # ");
            print_harmless(stdout, libraries[i]->label);
        }
        printf("\n");
    }
}

static void print_behaviour(const library *first, const library *second) {
    difference_array found = differences_in_behaviour(first, second);
    if (!found.count) printf("\nThey declare the same on every topic that applies to both.\n");
    for (size_t i = 0; i < found.count; i++) {
        printf("\n");
        print_wrapped(STYLE_YELLOW, 0, "%s", found.items[i].name);
        print_wrapped(STYLE_PLAIN, SENTENCE_INDENT, "%s", found.items[i].sentence);
        print_case(&found.items[i], (const library *[]){first, second}, 2);
    }
    differences_free(&found);
}

static void print_features(const library *owner, const library *other) {
    difference_array found = differences_in_features(&owner->claims, &other->claims);
    printf("\n");
    if (found.count)
        print_wrapped(STYLE_BOLD, 0, "What %s offers that %s's adapter does not", owner->label,
                      other->label);
    else
        print_wrapped(STYLE_PLAIN, 0, "%s claims every feature that %s does.", other->label,
                      owner->label);
    for (size_t i = 0; i < found.count; i++) {
        const difference *next = &found.items[i];
        if (i == 0 || next->profile != next[-1].profile) {
            printf("\n");
            print_wrapped(STYLE_YELLOW, 0, "%s", next->profile);
        }
        print_wrapped(STYLE_PLAIN, SENTENCE_INDENT, "%s (%s)", next->sentence, next->name);
        print_case(next, &owner, 1);
    }
    differences_free(&found);
}

void print_differences(const library_array *libraries) {
    print_wrapped(STYLE_DIM, 0, "%s", habits_key());
    const library *first = &libraries->items[0];
    for (const library *next = first + 1; next < first + libraries->count; next++) {
        printf("\n");
        print_wrapped(STYLE_BOLD, 0, "From %s %s to %s %s", first->label, first->claims.version,
                      next->label, next->claims.version);
        print_behaviour(first, next);
        print_features(first, next);
        print_features(next, first);
    }
}
