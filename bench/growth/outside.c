#include "bench/growth/outside.h"

#include "bench/game/play.h"
#include "common/interrupt.h"
#include "common/random.h"
#include "common/terminal.h"

/* A slow setting gets no further round once it has had this long. */
#define AMPLE_NS 10e9

typedef struct study {
    const growth_arguments *arguments;
    program *steps;
    finding *found;
    const game_offer *offer;
} study;

/* What to reserve at this point; 0 for nothing. */
static uint32_t capacity_at(const lab_policy *settings, const reserve_point *point,
                            uint32_t capacity) {
    if (settings->growth == LAB_OWN) return 0;
    if (settings->growth == LAB_RESERVE) return capacity ? 0 : (uint32_t)settings->initial;
    if (capacity && capacity >= point->needed) return 0;
    return (uint32_t)policy_capacity_for(settings, capacity ? capacity : settings->initial,
                                         point->needed);
}

static void list_capacities(const study *self, trial *entry) {
    uint32_t capacity = 0;
    for (size_t i = 0; i < self->steps->reserves.count; i++) {
        const uint32_t next =
            capacity_at(&entry->policy.settings, &self->steps->reserves.items[i], capacity);
        if (!next) continue;
        array_push(&entry->capacities, next);
        capacity = next;
    }
}

static void schedule_reserves(const study *self, const trial *entry) {
    program *steps = self->steps;
    steps->capacity = self->offer->reserves_once ? (uint32_t)entry->policy.settings.initial : 0;
    uint32_t capacity = 0;
    for (size_t i = 0; i < steps->reserves.count; i++) {
        const reserve_point *point = &steps->reserves.items[i];
        const uint32_t next =
            self->offer->reserves_once ? 0 : capacity_at(&entry->policy.settings, point, capacity);
        program_set_capacity(steps, point, next);
        if (next) capacity = next;
    }
}

static bool can_follow(const game_offer *offer, lab_growth growth) {
    if (growth == LAB_OWN) return true;
    return *offer->reserve_code && (growth == LAB_RESERVE || !offer->reserves_once);
}

/* Of the settings that nobody named, one is enough for each schedule of calls. */
static bool repeats(const trial *earlier, const trial *entry, bool named) {
    if (strcmp(earlier->allocator, entry->allocator) != 0) return false;
    if (named) return policies_equal(&earlier->policy, &entry->policy);
    const size_t count = entry->capacities.count;
    return earlier->capacities.count == count &&
           trial_is_baseline(earlier) == trial_is_baseline(entry) &&
           (count == 0 || memcmp(earlier->capacities.items, entry->capacities.items,
                                 count * sizeof(uint32_t)) == 0);
}

static void enter_under(const study *self, trial entry, bool named) {
    trial_array *trials = &self->found->trials;
    list_capacities(self, &entry);
    for (size_t i = 0; i < trials->count; i++) {
        if (!repeats(&trials->items[i], &entry, named)) continue;
        array_free(&entry.capacities);
        return;
    }
    array_push(trials, entry);
}

static void enter(const study *self, policy entrant, bool named, bool searched) {
    if (!can_follow(self->offer, entrant.settings.growth)) return;
    if (entrant.settings.growth == LAB_RESERVE && entrant.settings.initial == 0)
        entrant.settings.initial = program_peak(self->steps);
    trial entry = {.policy = entrant, .allocator = "glibc", .searched = searched, .outside = true};
    const string_array *allocators = &self->arguments->allocators;
    if (self->found->library->piped) entry.allocator = "runtime";
    if (self->found->library->piped || !self->arguments->allocators_named) {
        enter_under(self, entry, named);
        return;
    }
    for (size_t i = 0; i < allocators->count; i++) {
        entry.allocator = allocators->items[i];
        if (strcmp(entry.allocator, "mapped") != 0) enter_under(self, entry, named);
    }
}

