/* The advice, on made-up figures. */
#include "bench/growth/code.h"
#include "common/tests/testing.h"

/* Five rounds whose worst frames lie within a tenth of `worst_ns`. */
static void add(trial_array *trials, const char *name, uint64_t peak_bytes, double worst_ns) {
    trial made = {.allocator = "glibc", .end.peak_bytes = peak_bytes, .worst_frame_ns = worst_ns};
    problem why;
    assert_true(policy_parse(name, &made.policy, &why));
    for (int round = -2; round <= 2; round++)
        array_push(&made.worst_frames_ns, worst_ns * (1 + round * 0.05));
    array_push(trials, made);
}

static trial_array field(void) {
    trial_array trials = {0};
    add(&trials, "doubling@256", 4000, 100);
    add(&trials, "factor:1.5@256", 3000, 103);
    add(&trials, "step:64@128", 2000, 200);
    add(&trials, "step:32@128", 2500, 900);
    add(&trials, "reserve@100", 1000, 10);
    return trials;
}

/* `recommended` is an index, or -1. */
static void assert_advice(uint64_t budget, int recommended, const char *words, const char *code) {
    trial_array trials = field();
    advice given = advise(&trials, budget);
    advice_add_recs_code(&given, &(lab_game){.component_count = 2});
    for (int i = 0; i < (int)trials.count; i++) {
        assert_int_equal(trials.items[i].recommended, i == recommended);
        assert_int_equal(trials.items[i].frontier, i != 3);
    }
    assert_contains(text_string(&given.words), words);
    if (code)
        assert_contains(text_string(&given.code), code);
    else
        assert_int_equal(given.code.length, 0);
    advice_free(&given);
    trials_free(&trials);
}

static void memory_decides_between_frames_that_tie(void **state) {
    (void)state;
    assert_advice(0, 1, "2 shortest worst frames are noise", ".growth_factor = 1.5,");
}

static void the_budget_bounds_the_peak(void **state) {
    (void)state;
    assert_advice(3000, 1, "factor:1.5@256 on glibc", ".heap_only = true");
    assert_advice(2999, 2, "step:64@128 on glibc", ".growth_step = 64,");
}

static void the_budget_bounds_the_resident_peak(void **state) {
    (void)state;
    trial_array trials = field();
    trials.items[1].resident_peak_bytes = trials.items[2].resident_peak_bytes = 3001;
    advice given = advise(&trials, 3000);
    assert_true(trials.items[3].recommended);
    advice_free(&given);

    trials.items[4].resident_peak_bytes = 2600;
    given = advise(&trials, 2000);
    assert_contains(text_string(&given.words), "The smallest is step:32@128");
    advice_free(&given);
    trials_free(&trials);
}

static void the_baseline_is_the_last_resort(void **state) {
    (void)state;
    assert_advice(1999, 4, "reserve@100", ".initial_capacity = 103,");
}

static void it_says_when_nothing_fits(void **state) {
    (void)state;
    assert_advice(999, -1, "Nothing fits the budget of 999 B. The smallest is reserve@100", NULL);
}

static void a_policy_must_gain_something_on_the_librarys_own_growth(void **state) {
    (void)state;
    for (int gains = 0; gains < 2; gains++) {
        trial_array trials = {0};
        add(&trials, "own", gains ? 1200 : 1020, 103);
        add(&trials, "doubling@256", 1000, 100);
        advice given = advise(&trials, 0);
        assert_ptr_equal(given.chosen, &trials.items[gains]);
        advice_free(&given);
        trials_free(&trials);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_decides_between_frames_that_tie),
        cmocka_unit_test(the_budget_bounds_the_peak),
        cmocka_unit_test(the_budget_bounds_the_resident_peak),
        cmocka_unit_test(the_baseline_is_the_last_resort),
        cmocka_unit_test(it_says_when_nothing_fits),
        cmocka_unit_test(a_policy_must_gain_something_on_the_librarys_own_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
