
#include <math.h>

#include "bench/statistics.h"
#include "common/memory.h"
#include "common/random.h"
#include "common/tests/testing.h"

#define SET(samples) samples, COUNT_OF(samples)
#define assert_near(got, wanted) assert_true(fabs((got) - (wanted)) < 1e-6)

static void median_takes_the_middle_and_leaves_the_order(void **state) {
    (void)state;
    const double odd[] = {9, 1, 4}, even[] = {9, 1, 4, 2};
    assert_near(median(SET(odd)), 4);
    assert_near(median(SET(even)), 3);
    assert_near(odd[0], 9);
}

static void interval_is_narrower_than_the_outliers(void **state) {
    (void)state;
    const double samples[] = {1, 10, 11, 12, 13, 14, 15, 16, 17, 18, 500};
    const interval range = median_interval(SET(samples));
    assert_true(range.low >= 10 && range.low < 14);
    assert_true(range.high > 14 && range.high <= 18);
}

/* The expected values are scipy.stats.mannwhitneyu's. */
static void p_values_are_right(void **state) {
    (void)state;
    const double low[] = {1, 2, 3, 4, 5}, high[] = {6, 7, 8, 9, 10};
    const double mixed[] = {2.5, 4.5, 6, 7, 8, 9, 11}, tied[] = {3, 5, 5, 8, 9, 9};
    assert_near(mann_whitney_p(SET(low), SET(high)), 0.00793651);
    assert_near(mann_whitney_p(SET(high), SET(low)), 0.00793651);
    assert_near(mann_whitney_p(SET(low), SET(mixed)), 0.03030303);
    assert_near(mann_whitney_p(SET(low), SET(tied)), 0.04172271);
    assert_near(mann_whitney_p(SET(low), SET(low)), 1);
}

static void a_difference_must_be_both_sure_and_large(void **state) {
    (void)state;
    const double base[] = {100, 100.1, 100.2, 100.3}, slightly[] = {102, 102.1, 102.2, 102.3};
    const double clearly[] = {110, 111, 112, 113}, erratic[] = {90, 150, 160, 170};
    assert_false(samples_differ(SET(base), SET(slightly)));
    assert_false(samples_differ(SET(base), SET(erratic)));
    assert_true(samples_differ(SET(base), SET(clearly)));
}

static void noise_alone_wins_at_most_once_in_twenty(void **state) {
    (void)state;
    enum { TRIALS = 4000, ROUNDS = 5 };
    rng generator = rng_seeded(1);
    int winners = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double a[ROUNDS], b[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            a[i] = 1 + rng_unit(&generator);
            b[i] = 1 + rng_unit(&generator);
        }
        winners += samples_differ(SET(a), SET(b));
    }
    assert_in_range(winners, 1, TRIALS / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(median_takes_the_middle_and_leaves_the_order),
        cmocka_unit_test(interval_is_narrower_than_the_outliers),
        cmocka_unit_test(p_values_are_right),
        cmocka_unit_test(a_difference_must_be_both_sure_and_large),
        cmocka_unit_test(noise_alone_wins_at_most_once_in_twenty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