static void enter_all(const study *self) {
    const growth_arguments *arguments = self->arguments;
    enter(self, (policy){.settings.growth = LAB_OWN}, true, false);
    for (size_t i = 0; i < arguments->policies.count; i++)
        enter(self, arguments->policies.items[i], arguments->policies_named, false);
    if (!arguments->search_named) return;
    policy_array candidates = {0};
    policies_add_candidates(&candidates, program_peak(self->steps));
    for (size_t i = 0; i < candidates.count; i++) enter(self, candidates.items[i], false, true);
    array_free(&candidates);
}

/* False if the trial is over. Passing a cap is a finding about the setting, and any other failure
 * one about the library. */
static bool play(const study *self, trial *entry, bool surveys, play_result *result) {
    const library *player = self->found->library;
    progress_show("%s, %s: %s", player->label, surveys ? "counting" : "timing",
                  policy_name(&entry->policy.settings).text);
    play_settings settings = {.title = "",
                              .allocator = entry->allocator,
                              .metric = surveys ? METRIC_ALLOCATIONS : METRIC_TIME,
                              .surveys = surveys,
                              .caps = play_caps(player, self->steps)};
    if (self->arguments->timeout > 0) settings.caps.seconds = self->arguments->timeout;
    schedule_reserves(self, entry);
    *result = play_program(player, self->steps, settings);
    exit_if_interrupted("no result was written");
    const verdict outcome = result->reply.verdict;
    if (outcome == VERDICT_ERROR) fatal_broken("%s", result->reply.message);
    if (outcome == VERDICT_PASS) return true;
    entry->mishap = xformat("%s%s", outcome == VERDICT_UNSUPPORTED ? "unsupported, since " : "",
                            result->reply.message);
    self->found->fell_short |= outcome != VERDICT_TIMEOUT;
    return false;
}

/* A server's allocations and its memory in each frame are out of sight. */
static void survey(const study *self, trial *entry) {
    play_result result = {0};
    entry->surveyed = !self->found->library->piped;
    if (entry->surveyed && !play(self, entry, true, &result)) return;
    entry->end.allocations = result.allocations;
    const program *steps = self->steps;
    uint32_t capacity = 0;
    for (size_t frame = 0, point = 0; frame < steps->live.count; frame++) {
        for (; point < steps->reserves.count && steps->reserves.items[point].frames_done <= frame;
             point++) {
            const uint32_t next =
                capacity_at(&entry->policy.settings, &steps->reserves.items[point], capacity);
            if (next) capacity = next;
        }
        const uint64_t bytes = entry->surveyed ? result.frames.items[frame].resident_bytes : 0;
        trial_plot(entry, steps->live.count,
                   (series_point){frame, steps->live.items[frame], capacity, bytes, 0});
    }
    play_result_free(&result);
}

static void time_once(const study *self, trial *entry) {
    play_result result;
    if (entry->mishap || trial_ns_spent(entry) > AMPLE_NS || !play(self, entry, false, &result))
        return;
    trial_add_round(entry, result.total_ns, result.peak_bytes);
    for (size_t i = 0; i < result.frames.count; i++)
        array_push(&entry->frame_ns, (float)result.frames.items[i].ns);
    entry->end.peak_bytes = entry->resident_peak_bytes;
    play_result_free(&result);
}

void outside_study(const growth_arguments *arguments, program *steps, finding *found) {
    const study self = {arguments, steps, found, &found->library->claims.games};
    enter_all(&self);
    trial_array *trials = &found->trials;
    trial **order = xcalloc(trials->count, sizeof *order);
    for (size_t i = 0; i < trials->count; i++) {
        order[i] = &trials->items[i];
        if (self.offer->plays) {
            survey(&self, order[i]);
        } else {
            order[i]->mishap = xstrdup("unsupported, since its adapter has no steps for games");
            found->fell_short = true;
        }
    }
    rng generator = rng_seeded(arguments->seed);
    for (uint64_t round = 0; round < arguments->rounds; round++) {
        rng_shuffle(&generator, order, trials->count, sizeof *order);
        for (size_t i = 0; i < trials->count; i++) time_once(&self, order[i]);
    }
    for (size_t i = 0; i < trials->count; i++)
        if (!trials->items[i].mishap) trial_conclude(&trials->items[i]);
    free(order);
    progress_clear();
}
