#include "bench/growth/study.h"

#include <string.h>

#include "bench/growth/launch.h"
#include "common/random.h"
#include "common/terminal.h"

enum { HYPERFINE_RUNS = 3 };

void study_confirm_allocators(growth_arguments *arguments, const char *plugin) {
    const trace empty = {.frames = {&(lab_frame){0}, 1, 1}};
    launcher probe = launcher_open(plugin, &arguments->game, &empty, 60);
    string_array *names = &arguments->allocators;
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        char *name = names->items[i];
        problem why;
        if (launch_run(&probe, &(lab_policy){0}, name, false, &why) == LAUNCH_FINISHED) {
            names->items[kept++] = name;
            continue;
        }
        if (strcmp(name, "jemalloc") != 0) fatal_broken("%s: %s", name, why.message);
        problem_set(&why, "%s; install libjemalloc2, or name the library in ECSUITE_JEMALLOC",
                    why.message);
        if (arguments->allocators_named) fatal_input("%s", why.message);
        warning("left out jemalloc: %s", why.message);
        free(name);
    }
    names->count = kept;
    launcher_close(&probe);
}

typedef struct study {
    const growth_arguments *arguments;
    const trace *played;
    launcher launcher;
    trial_array trials;
} study;

static void enter(study *self, policy entrant, bool searched) {
    if (entrant.settings.growth == LAB_RESERVE && entrant.settings.initial == 0)
        entrant.settings.initial = self->played->peak;
    for (size_t i = 0; i < self->trials.count; i++)
        if (policies_equal(&self->trials.items[i].policy, &entrant)) return;
    const string_array *allocators = &self->arguments->allocators;
    for (size_t i = 0; i < allocators->count; i++)
        array_push(
            &self->trials,
            (trial){.policy = entrant, .allocator = allocators->items[i], .searched = searched});
}

static void enter_all(study *self) {
    const growth_arguments *arguments = self->arguments;
    for (size_t i = 0; i < arguments->policies.count; i++)
        enter(self, arguments->policies.items[i], false);
    if (arguments->policies_named && !arguments->search_named) return;
    policy_array candidates = {0};
    policies_add_candidates(&candidates, self->played->peak);
    for (size_t i = 0; i < candidates.count; i++) enter(self, candidates.items[i], true);
    array_free(&candidates);
}

static void show_progress(const study *self, const char *stage, size_t done, const trial *next) {
    progress_show("%s %zu/%zu: %s on %s", stage, done + 1, self->trials.count,
                  policy_name(&next->policy.settings).text, next->allocator);
}

/* Passing a cap is a finding about the setting. Any other failure is the suite's or recs's. */
static launch_outcome run(study *self, const trial *entry, bool survey, problem *why) {
    const launch_outcome outcome =
        launch_run(&self->launcher, &entry->policy.settings, entry->allocator, survey, why);
    if (outcome != LAUNCH_FAILED) return outcome;
    fatal_broken("%s on %s: %s", policy_name(&entry->policy.settings).text, entry->allocator,
                 why->message);
}

/* Bytes and capacities are the same on every heap, so one survey serves them all. */
static bool surveys_alike(const trial *a, const trial *b) {
    return strcmp(a->allocator, "mapped") != 0 && strcmp(b->allocator, "mapped") != 0 &&
           policies_equal(&a->policy, &b->policy);
}

static void survey_all(study *self) {
    problem why = {""};
    launch_outcome outcome = LAUNCH_FINISHED;
    for (size_t i = 0; i < self->trials.count; i++) {
        trial *entry = &self->trials.items[i];
        show_progress(self, "counting", i, entry);
        if (i == 0 || !surveys_alike(entry - 1, entry)) outcome = run(self, entry, true, &why);
        if (outcome == LAUNCH_FINISHED)
            trial_take_survey(entry, self->launcher.shared);
        else
            entry->mishap = xstrdup(why.message);
    }
}

/* A slow setting stops early: its rounds together get a third of the cap on one. */
static bool has_had_its_time(const study *self, const trial *entry) {
    return trial_ns_spent(entry) / 1e9 > self->launcher.caps.seconds / 3;
}

static void time_all(study *self) {
    const size_t count = self->trials.count;
    trial **order = xcalloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++) order[i] = &self->trials.items[i];
    rng generator = rng_seeded(self->arguments->seed);
    for (uint64_t round = 1; round <= self->arguments->rounds; round++) {
        char stage[64];
        snprintf(stage, sizeof stage, "round %u of %u, timing", (unsigned)round,
                 (unsigned)self->arguments->rounds);
        rng_shuffle(&generator, order, count, sizeof *order);
        for (size_t i = 0; i < count; i++) {
            trial *entry = order[i];
            if (entry->mishap || has_had_its_time(self, entry)) continue;
            show_progress(self, stage, i, entry);
            problem why;
            if (run(self, entry, false, &why) == LAUNCH_FINISHED)
                trial_take_round(entry, self->launcher.shared);
            else
                entry->mishap = xstrdup(why.message);
        }
    }
    free(order);
}

static void cross_check(study *self) {
    for (size_t i = 0; i < self->trials.count; i++) {
        trial *entry = &self->trials.items[i];
        if (entry->mishap || entry->searched) continue;
        show_progress(self, "hyperfine", i, entry);
        const bool brief = self->arguments->rounds == 1 || entry->total_ns > 2e8;
        entry->process_ns = launch_under_hyperfine(&self->launcher, &entry->policy.settings,
                                                   entry->allocator, brief ? 1 : HYPERFINE_RUNS);
    }
}

trial_array study_run(const growth_arguments *arguments, const trace *played, const char *plugin) {
    const double seconds = arguments->timeout > 0 ? arguments->timeout : 10 + played->peak / 1e6;
    study self = {arguments, played, launcher_open(plugin, &arguments->game, played, seconds), {0}};
    enter_all(&self);
    survey_all(&self);
    time_all(&self);
    for (size_t i = 0; i < self.trials.count; i++)
        if (!self.trials.items[i].mishap) trial_conclude(&self.trials.items[i]);
    cross_check(&self);
    progress_clear();
    launcher_close(&self.launcher);
    return self.trials;
}
