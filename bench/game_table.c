#include "bench/game_table.h"

#include "bench/statistics.h"
#include "common/numbers.h"
#include "common/terminal.h"

static double median_of(const sample_array *samples) {
    return median(samples->items, samples->count);
}

void game_print_headings(void) {
    printf(" %11s %10s", "worst frame", "memory");
    for (phase each = 0; each < PHASE_UNTIMED; each++) printf(" %s", phase_name(each));
}

void game_print_figures(const entry *player) {
    printf(" %11s %10s", format_duration(median_of(&player->worst_us) * 1000).text,
           format_size((uint64_t)median_of(&player->peak_bytes)).text);
    double all = 0;
    for (phase each = 0; each < PHASE_UNTIMED; each++) all += median_of(&player->phase_us[each]);
    for (phase each = 0; each < PHASE_UNTIMED; each++)
        printf(" %*.0f%%", (int)strlen(phase_name(each)) - 1,
               all > 0 ? median_of(&player->phase_us[each]) / all * 100 : 0);
}

void game_print_summary(const game *played) {
    char *summary = game_summary(played);
    printf("  %s\n", summary);
    free(summary);
    for (size_t i = 0; i < played->notes.count; i++)
        print_indented(stdout, "  ", played->notes.items[i]);
}
