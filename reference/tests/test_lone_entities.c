/* Worlds in which flags give most entities a table of their own, which then changes with them. */
#include "fixture.h"
#include "seeded.h"

enum { UNITS = 400, FLAGS = 70, QUERIES = 40, FLIPPED = 20 };

static recs_id flags[FLAGS];
static recs_entity units[UNITS];
static bool holds[UNITS][FLAGS];

static bool has_value(size_t flag) {
    return flag < FLIPPED && flag % 2 == 0;
}

/* A value is the unit's number, which is read from the very row that changes. */
static recs_status flip(size_t unit, size_t flag) {
    const recs_entity entity = units[unit];
    recs_status status;
    if (holds[unit][flag]) {
        status = recs_remove(world, entity, flags[flag]);
    } else if (has_value(flag)) {
        status = recs_set(world, entity, flags[flag], recs_get(world, entity, a), sizeof(int));
    } else {
        status = recs_add(world, entity, flags[flag]);
    }
    holds[unit][flag] ^= status == RECS_OK;
    return status;
}

/* The first few and the last few, whose slots are 64 apart. */
static size_t some_flag(void) {
    return (below(FLIPPED) + FLAGS - FLIPPED / 2) % FLAGS;
}

static void scatter(void) {
    memset(holds, 0, sizeof holds);
    for (size_t i = 0; i < FLAGS; i++)
        flags[i] = has_value(i) ? RECS_COMPONENT(world, int) : RECS_TAG(world);
    for (size_t i = 0; i < UNITS; i++) {
        units[i] = spawn_with(a, (int)i);
        if (i % 3 == 0) ASSERT_OK(recs_add(world, units[i], recs_pair(likes, units[below(i + 1)])));
        if (i % 2 == 0) ASSERT_OK(recs_set(world, units[i], b, INT(-(int)i)));
        if (i % 5 == 0) ASSERT_OK(recs_set(world, units[i], pooled, INT(1)));
    }
    for (int i = 0; i < 20 * UNITS; i++) ASSERT_OK(flip(below(UNITS), some_flag()));
}

static recs_query *some_query(void) {
    recs_query_desc desc = {.all = {a}};
    if (below(2)) desc.all[1] = below(4) ? flags[some_flag()] : pooled;
    if (below(2)) desc.none[0] = flags[some_flag()];
    if (below(4) == 0) desc.enabled[0] = flags[2 * below(FLIPPED / 4)];
    if (below(4) == 0) {
        desc.any[0][0] = flags[some_flag()];
        desc.any[0][1] = flags[some_flag()];
    }
    if (below(4) == 0) ASSERT_OK(recs_mask_add(world, &desc.mask, flags[some_flag()]));
    return recs_query_new(world, &desc);
}

static void assert_picks_are_whole(const recs_query *query) {
    size_t left = 0;
    ASSERT_OK(recs_count_matching(world, recs_query_terms(query), &left));
    static recs_picks picks;
    for (recs_rows rows = recs_query_rows(query); recs_rows_pick(&rows, &picks);
         left -= picks.count) {
        for (size_t i = 0; i < picks.count; i++)
            assert_int_equal(units[*(int *)picks.values[0][i]].bits, picks.entities[i].bits);
    }
    assert_int_equal(left, 0);
}

TEST(flips_reach_every_kind_of_query_or_fail_and_change_nothing) {
    scatter();
    recs_query *queries[QUERIES];
    for (size_t i = 0; i < QUERIES; i++) queries[i] = some_query();
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 1000; i++) {
            counter.fail_in = below(4) == 0 ? 1 + below(3) : 0;
            recs_status status = flip(below(UNITS), some_flag());
            if (status != RECS_NO_MEMORY) ASSERT_OK(status);
        }
        counter.fail_in = 0;
        assert_valid();
        for (size_t i = 0; i < QUERIES; i++) assert_picks_are_whole(queries[i]);
        for (size_t i = 0; i < UNITS; i++) {
            assert_int_equal(value_of(units[i], a), i);
            for (size_t flag = 0; flag < FLAGS; flag++) {
                assert_int_equal(recs_has(world, units[i], flags[flag]), holds[i][flag]);
                if (holds[i][flag] && has_value(flag))
                    assert_int_equal(value_of(units[i], flags[flag]), i);
            }
        }
        const size_t replaced = below(QUERIES);
        recs_query_free(queries[replaced]);
        queries[replaced] = some_query();
    }
    assert_in_range(counter.failures, 100, SIZE_MAX);
}

TEST(a_new_set_of_flags_leaves_no_table_behind) {
    scatter();
    const size_t tables = recs_world_stats(world).tables;
    const int *value = recs_get(world, units[1], a);
    for (size_t flag = FLIPPED; flag < FLIPPED + 30; flag++) ASSERT_OK(flip(1, flag));
    assert_int_equal(recs_world_stats(world).tables, tables);
    assert_ptr_equal(recs_get(world, units[1], a), value);
}

TEST(a_value_that_goes_takes_its_enabled_bit_and_one_that_comes_is_zero) {
    scatter();
    const recs_id mood = RECS_COMPONENT(world, int);
    ASSERT_STATUS(recs_set(world, units[1], mood, "", 1), RECS_INVALID);
    ASSERT_STATUS(recs_set(world, units[1], flags[FLIPPED], "", 0), RECS_INVALID);
    ASSERT_OK(recs_add(world, units[1], mood));
    assert_int_equal(value_of(units[1], mood), 0);
    ASSERT_OK(recs_disable(world, units[1], mood));
    ASSERT_OK(flip(1, FLIPPED));
    ASSERT_OK(recs_remove(world, units[1], mood));
    ASSERT_OK(recs_set(world, units[1], mood, INT(5)));
    assert_int_equal(value_of(units[1], mood), 5);
}

TEST(flags_that_come_round_again_soon_take_no_memory) {
    scatter();
    ASSERT_OK(recs_shrink(world));
    for (int i = 0; i < 1000; i++) ASSERT_OK(flip(1, FLIPPED + below(3)));
    const size_t allocations = counter.allocations;
    for (int i = 0; i < 1000; i++) ASSERT_OK(flip(1, FLIPPED + below(3)));
    assert_int_equal(counter.allocations, allocations);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(flips_reach_every_kind_of_query_or_fail_and_change_nothing),
        RUN(a_new_set_of_flags_leaves_no_table_behind),
        RUN(a_value_that_goes_takes_its_enabled_bit_and_one_that_comes_is_zero),
        RUN(flags_that_come_round_again_soon_take_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
