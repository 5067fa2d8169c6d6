/* Worlds that are old, wide or sparse cost what their present contents do. */
#include "fixture.h"
#include "seeded.h"

static void flip(recs_entity entity, recs_id id) {
    ASSERT_OK(recs_has(world, entity, id) ? recs_remove(world, entity, id)
                                          : recs_add(world, entity, id));
}

static recs_entity *spawn_crowd(size_t count) {
    recs_entity *crowd = malloc(count * sizeof *crowd);
    assert_non_null(crowd);
    for (size_t i = 0; i < count; i++) crowd[i] = spawn_with(a, (int)i);
    return crowd;
}

static void assert_crowd_is_whole(recs_entity *crowd, size_t count) {
    for (size_t i = 0; i < count; i++) assert_int_equal(value_of(crowd[i], a), i);
    assert_int_equal(count_of(TERMS(.all = {a})), count);
    free(crowd);
}

TEST(flags_leave_few_empty_tables_behind) {
    enum { UNITS = 1000 };
    recs_id flags[24];
    for (size_t i = 0; i < LENGTH(flags); i++) flags[i] = RECS_TAG(world);
    recs_query_new(world, TERMS(.all = {a, flags[0]}));
    recs_entity *units = spawn_crowd(UNITS);
    for (int i = 0; i < 30000; i++) flip(units[below(UNITS)], flags[below(LENGTH(flags))]);
    assert_in_range(recs_world_stats(world).tables, UNITS / 2, UNITS + 300);
    assert_in_range(counter.peak_bytes, 0, 4 << 20);
    assert_crowd_is_whole(units, UNITS);
}

TEST(targets_leave_few_empty_tables_behind) {
    enum { UNITS = 500 };
    recs_id aims[] = {child_of, component((recs_component_desc){.exclusive = true})};
    recs_entity *units = spawn_crowd(UNITS);
    for (int i = 0; i < 20000; i++) {
        ASSERT_OK(
            recs_add(world, units[below(UNITS)], recs_pair(aims[i % 2], units[below(UNITS)])));
    }
    assert_in_range(recs_world_stats(world).tables, UNITS / 2, UNITS + 300);
    assert_crowd_is_whole(units, UNITS);
}

TEST(an_entity_of_many_pairs_leaves_few_wide_tables_behind) {
    recs_entity hub = spawn();
    for (int i = 0; i < 600; i++) ASSERT_OK(recs_add(world, hub, recs_pair(likes, spawn())));
    assert_in_range(counter.peak_bytes, 0, 4 << 20);
}

TEST(archetypes_of_one_table_outlast_it_and_each_other) {
    recs_archetype *twins[3];
    for (size_t i = 0; i < LENGTH(twins); i++) {
        twins[i] = recs_archetype_new(world, &a, 1);
        ASSERT_OK(recs_archetype_reserve(twins[i], 1));
    }
    recs_archetype_free(twins[1]);
    ASSERT_OK(recs_shrink(world));
    ASSERT_OK(recs_spawn_as(twins[0], NULL, 0, NULL));
    recs_archetype_free(twins[0]);
    ASSERT_OK(recs_spawn_as(twins[2], NULL, 0, NULL));
    assert_int_equal(count_of(TERMS(.all = {a})), 2);
}

TEST(a_small_world_makes_no_table_twice) {
    recs_id flags[7];
    for (size_t i = 0; i < LENGTH(flags); i++) flags[i] = RECS_TAG(world);
    recs_entity unit = spawn_with(a, 1);
    for (int i = 0; i < 20000; i++) flip(unit, flags[below(LENGTH(flags))]);
    size_t allocations = counter.allocations;
    for (int i = 0; i < 20000; i++) flip(unit, flags[below(LENGTH(flags))]);
    assert_int_equal(counter.allocations, allocations);
}

