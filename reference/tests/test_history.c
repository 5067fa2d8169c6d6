/* What snapshots cost in bytes and allocations, as the work beside them grows. */
#include "fixture.h"

enum { ROWS = 4000, KIB = 1024 };

static recs_entity crowd[ROWS];

static size_t retained(void) {
    return recs_world_stats(world).retained_bytes;
}

static void spawn_crowd(recs_id id) {
    for (int i = 0; i < ROWS; i++) crowd[i] = spawn_with(id, i);
}

static recs_tx *replace(recs_tx *previous) {
    recs_tx *next = begin();
    recs_tx_free(previous);
    return next;
}

static void add_one_to_each(const recs_query_desc *desc, bool as_writes) {
    for (recs_rows rows = recs_matching_rows(world, desc); recs_rows_next(&rows);) {
        int *values = as_writes ? recs_column_mut(&rows, 0) : recs_column(&rows, 0);
        for (size_t i = 0; i < rows.count; i++) values[i]++;
    }
}

/* The most that a scan of the id's holders has allocated at once. */
static size_t bytes_to_scan(recs_tx *tx, recs_id id, size_t holders) {
    size_t before = counter.peak_bytes = counter.bytes, found = 0;
    for (recs_scan scan = recs_tx_scan_matching(tx, TERMS(.all = {id})); recs_scan_next(&scan);)
        found += scan.count;
    assert_int_equal(found, holders);
    return counter.peak_bytes - before;
}

TEST(a_narrow_scan_does_not_list_the_changes_that_cannot_match) {
    spawn_crowd(a);
    recs_id pair = recs_pair(child_of, crowd[0]);
    recs_entity moved = spawn_holding(pair), killed = spawn_holding(pair);
    spawn_holding(pair);
    spawn_holding(tag);
    recs_tx *tx = begin();
    ASSERT_OK(recs_remove(world, moved, pair));
    ASSERT_OK(recs_tx_destroy(tx, killed));
    for (int i = 1; i < ROWS; i++) {
        ASSERT_OK(recs_set(world, crowd[i], a, INT(0)));
        ASSERT_OK(recs_tx_add(tx, crowd[i], i == 1 ? pair : b));
    }
    assert_in_range(bytes_to_scan(tx, pair, 3), 0, 2 * KIB);
    assert_in_range(bytes_to_scan(tx, tag, 1), 0, 2 * KIB);
}

TEST(overlapping_snapshots_beside_an_old_one_keep_no_revision_of_their_own) {
    recs_entity entity = spawn_with(a, -1);
    recs_tx *old = begin(), *ring[3] = {0};
    for (int i = 0; i < 3000; i++) {
        ring[i % 3] = replace(ring[i % 3]);
        ASSERT_OK(recs_set(world, entity, a, INT(i)));
        if (i > 1) assert_int_equal(value_in(ring[(i + 1) % 3], entity, a), i - 3);
        assert_in_range(retained(), 0, 2 * KIB);
    }
    assert_int_equal(value_in(old, entity, a), -1);
}

TEST(nor_do_they_keep_the_entities_that_came_and_went_under_a_loop) {
    recs_entity passing[3] = {0};
    recs_tx *old = begin(), *frame = NULL;
    for (int i = 0; i < 1000; i++) {
        if (i >= 3) ASSERT_OK(recs_destroy(world, passing[i % 3]));
        passing[i % 3] = spawn_with(a, i);
        add_one_to_each(TERMS(.all = {a}), i % 2 == 0);
        frame = replace(frame);
        assert_in_range(retained(), 0, 4 * KIB);
    }
    assert_false(lives_in(old, passing[0]));
}

static void check_a_column_is_kept_whole(const recs_query_desc *desc) {
    recs_tx *old = begin(), *frame = NULL;
    for (int i = 0; i < 8; i++) {
        size_t allocations = counter.allocations;
        frame = replace(frame);
        add_one_to_each(desc, i % 2 != 0);
        assert_in_range(counter.allocations - allocations, 0, ROWS / 20);
        assert_in_range(retained(), 0, 2 * 24 * ROWS);
        assert_int_equal(value_in(frame, crowd[ROWS - 1], desc->all[0]), ROWS - 1 + i);
    }
    assert_int_equal(value_in(old, crowd[1], desc->all[0]), 1);
}

TEST(a_loop_keeps_a_column_in_one_piece_for_each_open_snapshot) {
    spawn_crowd(a);
    check_a_column_is_kept_whole(TERMS(.all = {a}));
}

TEST(so_does_a_loop_whose_runs_are_short) {
    spawn_crowd(a);
    for (int i = 0; i < ROWS; i += 4) ASSERT_OK(recs_disable(world, crowd[i], a));
    check_a_column_is_kept_whole(TERMS(.all = {a}, .enabled = {a}));
}

TEST(so_does_a_loop_over_a_pool) {
    spawn_crowd(pooled);
    check_a_column_is_kept_whole(TERMS(.all = {pooled}));
}

TEST(a_loop_over_a_few_rows_does_not_keep_their_whole_column) {
    spawn_crowd(a);
    ASSERT_OK(recs_add(world, crowd[7], pooled));
    begin();
    add_one_to_each(TERMS(.all = {a, pooled}), false);
    assert_in_range(retained(), 1, KIB);
}

TEST(a_column_that_counts_as_written_still_does_once_its_snapshot_has_ended) {
    spawn_crowd(a);
    recs_tx *old = begin();
    recs_query_desc desc = {.all = {a}};
    for (recs_rows rows = recs_matching_rows(world, &desc); recs_rows_next(&rows);)
        assert_non_null(recs_column(&rows, 0));
    recs_tx *frame = begin();
    for (recs_rows rows = recs_matching_rows(world, &desc); recs_rows_next(&rows);)
        assert_non_null(recs_column_mut(&rows, 0));
    recs_tx_free(frame);
    ASSERT_OK(recs_tx_set(old, crowd[ROWS - 1], a, INT(0)));
    commit(old, RECS_CONFLICT);
}

TEST(a_scan_reads_a_kept_column_without_a_copy) {
    spawn_crowd(a);
    recs_tx *tx = begin();
    add_one_to_each(TERMS(.all = {a}), false);
    ASSERT_OK(recs_destroy(world, crowd[5]));
    assert_in_range(bytes_to_scan(tx, a, ROWS), 0, 2 * KIB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_narrow_scan_does_not_list_the_changes_that_cannot_match),
        RUN(overlapping_snapshots_beside_an_old_one_keep_no_revision_of_their_own),
        RUN(nor_do_they_keep_the_entities_that_came_and_went_under_a_loop),
        RUN(a_loop_keeps_a_column_in_one_piece_for_each_open_snapshot),
        RUN(so_does_a_loop_whose_runs_are_short),
        RUN(so_does_a_loop_over_a_pool),
        RUN(a_loop_over_a_few_rows_does_not_keep_their_whole_column),
        RUN(a_column_that_counts_as_written_still_does_once_its_snapshot_has_ended),
        RUN(a_scan_reads_a_kept_column_without_a_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
