#include "bench/table.h"

#include <inttypes.h>
#include <string.h>

#include "bench/cpu_steal.h"
#include "bench/statistics.h"
#include "common/numbers.h"
#include "common/terminal.h"

typedef struct standing {
    const entry *entry;
    double median;
} standing;

typedef ARRAY(standing) standing_array;

static bool is_bundled_as(const library *self, const char *name) {
    return self->bundled_name && strcmp(self->bundled_name, name) == 0;
}

static bool is_floor(const standing *self) {
    return is_bundled_as(self->entry->library, "arrays");
}

static int best_first_floor_last(const void *left, const void *right) {
    const standing *a = left, *b = right;
    if (is_floor(a) != is_floor(b)) return is_floor(a) ? 1 : -1;
    if (a->median != b->median) return a->median < b->median ? -1 : 1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

static standing_array rank(const contest *current) {
    standing_array ranking = {0};
    for (size_t i = 0; i < current->entries.count; i++) {
        const entry *each = &current->entries.items[i];
        if (each->verdict != VERDICT_PASS) continue;
        array_push(&ranking, (standing){each, median(each->samples.items, each->samples.count)});
    }
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof *ranking.items, best_first_floor_last);
    return ranking;
}

/* Counts have no noise to test for. */
static bool tied(const contest *current, const standing *a, const standing *b) {
    if (current->metric != METRIC_TIME) return !medians_differ(a->median, b->median);
    return !samples_differ(a->entry->samples.items, a->entry->samples.count,
                           b->entry->samples.items, b->entry->samples.count);
}

/* The leader is "best" only if it ties with nobody. */
static const char *placing(const contest *current, const standing_array *ranking, size_t place) {
    const standing *leader = &ranking->items[0];
    if (is_floor(&ranking->items[place])) return "floor";
    if (place > 0) return tied(current, leader, &ranking->items[place]) ? "tie" : "";
    size_t rivals = 0;
    for (size_t i = 1; i < ranking->count && !is_floor(&ranking->items[i]); i++, rivals++)
        if (tied(current, leader, &ranking->items[i])) return "tie";
    return rivals ? "best" : "";
}

static number_text format_figure(double value) {
    number_text figure;
    snprintf(figure.text, sizeof figure.text, "%.*f",
             value >= 100  ? 0
             : value >= 10 ? 1
                           : 2,
             value);
    return figure;
}

static number_text format_ratio(double value, const standing *base) {
    number_text ratio = {"-"};
    if (base && base->median > 0)
        snprintf(ratio.text, sizeof ratio.text, "%.30sx", format_figure(value / base->median).text);
    return ratio;
}

static void print_label(const library *self, size_t width) {
    char *label = harmless(self->label);
    printf("  %s%*s", label, (int)(width - display_width(label)), "");
    free(label);
}

static void print_standing(const contest *current, const standing_array *ranking, size_t place,
                           size_t label_width) {
    const standing *self = &ranking->items[place], *last = &ranking->items[ranking->count - 1];
    const interval range = median_interval(self->entry->samples.items, self->entry->samples.count);
    const char *word = placing(current, ranking, place);
    print_label(self->entry->library, label_width);
    printf(" %9s %9s - %-8s %8s %9s", format_figure(self->median).text,
           format_figure(range.low).text, format_figure(range.high).text,
           format_ratio(self->median, is_floor(self) ? NULL : &ranking->items[0]).text,
           format_ratio(self->median, is_floor(last) ? last : NULL).text);
    if (*word)
        printf("  %s%s%s", style_code(is_floor(self) ? STYLE_DIM : STYLE_GREEN), word,
               style_code(STYLE_PLAIN));
    putchar('\n');
}

static void print_shortfalls(const contest *current, size_t label_width) {
    for (size_t i = 0; i < current->entries.count; i++) {
        const entry *each = &current->entries.items[i];
        if (each->verdict == VERDICT_PASS || each->verdict == VERDICT_UNSUPPORTED) continue;
        print_label(each->library, label_width);
        printf(" %s%9s%s\n", style_code(STYLE_RED), verdict_name(each->verdict),
               style_code(STYLE_PLAIN));
        print_indented(stdout, "      ", each->message);
    }
}

static void print_unsupported(const contest *current) {
    bool any = false;
    for (size_t i = 0; i < current->entries.count; i++) {
        const entry *each = &current->entries.items[i];
        if (each->verdict != VERDICT_UNSUPPORTED) continue;
        printf("%s%s", style_code(STYLE_DIM), any ? ", " : "  unsupported: ");
        print_harmless(stdout, each->library->label);
        any = true;
    }
    if (any) printf("%s\n", style_code(STYLE_PLAIN));
}

static const char *unit_scope(const contest *current) {
    if (current->metric == METRIC_ALLOCATIONS) return "a pass";
    switch (current->work->quantity) {
    case QUANTITY_LONGEST_TICK: return "at worst";
    case QUANTITY_RESIDENT: return "an entity";
    default: return "an operation";
    }
}

static void print_contest(const contest *current, size_t label_width) {
    printf("\n%s%s, %s entities%s (%s %s, %s, %u round%s)\n", style_code(STYLE_BOLD),
           current->work->name, format_count(current->entities).text, style_code(STYLE_PLAIN),
           contest_unit(current), unit_scope(current), current->allocator, current->rounds,
           current->rounds == 1 ? "" : "s");
    standing_array ranking = rank(current);
    if (ranking.count)
        printf("%s  %*s %9s %17s    %8s %9s%s\n", style_code(STYLE_DIM), (int)label_width, "",
               "median", "95% interval", "to best", "to floor", style_code(STYLE_PLAIN));
    for (size_t place = 0; place < ranking.count; place++)
        print_standing(current, &ranking, place, label_width);
    array_free(&ranking);
    print_shortfalls(current, label_width);
    print_unsupported(current);
}

static void print_notes(const bench_arguments *arguments, const library_array *libraries) {
    printf("\nSmaller is better. A tie is within %.0f%% of the best", MINIMUM_EFFECT * 100);
    if (arguments->metric == METRIC_TIME)
        printf(", or not told from it by Mann-Whitney at %.0f%%", SIGNIFICANCE * 100);
    puts(".");
    if (arguments->metric == METRIC_TIME && arguments->rounds < FEWEST_ROUNDS_TO_TELL)
        printf("With fewer than %d rounds, everything ties.\n", FEWEST_ROUNDS_TO_TELL);
    for (size_t i = 0; i < libraries->count; i++) {
        if (!is_bundled_as(&libraries->items[i], "recs")) continue;
        puts("recs is the suite's own library.");
        break;
    }
}

void table_print(const bench_arguments *arguments, const library_array *libraries,
                 const contest_array *contests, double stolen) {
    size_t label_width = 0;
    for (size_t i = 0; i < libraries->count; i++) {
        char *label = harmless(libraries->items[i].label);
        if (display_width(label) > label_width) label_width = display_width(label);
        free(label);
    }
    printf("seed %" PRIu64 "\n", arguments->seed);
    for (size_t i = 0; i < contests->count; i++) print_contest(&contests->items[i], label_width);
    print_notes(arguments, libraries);
    if (arguments->metric == METRIC_TIME && stolen > NOTABLE_STOLEN_PERCENT)
        printf("A hypervisor took %.0f%% of the processor's time. Its pauses are in these figures, "
               "above all in spawn_worst.\n",
               stolen);
}