TEST(loops_free_the_empty_tables_that_they_keep_stepping_over) {
    enum { KINDS = 2000 };
    recs_entity *crowd = spawn_crowd(KINDS);
    for (size_t i = 0; i < KINDS; i++) ASSERT_OK(recs_add(world, crowd[i], RECS_TAG(world)));
    recs_archetype *declared = recs_archetype_new(world, (recs_id[]){a, b}, 2);
    ASSERT_OK(recs_archetype_reserve(declared, 10));
    ASSERT_OK(recs_destroy_many(world, crowd + 1, KINDS - 1));
    assert_in_range(recs_world_stats(world).tables, KINDS, 2 * KINDS);
    recs_query *query = recs_query_new(world, TERMS(.all = {a}));
    for (int frame = 0; frame < 1000; frame++) {
        for (recs_rows rows = recs_query_rows(query); recs_rows_next(&rows);) {
            assert_int_equal(rows.count, 1);
        }
    }
    assert_in_range(recs_world_stats(world).tables, 2, 4);
    assert_crowd_is_whole(crowd, 1);
    size_t allocations = counter.allocations;
    ASSERT_OK(recs_spawn_as(declared, NULL, 0, NULL));
    assert_int_equal(counter.allocations, allocations);
}

TEST(a_shrink_keeps_the_entities_and_gives_back_the_rest) {
    enum { CROWD = 50000, SURVIVORS = 100 };
    recs_entity *crowd = spawn_crowd(CROWD), last = crowd[CROWD - 1];
    for (int stage = 0; stage < 5; stage++) {
        recs_id passed = RECS_TAG(world);
        for (size_t i = 0; i < CROWD; i++) ASSERT_OK(recs_add(world, crowd[i], passed));
        ASSERT_OK(recs_remove_matching(world, TERMS(.all = {passed}), passed));
        ASSERT_OK(recs_destroy(world, recs_id_entity(passed)));
    }
    ASSERT_OK(recs_set(world, last, pooled, INT(1)));
    ASSERT_OK(recs_disable(world, last, a));
    ASSERT_OK(recs_destroy_many(world, crowd + SURVIVORS, CROWD - SURVIVORS));
    size_t marks = 4 << 16;
    assert_in_range(counter.bytes, 1 << 20, SIZE_MAX);
    ASSERT_OK(recs_shrink(world));
    assert_in_range(counter.bytes, 0, marks + (64 << 10));
    assert_int_equal(recs_world_stats(world).capacity, 256);
    assert_valid();
    for (size_t i = 0; i < CROWD; i++) spawn();
    for (size_t i = SURVIVORS; i < CROWD; i++) assert_false(recs_is_alive(world, crowd[i]));
    assert_crowd_is_whole(crowd, SURVIVORS);
}

TEST(a_shrink_waits_for_loops_and_transactions) {
    spawn_with(a, 1);
    recs_rows rows = recs_matching_rows(world, TERMS(.all = {a}));
    ASSERT_STATUS(recs_shrink(world), RECS_ITERATING);
    recs_rows_end(&rows);
    recs_tx *tx = begin();
    ASSERT_STATUS(recs_shrink(world), RECS_BUSY);
    commit(tx, RECS_OK);
}

static bool is_read_inline(recs_entity entity, recs_id id) {
    const recs_core *core = recs_core_of(world);
    unsigned char *value;
    size_t size;
    return recs_core_value(core, core->read_slots, entity, id, false, &value, &size);
}

TEST(the_thousandth_type_is_as_near_as_the_first_and_takes_little_room) {
    enum { TYPES = 1000 };
    size_t bytes = counter.bytes, read_inline = 0;
    for (int i = 0; i < TYPES; i++) {
        recs_id type = RECS_COMPONENT(world, int);
        recs_entity entity = spawn_with(type, i);
        ASSERT_OK(recs_add(world, entity, a));
        read_inline += is_read_inline(entity, type);
        assert_int_equal(value_of(entity, type), i);
    }
    assert_in_range(read_inline, TYPES * 99 / 100, TYPES);
    assert_in_range((counter.bytes - bytes) / TYPES, 0, 3000);
}

