#include "common/memory.h"
#include "common/numbers.h"
#include "common/random.h"
#include "common/tests/testing.h"

typedef bool parser(const char *text, uint64_t *value, problem *why);

static void accepts_what_people_type(void **state) {
    (void)state;
    static const struct {
        parser *parse;
        const char *text;
        uint64_t value;
    } rows[] = {
        {parse_unsigned, "18446744073709551615", UINT64_MAX},
        {parse_count, "0", 0},
        {parse_count, "10k", 10000},
        {parse_count, "10K", 10000},
        {parse_count, "2.5M", 2500000},
        {parse_size, "512B", 512},
        {parse_size, "2MiB", 2097152},
        {parse_size, "2 mib", 2097152},
        {parse_size, "2MB", 2000000},
        {parse_size, "1.5GiB", 1610612736},
        {parse_size, "0.3KiB", 307},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint64_t value = 1;
        problem why;
        assert_true(rows[i].parse(rows[i].text, &value, &why));
        assert_int_equal(value, rows[i].value);
    }
}

static void names_what_is_wrong(void **state) {
    (void)state;
    static const struct {
        parser *parse;
        const char *text, *cause;
    } rows[] = {
        {parse_unsigned, "18446744073709551616", "too large"},
        {parse_unsigned, "340282366920938463463374607431768211457", "too large"},
        {parse_unsigned, "1k", "not a whole number"},
        {parse_count, "", "not a count"},
        {parse_count, "-5", "negative"},
        {parse_count, "10.000", "not a count"},
        {parse_count, "1.0005k", "not a whole number"},
        {parse_count, "18446744073709552k", "too large"},
        {parse_count, "k", "not a count"},
        {parse_size, "2MiBs", "not a size"},
        {parse_size, "17179869184GiB", "too large"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        uint64_t value;
        problem why;
        assert_false(rows[i].parse(rows[i].text, &value, &why));
        assert_contains(why.message, rows[i].cause);
    }
}

static void signed_and_real_numbers_have_bounds(void **state) {
    (void)state;
    int64_t whole;
    double real;
    problem why;
    assert_true(parse_signed("-9223372036854775808", &whole, &why));
    assert_true(whole == INT64_MIN);
    assert_false(parse_signed("9223372036854775808", &whole, &why));
    assert_false(parse_signed("-", &whole, &why));
    assert_true(parse_real("0.25", &real, &why));
    assert_true(real == 0.25);
    assert_false(parse_real("nan", &real, &why));
    assert_false(parse_real("1e999", &real, &why));
    assert_false(parse_real("1,5", &real, &why));
}

static void formats_for_reading(void **state) {
    (void)state;
    assert_string_equal(format_count(0).text, "0");
    assert_string_equal(format_count(1500000).text, "1500k");
    assert_string_equal(format_count(1234).text, "1234");
    assert_string_equal(format_grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
    assert_string_equal(format_amount(1, "entity").text, "1 entity");
    assert_string_equal(format_amount(0, "entity").text, "0 entities");
    assert_string_equal(format_amount(1200, "step").text, "1,200 steps");
    assert_string_equal(format_size(1023).text, "1023 B");
    assert_string_equal(format_size(1048575).text, "1.0 MiB");
}

/* Seeds in bug reports replay only while these numbers stay the same. */
static void a_seed_always_gives_the_same_numbers(void **state) {
    (void)state;
    rng generator = rng_seeded(0);
    assert_int_equal(rng_next(&generator), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(rng_next(&generator), UINT64_C(0x6e789e6aa1b965f4));
}

static void a_shuffle_reaches_every_order_alike(void **state) {
    (void)state;
    rng generator = rng_seeded(1);
    int seen[3][3] = {0};
    for (int round = 0; round < 6000; round++) {
        int items[] = {0, 1, 2};
        rng_shuffle(&generator, items, 3, sizeof *items);
        seen[items[0]][items[1]]++;
    }
    for (int first = 0; first < 3; first++)
        for (int step = 1; step < 3; step++)
            assert_in_range(seen[first][(first + step) % 3], 900, 1100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accepts_what_people_type),
        cmocka_unit_test(names_what_is_wrong),
        cmocka_unit_test(signed_and_real_numbers_have_bounds),
        cmocka_unit_test(formats_for_reading),
        cmocka_unit_test(a_seed_always_gives_the_same_numbers),
        cmocka_unit_test(a_shuffle_reaches_every_order_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
