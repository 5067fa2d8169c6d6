/* Writes through the pointers of a loop, beside open transactions. */
#include "fixture.h"

typedef enum way { BY_COLUMN, BY_UNCACHED_COLUMN, BY_COLUMN_OF, BY_ROW_VALUE, BY_HOLDER, WAYS } way;

static int *value_in_run(const recs_rows *rows, way by, recs_id id, size_t row) {
    if (by == BY_ROW_VALUE) return recs_row_value(rows, 0, row);
    return (int *)(by == BY_COLUMN_OF ? recs_column_of(rows, id) : recs_column(rows, 0)) + row;
}

/* With a null `*tx`, it begins between taking the first pointer and writing through it. */
static void add_to_tens(int *value, recs_tx **tx) {
    if (!*tx) *tx = begin();
    if (*value == 10) *value += 5;
}

static void loop(way by, recs_id id, recs_tx **tx) {
    if (by == BY_HOLDER) {
        for (recs_holders each = recs_pool_holders(world, id); recs_holders_next(&each);) {
            add_to_tens(each.value, tx);
        }
        return;
    }
    recs_query_desc desc = {.all = {recs_id_is_pair(id) ? recs_pair(id, RECS_ANY) : id}};
    recs_query *query = recs_query_new(world, &desc);
    recs_rows rows =
        by == BY_UNCACHED_COLUMN ? recs_matching_rows(world, &desc) : recs_query_rows(query);
    while (recs_rows_next(&rows)) {
        for (size_t i = 0; i < rows.count; i++) add_to_tens(value_in_run(&rows, by, id, i), tx);
    }
    recs_query_free(query);
}

static int sum_of_scan(recs_tx *tx, recs_id id) {
    int sum = 0;
    for (recs_scan scan = recs_tx_scan_matching(tx, TERMS(.all = {id})); recs_scan_next(&scan);) {
        for (size_t i = 0; i < scan.count; i++) sum += ((const int *)recs_scan_column(&scan, 0))[i];
    }
    return sum;
}

static void check_no_update_is_lost(way by, recs_id id, bool begins_inside) {
    recs_entity written = spawn_with(id, 10), only_read = spawn_with(id, 20);
    recs_entity elsewhere = spawn_with(id, 10);
    ASSERT_OK(recs_add(world, elsewhere, tag));
    recs_tx *bystander = begins_inside ? NULL : begin(), *loser = begins_inside ? NULL : begin();
    loop(by, id, &loser);
    assert_int_equal(value_in(loser, written, id), 10);
    assert_int_equal(value_in(loser, elsewhere, id), 10);
    assert_int_equal(sum_of_scan(loser, id), 40);
    ASSERT_OK(recs_tx_set(loser, written, id, INT(11)));
    commit(loser, RECS_CONFLICT);
    assert_int_equal(value_of(written, id), 15);
    if (bystander) {
        ASSERT_OK(recs_tx_set(bystander, only_read, id, INT(21)));
        commit(bystander, RECS_OK);
        assert_int_equal(value_of(only_read, id), 21);
    }
    assert_int_equal(recs_world_stats(world).retained_bytes, 0);
    ASSERT_OK(recs_destroy_matching(world, TERMS(.all = {id})));
}

static void check_every_way(bool begins_inside) {
    const recs_id ids[] = {a, listed, recs_pair(owes, spawn()), pooled};
    for (way by = BY_COLUMN; by < BY_HOLDER; by++) {
        for (size_t i = 0; i < LENGTH(ids); i++) check_no_update_is_lost(by, ids[i], begins_inside);
    }
    check_no_update_is_lost(BY_HOLDER, pooled, begins_inside);
}

TEST(a_write_is_hidden_from_a_snapshot_and_conflicts_with_it_but_a_read_does_not) {
    check_every_way(false);
}

TEST(the_same_holds_for_a_transaction_that_begins_inside_the_loop) {
    check_every_way(true);
}

TEST(a_pointer_kept_from_the_loop_is_still_watched) {
    recs_entity entity = spawn_with(a, 1);
    recs_tx *tx = begin();
    recs_query_desc desc = {.all = {a}};
    recs_rows rows = recs_matching_rows(world, &desc);
    assert_true(recs_rows_next(&rows));
    int *kept = recs_column(&rows, 0);
    recs_rows_end(&rows);
    *kept = 2;
    assert_int_equal(value_in(tx, entity, a), 1);
    ASSERT_OK(recs_tx_destroy(tx, entity));
    commit(tx, RECS_CONFLICT);
}