TEST(a_type_whose_tables_share_a_home_is_still_found_in_each) {
    enum { KINDS = 1000, APART = 256 };
    recs_entity holders[KINDS];
    for (int i = 0; i < KINDS; i++) {
        recs_value values[] = {{.id = RECS_TAG(world)}, {b, INT(i), 0}};
        ASSERT_OK(recs_spawn_with(world, values, i % APART == 0 ? 2 : 1, &holders[i]));
    }
    assert_false(is_read_inline(holders[0], b) && is_read_inline(holders[APART], b));
    for (int i = 0; i < KINDS; i++) {
        assert_int_equal(recs_has(world, holders[i], b), i % APART == 0);
        const int *value = recs_get(world, holders[i], b);
        assert_int_equal(value ? *value : -1, i % APART == 0 ? i : -1);
    }
    for (int i = 0; i < KINDS; i += APART) {
        ASSERT_OK(recs_set(world, holders[i], b, INT(-5)));
        assert_int_equal(value_of(holders[i], b), -5);
        ASSERT_OK(recs_disable(world, holders[i], b));
        assert_null(recs_get(world, holders[i], b));
        ASSERT_OK(recs_remove(world, holders[i], b));
        assert_int_equal(count_of(TERMS(.all = {b})), (KINDS - i) / APART);
    }
}

TEST(a_disabled_holder_or_a_tracker_leaves_the_others_on_the_inline_path) {
    recs_entity on = spawn_with(a, 1), off = spawn_with(a, 2), in_pool = spawn_with(pooled, 3);
    ASSERT_OK(recs_disable(world, off, a));
    assert_non_null(recs_track(world, RECS_TRACK_CHANGED, a));
    assert_true(is_read_inline(on, a));
    assert_null(recs_get(world, off, a));
    ASSERT_OK(recs_disable(world, in_pool, pooled));
    ASSERT_OK(recs_enable(world, in_pool, pooled));
    assert_true(is_read_inline(in_pool, pooled));
}

TEST(one_disabled_holder_splits_its_table_in_two) {
    enum { CROWD = 10000 };
    recs_entity *crowd = spawn_crowd(CROWD);
    ASSERT_OK(recs_disable(world, crowd[1234], a));
    recs_rows rows = recs_query_rows(recs_query_new(world, TERMS(.enabled = {a})));
    assert_true(recs_rows_next(&rows) && rows.count == 1234);
    assert_true(recs_rows_next(&rows) && rows.count == CROWD - 1235);
    assert_false(recs_rows_next(&rows));
    free(crowd);
}

TEST(a_loop_follows_the_bits_that_change_ahead_of_it) {
    enum { CROWD = 40 };
    recs_entity *crowd = spawn_crowd(CROWD);
    for (size_t i = 1; i < CROWD; i += 2) ASSERT_OK(recs_disable(world, crowd[i], a));
    size_t visits = 0;
    for (recs_rows rows = recs_matching_rows(world, TERMS(.enabled = {a}));
         recs_rows_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) ASSERT_OK(recs_probe(world, rows.entities[i], a));
        if (visits == 0) ASSERT_OK(recs_disable(world, crowd[10], a));
        visits += rows.count;
    }
    assert_int_equal(visits, CROWD / 2 - 1);
    free(crowd);
}

TEST(a_sparse_pool_takes_room_for_its_holders) {
    enum { CROWD = 100000, HOLDERS = 100 };
    recs_id effect = recs_component_sized(world, 64, 0, RECS_STORAGE_POOL);
    recs_entity *crowd = spawn_crowd(CROWD);
    ASSERT_OK(recs_add(world, crowd[CROWD - 1], pooled));
    size_t bytes = counter.bytes;
    for (size_t i = 1; i <= HOLDERS; i++) ASSERT_OK(recs_add(world, crowd[i * 1000 - 1], effect));
    assert_int_equal(recs_pool_capacity(world, effect), 1 << 17);
    assert_in_range(counter.bytes - bytes, 0, 3 << 17);
    for (size_t i = 0; i < CROWD / 2; i++) ASSERT_OK(recs_add(world, crowd[i], effect));
    assert_true(is_read_inline(crowd[CROWD - 1], effect));
    free(crowd);
}

