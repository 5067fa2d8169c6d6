#include "bench/table.h"

#include <inttypes.h>
#include <string.h>

#include "bench/cpu_steal.h"
#include "bench/game_table.h"
#include "bench/ranking.h"
#include "bench/statistics.h"
#include "common/numbers.h"
#include "common/terminal.h"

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

/* A new string. */
static char *label_of(const library *self) {
    const char *runtime = self->claims.games.runtime;
    char *label = *runtime ? xformat("%s (%s)", self->label, runtime) : xstrdup(self->label);
    char *shown = harmless(label);
    free(label);
    return shown;
}

static void print_label(const library *self, size_t width) {
    char *label = label_of(self);
    printf("  %s%*s", label, (int)(width - display_width(label)), "");
    free(label);
}

static const standing *floor_of(const standing_array *ranking) {
    for (size_t i = 0; i < ranking->count; i++)
        if (!ranking->items[i].leader) return &ranking->items[i];
    return NULL;
}

static void print_standing(const contest *current, const standing *self, const standing *floor,
                           size_t label_width) {
    const interval range = median_interval(self->entry->samples.items, self->entry->samples.count);
    print_label(self->entry->library, label_width);
    printf(" %9s %9s - %-8s %8s", format_figure(self->median).text, format_figure(range.low).text,
           format_figure(range.high).text, format_ratio(self->median, self->leader).text);
    if (contest_times_game(current)) game_print_figures(self->entry);
    if (!current->game) printf(" %9s", format_ratio(self->median, floor).text);
    if (*self->placing)
        printf("  %s%s%s", style_code(self->leader ? STYLE_GREEN : STYLE_DIM), self->placing,
               style_code(STYLE_PLAIN));
    putchar('\n');
}

static void print_standings(const contest *current, size_t label_width) {
    standing_array ranking = rank(current);
    if (ranking.count) {
        printf("%s  %*s %9s %17s    %8s", style_code(STYLE_DIM), (int)label_width, "", "median",
               "95% interval", "to best");
        if (contest_times_game(current)) game_print_headings();
        if (!current->game) printf(" %9s", "to floor");
        printf("%s\n", style_code(STYLE_PLAIN));
    }
    for (size_t place = 0; place < ranking.count; place++)
        print_standing(current, &ranking.items[place], floor_of(&ranking), label_width);
    array_free(&ranking);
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

/* In a game, each library has its own reason for not playing, and its own way with parents. */
static void print_remarks(const contest *current) {
    for (size_t i = 0; i < current->entries.count; i++) {
        const entry *each = &current->entries.items[i];
        const bool unsupported = each->verdict == VERDICT_UNSUPPORTED;
        const char *remark = unsupported ? each->message : entry_note(current, each);
        if (!remark) continue;
        printf("  %s%s", style_code(STYLE_DIM), unsupported ? "unsupported: " : "");
        print_harmless(stdout, each->library->label);
        fputs(unsupported ? ", since " : " ", stdout);
        print_harmless(stdout, remark);
        printf("%s\n", style_code(STYLE_PLAIN));
    }
}

static const char *unit_scope(const contest *current) {
    if (current->game) return "a mean frame";
    if (current->metric == METRIC_ALLOCATIONS) return "a pass";
    if (workload_is_in_bytes(current->work)) return "an entity";
    return current->work->quantity == QUANTITY_LONGEST_TICK ? "at worst" : "an operation";
}

static void print_contest(const contest *current, size_t label_width) {
    printf("\n%s", style_code(STYLE_BOLD));
    print_harmless(stdout, current->name);
    if (!current->game) printf(", %s entities", format_count(current->entities).text);
    printf("%s (%s %s, %s, %s)\n", style_code(STYLE_PLAIN), contest_unit(current),
           unit_scope(current), current->allocator, format_amount(current->rounds, "round").text);
    if (current->game) game_print_summary(current->game);
    print_standings(current, label_width);
    print_shortfalls(current, label_width);
    (current->game ? print_remarks : print_unsupported)(current);
}

static void print_notes(const bench_arguments *arguments, const library_array *libraries) {
    printf("\nSmaller is better. A tie is within %.0f%% of the best", MINIMUM_EFFECT * 100);
    if (arguments->metric == METRIC_TIME)
        printf(", or not told from it by Mann-Whitney at %.0f%%", SIGNIFICANCE * 100);
    puts(".");
    if (arguments->metric == METRIC_TIME && arguments->rounds < FEWEST_ROUNDS_TO_TELL)
        printf("With fewer than %d rounds, everything ties.\n", FEWEST_ROUNDS_TO_TELL);
    bool has_recs = false, has_server = false;
    for (size_t i = 0; i < libraries->count; i++) {
        has_recs |= library_is_bundled_as(&libraries->items[i], "recs");
        has_server |= libraries->items[i].piped && libraries->items[i].timed;
    }
    if (has_server)
        printf("A library with a runtime after its name timed itself, in up to %s. It is ranked "
               "only within that runtime.\n",
               format_amount(arguments->rounds_if_slow, "round").text);
    if (has_recs) puts("recs is the suite's own library.");
}

void table_print(const bench_arguments *arguments, const library_array *libraries,
                 const contest_array *contests, double stolen) {
    size_t label_width = 0;
    for (size_t i = 0; i < libraries->count; i++) {
        char *label = label_of(&libraries->items[i]);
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