TEST(a_write_conflicts_only_with_transactions_that_began_before_it) {
    recs_entity entity = spawn_with(a, 10);
    recs_tx *early = begin();
    loop(BY_COLUMN, a, &early);
    recs_tx *late = begin();
    loop(BY_COLUMN, a, &late);
    assert_int_equal(value_in(early, entity, a), 10);
    ASSERT_OK(recs_tx_set(early, entity, a, INT(1)));
    ASSERT_OK(recs_tx_set(late, entity, a, INT(2)));
    commit(early, RECS_CONFLICT);
    commit(late, RECS_OK);
}

TEST(an_in_place_value_is_seen_at_once_and_conflicts_with_nothing) {
    recs_entity entity = spawn_with(in_place, 10);
    recs_tx *tx = begin();
    loop(BY_COLUMN, in_place, &tx);
    assert_int_equal(value_in(tx, entity, in_place), 15);
    ASSERT_OK(recs_tx_destroy(tx, entity));
    commit(tx, RECS_OK);
}

TEST(a_const_column_keeps_nothing_and_a_loop_keeps_a_value_once) {
    spawn_with(a, 7);
    recs_tx *tx = begin();
    recs_query_desc desc = {.all = {a}};
    for (recs_rows rows = recs_matching_rows(world, &desc); recs_rows_next(&rows);) {
        assert_int_equal(*(const int *)recs_column_const(&rows, 0), 7);
    }
    assert_int_equal(recs_world_stats(world).retained_bytes, 0);
    loop(BY_COLUMN, a, &tx);
    size_t retained = recs_world_stats(world).retained_bytes;
    loop(BY_COLUMN, a, &tx);
    assert_int_equal(recs_world_stats(world).retained_bytes, retained);
}

TEST(a_begin_inside_a_loop_that_runs_out_of_memory_leaves_no_transaction) {
    for (int i = 0; i < 3; i++) spawn_with(a, i);
    recs_query_desc desc = {.all = {a}};
    recs_rows rows = recs_matching_rows(world, &desc);
    recs_tx *tx = NULL;
    size_t attempts = 0;
    while (!tx) {
        counter.fail_in = ++attempts;
        recs_status status = recs_tx_begin(world, &tx);
        ASSERT_STATUS(status, tx ? RECS_OK : RECS_NO_MEMORY);
        if (!tx) assert_int_equal(recs_world_stats(world).retained_bytes, 0);
        assert_valid();
    }
    counter.fail_in = 0;
    assert_true(attempts > 3);
    recs_tx_free(tx);
    recs_rows_end(&rows);
    ASSERT_OK(recs_reset(world, RECS_RESET_SHRINK));
}

TEST(picked_values_are_kept_for_snapshots_and_marked_for_trackers) {
    recs_entity holder = spawn_with(a, 1);
    ASSERT_OK(recs_set(world, holder, pooled, INT(2)));
    recs_tracker *tracker = recs_track(world, RECS_TRACK_CHANGED, pooled);
    recs_tx *tx = begin();
    recs_picks picks;
    for (recs_rows rows = recs_matching_rows(world, TERMS(.all = {a, pooled}));
         recs_rows_pick(&rows, &picks);) {
        *(int *)picks.values[1][0] += *(int *)picks.values[0][0];
    }
    assert_int_equal(value_of(holder, pooled), 3);
    assert_int_equal(value_in(tx, holder, pooled), 2);
    commit(tx, RECS_OK);
    recs_entities changed = {0};
    ASSERT_OK(recs_poll(tracker, &changed));
    assert_int_equal(changed.count, 1);
    recs_entities_free(world, &changed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_write_is_hidden_from_a_snapshot_and_conflicts_with_it_but_a_read_does_not),
        RUN(the_same_holds_for_a_transaction_that_begins_inside_the_loop),
        RUN(a_pointer_kept_from_the_loop_is_still_watched),
        RUN(a_write_conflicts_only_with_transactions_that_began_before_it),
        RUN(an_in_place_value_is_seen_at_once_and_conflicts_with_nothing),
        RUN(a_const_column_keeps_nothing_and_a_loop_keeps_a_value_once),
        RUN(a_begin_inside_a_loop_that_runs_out_of_memory_leaves_no_transaction),
        RUN(picked_values_are_kept_for_snapshots_and_marked_for_trackers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
