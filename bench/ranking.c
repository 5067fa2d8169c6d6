#include "bench/ranking.h"

#include <string.h>

#include "bench/statistics.h"

static bool is_floor(const standing *self) {
    return library_is_bundled_as(self->entry->library, "arrays");
}

static int compare_runtimes(const standing *a, const standing *b) {
    return strcmp(a->entry->library->claims.games.runtime, b->entry->library->claims.games.runtime);
}

static int in_order_of_merit(const void *left, const void *right) {
    const standing *a = left, *b = right;
    if (compare_runtimes(a, b) != 0) return compare_runtimes(a, b);
    if (is_floor(a) != is_floor(b)) return is_floor(a) ? 1 : -1;
    if (a->median != b->median) return a->median < b->median ? -1 : 1;
    return (a->entry > b->entry) - (a->entry < b->entry);
}

/* Counts have no noise to test for. */
static bool tied(const contest *current, const standing *a, const standing *b) {
    if (current->metric != METRIC_TIME) return !medians_differ(a->median, b->median);
    return !samples_differ(a->entry->samples.items, a->entry->samples.count,
                           b->entry->samples.items, b->entry->samples.count);
}

/* A leader is "best" only if it has rivals, and ties with none of them. */
static void place(const contest *current, standing_array *ranking) {
    standing *leader = NULL;
    for (size_t i = 0; i < ranking->count; i++) {
        standing *each = &ranking->items[i];
        each->placing = is_floor(each) ? "floor" : "";
        if (is_floor(each)) continue;
        if (!leader || compare_runtimes(leader, each) != 0) leader = each;
        each->leader = leader;
        if (each == leader) continue;
        if (tied(current, leader, each))
            leader->placing = each->placing = "tie";
        else if (!*leader->placing)
            leader->placing = "best";
    }
}

standing_array rank(const contest *current) {
    standing_array ranking = {0};
    for (size_t i = 0; i < current->entries.count; i++) {
        const entry *each = &current->entries.items[i];
        if (each->verdict != VERDICT_PASS) continue;
        array_push(
            &ranking,
            (standing){.entry = each, .median = median(each->samples.items, each->samples.count)});
    }
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof *ranking.items, in_order_of_merit);
    place(current, &ranking);
    return ranking;
}