TEST(families_that_come_and_go_use_one_mapping_again) {
    replace_world((recs_world_desc){0});
    recs_id wide = recs_component_sized(world, 64, 0, RECS_STORAGE_TABLE);
    size_t kept = 0;
    for (int frame = 0; frame < 3; frame++) {
        recs_entity parent = spawn();
        recs_value values[] = {{.id = wide}, {.id = recs_pair(child_of, parent)}};
        ASSERT_OK(recs_spawn_many(world, 5000, values, 2, NULL));
        size_t reserved = recs_world_stats(world).reserved_bytes;
        ASSERT_OK(recs_destroy(world, parent));
        assert_in_range(recs_world_stats(world).reserved_bytes, reserved, frame ? kept : SIZE_MAX);
        kept = recs_world_stats(world).reserved_bytes;
    }
    ASSERT_OK(recs_shrink(world));
    assert_in_range(recs_world_stats(world).reserved_bytes, 0, kept / 2);
}

TEST(a_lookup_answers_as_a_get_does_whatever_has_happened_since) {
    recs_entity first = spawn_with(a, 1), in_pool = spawn_with(pooled, 2);
    const recs_lookup of_a = recs_lookup_of(world, a), of_pooled = recs_lookup_of(world, pooled);
    assert_ptr_equal(recs_lookup_get(&of_a, first), recs_get(world, first, a));
    assert_null(recs_lookup_get(&of_a, in_pool));
    assert_null(recs_lookup_get(&of_pooled, first));
    assert_ptr_equal(recs_lookup_get_mut(&of_pooled, in_pool), recs_get(world, in_pool, pooled));

    recs_tx *tx = begin();
    *(int *)recs_lookup_get_mut(&of_a, first) = 3;
    assert_int_equal(value_in(tx, first, a), 1);
    commit(tx, RECS_OK);

    for (int i = 0; i < 500; i++) {
        const recs_lookup before = recs_lookup_of(world, a);
        recs_entity other = spawn_with(a, i);
        ASSERT_OK(recs_add(world, other, RECS_TAG(world)));
        assert_int_equal(*(const int *)recs_lookup_get(&before, other), i);
        assert_int_equal(*(const int *)recs_lookup_get(&of_a, first), 3);
    }
    const recs_lookup fresh = recs_lookup_of(world, a);
    ASSERT_OK(recs_share(world, true));
    assert_null(recs_lookup_get(&fresh, first));
    ASSERT_OK(recs_share(world, false));
    ASSERT_OK(recs_disable(world, first, a));
    assert_null(recs_lookup_get_mut(&fresh, first));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(flags_leave_few_empty_tables_behind),
        RUN(targets_leave_few_empty_tables_behind),
        RUN(an_entity_of_many_pairs_leaves_few_wide_tables_behind),
        RUN(archetypes_of_one_table_outlast_it_and_each_other),
        RUN(a_small_world_makes_no_table_twice),
        RUN(loops_free_the_empty_tables_that_they_keep_stepping_over),
        RUN(a_shrink_keeps_the_entities_and_gives_back_the_rest),
        RUN(a_shrink_waits_for_loops_and_transactions),
        RUN(the_thousandth_type_is_as_near_as_the_first_and_takes_little_room),
        RUN(a_type_whose_tables_share_a_home_is_still_found_in_each),
        RUN(a_disabled_holder_or_a_tracker_leaves_the_others_on_the_inline_path),
        RUN(one_disabled_holder_splits_its_table_in_two),
        RUN(a_loop_follows_the_bits_that_change_ahead_of_it),
        RUN(a_sparse_pool_takes_room_for_its_holders),
        RUN(families_that_come_and_go_use_one_mapping_again),
        RUN(a_lookup_answers_as_a_get_does_whatever_has_happened_since),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
