/* Runs each case on recs over and over, failing each of its allocations in turn in each of the ways
 * in shortage.h. Where the call is repeated, the case must pass. Nothing may leak.
 *
 * Usage: test_shortage [FILE|DIR]...   With none, the bundled battery.
 * ECSUITE_SAMPLE=N tries at most N allocations of any case. */
#include <stdio.h>

#include "adapters/host/dispatch.h"
#include "adapters/host/library.h"
#include "common/limits.h"
#include "common/numbers.h"
#include "common/paths.h"
#include "common/random.h"
#include "common/tests/testing.h"
#include "conformance/battery/battery.h"
#include "conformance/battery/fitness.h"
#include "conformance/engine/judge.h"
#include "conformance/tests/shortage.h"

/* A case with more allocations than EXHAUSTIVE gets a sample. */
enum { EXHAUSTIVE = 1000, SAMPLE = 30, THREADED_SAMPLE = 3 };

static const ecsuite_adapter *recs;
static claims recs_claims;
static uint64_t largest_sample = UINT64_MAX;
static size_t cases_swept, cases_sampled, failures_made;

typedef struct prepared_case {
    const battery_case *tried;
    claims as;
    script steps;
} prepared_case;

/* A new string for the first step that does not pass, or null. */
static char *run_steps(const prepared_case *self, backend *target) {
    executor run;
    executor_start(&run, target, &self->as);
    executor_foresee(&run, &self->steps.steps);
    char *failure = NULL;
    for (size_t i = 0; !failure && i < self->steps.steps.count; i++) {
        const step *next = &self->steps.steps.items[i];
        /* It would run the steps again, and the allocator counts leaks itself. */
        if (next->verb == VERB_LEAKS) break;
        executor_run(&run, next);
        /* A printed sequence may ask to fill fewer slots than recs starts with. */
        if (run.refusal) break;
        if (judge_passes(&run, next)) continue;
        char *cause = judge_explain(&run, next, &self->steps);
        failure = xformat("%s:%zu: %s", self->tried->written.file, (size_t)next->line, cause);
        free(cause);
    }
    executor_free(&run);
    return failure;
}

static char *run_threads(const prepared_case *self, backend *target) {
    problem why;
    return self->tried->threaded->run(target, &self->as, &why) ? NULL : xstrdup(why.message);
}

/* Gives the number of allocations. */
static size_t run_case(const prepared_case *self, size_t at, shortage_kind kind) {
    static const char *const kinds[] = {"once", "for a while", "for good"};
    shortage_plan plan = {at, kind, self->tried->threaded != NULL};
    backend *target = shortage_begin(recs, plan);
    char *failure = plan.threaded ? run_threads(self, target) : run_steps(self, target);
    shortage_report report = shortage_end(target);

    const char *fault = report.complaint;
    if (!fault && kind != SHORT_FOR_GOOD) fault = failure;
    if (!fault && report.leaked_bytes != 0) fault = "memory leaked";
    /* Threads do not make the same number of allocations each time. */
    if (!fault && at != 0 && report.refusals == 0 && !plan.threaded) fault = "it was never made";
    if (fault) fail_msg("with allocation %zu failing %s: %s", at, kinds[kind], fault);
    free(failure);
    failures_made += report.refusals != 0;
    return report.allocations;
}

/* False for a case that is about another declared choice. */
static bool prepare(prepared_case *self, const battery_case *tried) {
    *self = (prepared_case){.tried = tried, .as = recs_claims};
    if (tried->threaded) return true;
    const case_premises *premises = &tried->written.premises;
    problem why;
    assert_true(case_expand(&tried->written, LIMIT_REPETITIONS, &self->steps, &why));
    misfit found = adopt_premises(&self->as, premises, false);
    if (!found.reason) found = find_misfit(&self->steps, premises, &self->as);
    bool fits = found.reason == NULL;
    free(found.reason);
    return fits;
}

static void sweep(const prepared_case *self) {
    size_t allocations = run_case(self, 0, SHORT_ONCE);
    size_t tries = allocations > EXHAUSTIVE ? SAMPLE : allocations;
    if (self->tried->threaded) tries = THREADED_SAMPLE;
    if (tries > largest_sample) tries = largest_sample;
    cases_swept++;
    cases_sampled += tries < allocations;

    /* A threaded case that fails does not free its world. */
    shortage_kind kinds = self->tried->threaded ? SHORT_FOR_GOOD : SHORT_KINDS;
    /* One from each of `tries` equal stretches. */
    rng dice = rng_seeded(allocations);
    for (size_t i = 0; i < tries; i++) {
        size_t first = i * allocations / tries, end = (i + 1) * allocations / tries;
        size_t at = 1 + first + rng_below(&dice, end - first);
        for (shortage_kind kind = 0; kind < kinds; kind++) run_case(self, at, kind);
    }
}

static void survives_every_shortage(void **state) {
    prepared_case prepared;
    if (prepare(&prepared, *state)) sweep(&prepared);
    script_free(&prepared.steps);
}

static void load_recs(void) {
    library plugin = {.location = suite_path("lib/ecsuite/adapters/recs.so")};
    problem why;
    recs = library_plugin(&plugin);
    if (!dispatch_claims(recs, &recs_claims, &why)) fatal_broken("%s", why.message);
    free(plugin.location);
}

int main(int count, char **words) {
    const char *sample = getenv("ECSUITE_SAMPLE");
    problem why;
    if (sample && !parse_count(sample, &largest_sample, &why))
        fatal_input("ECSUITE_SAMPLE: %s", why.message);
    load_recs();
    string_array paths = {.items = words + 1, .count = (size_t)count - 1};
    battery cases = paths.count ? battery_read(&paths) : battery_bundled();

    struct CMUnitTest *tests = xcalloc(cases.count, sizeof *tests);
    for (size_t i = 0; i < cases.count; i++)
        tests[i] = (struct CMUnitTest){.name = cases.items[i].id,
                                       .test_func = survives_every_shortage,
                                       .initial_state = &cases.items[i]};
    int failed = _cmocka_run_group_tests("shortage", tests, cases.count, NULL, NULL);
    printf("%zu runs out of memory in %zu cases, %zu of them sampled\n", failures_made, cases_swept,
           cases_sampled);
    free(tests);
    battery_free(&cases);
    return failed != 0 || failures_made == 0;
}
