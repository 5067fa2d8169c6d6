#include "bench/growth/table.h"

#include <math.h>
#include <string.h>

#include "common/numbers.h"
#include "common/terminal.h"

#define SETTING_COLUMNS "%s %-*s %-9s"
#define MEMORY_COLUMNS " %7s %10s %7s %10s %10s %10s %10s %11s\n"
#define OUTSIDE_COLUMNS " %8s %9s %10s %10s %11s %10s\n"
#define TIME_COLUMNS " %10s %11s %10s %10s\n"

enum { CAPACITIES_SHOWN = 5 }; /* at each end */

static bool is_shown(const trial *entry) {
    return !entry->mishap && (!entry->searched || entry->frontier || entry->recommended);
}

static policy_text label_of(const trial *entry) {
    policy_text label = policy_name(&entry->policy.settings);
    const size_t length = strlen(label.text);
    if (entry->policy.preset)
        snprintf(label.text + length, sizeof label.text - length, " (%s)", entry->policy.preset);
    return label;
}

static void print_setting(const trial *entry, int width) {
    printf(SETTING_COLUMNS,
           entry->recommended ? ">"
           : entry->frontier  ? "*"
                              : " ",
           width, label_of(entry).text, entry->allocator);
}

static void print_memory(const trial *entry) {
    printf(MEMORY_COLUMNS, format_grouped(trial_resizes(entry)).text,
           format_size(entry->end.bytes_moved).text, format_grouped(entry->end.allocations).text,
           format_size(entry->end.peak_bytes).text, format_size(entry->end.bytes).text,
           format_size(entry->resident_peak_bytes).text,
           format_grouped((uint64_t)llround(entry->mean_slack)).text,
           format_grouped(entry->worst_slack).text);
}

static void print_times(const trial *entry) {
    printf(TIME_COLUMNS, format_duration(entry->total_ns).text,
           format_duration(entry->worst_frame_ns).text, format_duration(entry->p99_frame_ns).text,
           entry->process_ns > 0 ? format_duration(entry->process_ns).text : "-");
}

static void print_outside_figures(const trial *entry) {
    printf(OUTSIDE_COLUMNS, format_grouped(entry->capacities.count).text,
           entry->surveyed ? format_grouped(entry->end.allocations).text : "-",
           format_size(entry->resident_peak_bytes).text, format_duration(entry->total_ns).text,
           format_duration(entry->worst_frame_ns).text, format_duration(entry->p99_frame_ns).text);
}

static void print_rows(const trial_array *trials, int width, void (*print_figures)(const trial *)) {
    fputs(style_code(STYLE_PLAIN), stdout);
    for (size_t i = 0; i < trials->count; i++) {
        if (!is_shown(&trials->items[i])) continue;
        print_setting(&trials->items[i], width);
        print_figures(&trials->items[i]);
    }
}

static void print_capacities(const trial_array *trials, int width) {
    policy_text last = {""};
    for (size_t i = 0; i < trials->count; i++) {
        const trial *entry = &trials->items[i];
        if (!is_shown(entry) || !entry->capacities.count ||
            strcmp(last.text, label_of(entry).text) == 0)
            continue;
        if (!*last.text)
            printf("\n%s  %-*s capacities%s\n", style_code(STYLE_BOLD), width, "policy",
                   style_code(STYLE_PLAIN));
        last = label_of(entry);
        printf("  %-*s", width, last.text);
        const size_t count = entry->capacities.count;
        for (size_t c = 0; c < count; c++) {
            if (c == CAPACITIES_SHOWN && count > 2 * CAPACITIES_SHOWN + 1) {
                printf(" ...");
                c = count - CAPACITIES_SHOWN;
            }
            printf(" %u", (unsigned)entry->capacities.items[c]);
        }
        putchar('\n');
    }
}

static void print_mishaps(const trial_array *trials) {
    for (size_t i = 0; i < trials->count; i++) {
        const trial *entry = &trials->items[i];
        if (!entry->mishap) continue;
        char *cause = harmless(entry->mishap);
        printf("Gave up on %s on %s: %s.\n", label_of(entry).text, entry->allocator, cause);
        free(cause);
    }
}

static void print_notes(const finding *found) {
    size_t searched = 0, cross_checked = 0;
    for (size_t i = 0; i < found->trials.count; i++) {
        searched += found->trials.items[i].searched;
        cross_checked += found->trials.items[i].process_ns > 0;
    }
    puts("> recommended   * no other setting beats it on both peak and worst frame");
    if (searched)
        printf("The search tried %s; those marked are shown.\n",
               format_amount(searched, "more setting").text);
    if (found->game) {
        puts("'own' is the library left to itself; a policy is a schedule of its reserve calls.");
    } else {
        puts("The peak counts both blocks during a resize. Slack is in unused slots.");
        puts(cross_checked ? "'process' is the whole run as hyperfine timed it, start-up included."
                           : "hyperfine gave no times for the whole process; is it installed?");
    }
    puts("Times hold for this machine only: measure on the device that the game is for.");
}

static void print_title(const growth_arguments *arguments, const finding *found) {
    fputs(style_code(STYLE_BOLD), stdout);
    print_harmless(stdout, found->library->label);
    fputs(" on ", stdout);
    print_harmless(stdout, found->subject);
    printf("%s: ", style_code(STYLE_PLAIN));
    if (found->trace) {
        printf("%s, up to %s; components", format_amount(found->trace->frames.count, "frame").text,
               format_amount(found->trace->peak, "entity").text);
        for (size_t i = 0; i < arguments->component_texts.count; i++)
            printf(" %s", arguments->component_texts.items[i]);
        putchar('\n');
        print_indented(stdout, "", text_string(&found->trace->reading));
    } else {
        char *summary = game_summary(found->game);
        puts(summary);
        free(summary);
    }
    for (size_t i = 0; found->game && i < found->game->notes.count; i++)
        print_indented(stdout, "", found->game->notes.items[i]);
}

static void print_tables(const finding *found, int width) {
    const trial_array *trials = &found->trials;
    const char *bold = style_code(STYLE_BOLD);
    if (found->game) {
        printf("\n%s" SETTING_COLUMNS OUTSIDE_COLUMNS, bold, " ", width, "policy", "allocator",
               "reserves", "allocs", "resident", "total", "worst frame", "p99 frame");
        print_rows(trials, width, print_outside_figures);
    } else {
        printf("\n%s" SETTING_COLUMNS MEMORY_COLUMNS, bold, " ", width, "policy", "allocator",
               "resizes", "moved", "allocs", "peak", "final", "resident", "mean slack",
               "worst slack");
        print_rows(trials, width, print_memory);
        printf("\n%s" SETTING_COLUMNS TIME_COLUMNS, bold, " ", width, "policy", "allocator",
               "total", "worst frame", "p99 frame", "process");
        print_rows(trials, width, print_times);
    }
    print_capacities(trials, width);
}

void table_print(const growth_arguments *arguments, const finding *found) {
    int width = 0;
    for (size_t i = 0; i < found->trials.count; i++) {
        const int length = (int)strlen(label_of(&found->trials.items[i]).text);
        if (is_shown(&found->trials.items[i]) && length > width) width = length;
    }
    const int heading = (int)strlen("policy");
    print_title(arguments, found);
    if (width) print_tables(found, width > heading ? width : heading);
    putchar('\n');
    print_mishaps(&found->trials);
    if (width) print_notes(found);
    putchar('\n');
    print_indented(stdout, "", text_string(&found->given.words));
    if (found->given.code.length) putchar('\n');
    print_indented(stdout, "", text_string(&found->given.code));
}
