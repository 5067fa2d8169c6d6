#include "fixture.h"

static int sum_rest(recs_scan *scan) {
    int sum = 0;
    while (recs_scan_next(scan)) {
        const int *numbers = recs_scan_column(scan, 0);
        for (size_t i = 0; i < scan->count; i++) sum += numbers[i];
    }
    ASSERT_OK(scan->status);
    return sum;
}

static int sum_in(recs_tx *tx, const recs_query_desc *desc) {
    recs_scan scan = recs_tx_scan_matching(tx, desc);
    return sum_rest(&scan);
}

/* Entity i has 1 << i, so a sum says exactly which were seen. */
static void spawn_bits(recs_id id, recs_entity *entities, int count) {
    for (int i = 0; i < count; i++) entities[i] = spawn_with(id, 1 << i);
}

TEST(an_unchanged_table_is_handed_out_in_place) {
    recs_entity entities[8];
    spawn_bits(a, entities, 8);
    recs_scan scan = recs_tx_scan(begin(), recs_query_new(world, TERMS(.all = {a})));
    assert_true(recs_scan_next(&scan));
    assert_int_equal(scan.count, 8);
    assert_ptr_equal(recs_scan_column(&scan, 0), recs_get(world, entities[0], a));
    recs_scan_end(&scan);
    assert_false(recs_scan_next(&scan));
}

TEST(a_scan_sees_the_snapshot_with_its_own_changes) {
    const recs_id ids[] = {a, pooled};
    for (size_t i = 0; i < LENGTH(ids); i++) {
        recs_id id = ids[i];
        recs_entity entities[8];
        spawn_bits(id, entities, 8);
        recs_tx *tx = begin();
        ASSERT_OK(recs_set(world, entities[0], id, INT(-1)));
        ASSERT_OK(recs_destroy(world, entities[2]));
        ASSERT_OK(recs_add(world, entities[3], tag));
        spawn_with(id, -1);
        ASSERT_OK(recs_tx_remove(tx, entities[4], id));
        ASSERT_OK(recs_tx_destroy(tx, entities[5]));
        ASSERT_OK(recs_tx_disable(tx, entities[6], id));
        ASSERT_OK(recs_tx_spawn_with(tx, &(recs_value){id, INT(0x100), 0}, 1, NULL));
        assert_int_equal(sum_in(tx, TERMS(.all = {id}, .none = {tag})), 0x1CF);
        assert_int_equal(sum_in(tx, TERMS(.all = {id}, .enabled = {id})), 0x18F);
        assert_int_equal(sum_in(tx, TERMS(.all = {id}, .disabled = {id})), 0x40);
        assert_int_equal(sum_in(tx, TERMS(.all = {id}, .any = {{tag, b}})), 0);
        assert_int_equal(sum_in(tx, TERMS(.all = {id}, .mask = {{0x4}})), 0);
        ASSERT_OK(recs_tx_destroy_matching(tx, TERMS(.disabled = {id})));
        assert_int_equal(sum_in(tx, TERMS(.all = {id})), 0x18F);
        ASSERT_OK(recs_tx_remove_matching(tx, TERMS(.all = {id}), id));
        assert_int_equal(sum_in(tx, TERMS(.all = {id})), 0);
        recs_tx_free(tx);
    }
}

TEST(nothing_disturbs_a_scan_that_is_under_way) {
    for (int change = 0; change < 8; change++) {
        recs_entity parent = spawn(), entities[4];
        spawn_bits(in_place, entities, 4);
        for (int i = 0; i < 4; i++) {
            ASSERT_OK(recs_add(world, entities[i], recs_pair(child_of, parent)));
        }
        recs_tx *tx = begin(), *other = begin();
        recs_scan scan = recs_tx_scan_matching(tx, TERMS(.all = {in_place}));
        const recs_value same[] = {{.id = in_place}, {.id = recs_pair(child_of, parent)}};
        switch (change) {
        case 0: ASSERT_OK(recs_set(world, entities[0], in_place, INT(0))); break;
        case 1: ASSERT_OK(recs_destroy(world, entities[0])); break;
        case 2: ASSERT_OK(recs_destroy(world, parent)); break;
        case 3: ASSERT_OK(recs_add(world, entities[0], tag)); break;
        case 4: ASSERT_OK(recs_clear(world, entities[0])); break;
        case 5: ASSERT_OK(recs_spawn_many(world, 100, same, 2, NULL)); break;
        case 6: ASSERT_OK(recs_tx_set(other, entities[0], in_place, INT(0))); break;
        default: ASSERT_OK(recs_tx_add(other, entities[0], tag));
        }
        commit(other, RECS_OK);
        assert_true(recs_world_stats(world).retained_bytes > 0);
        assert_int_equal(sum_rest(&scan), 0xF);
        recs_tx_free(tx);
        ASSERT_OK(recs_reset(world, RECS_RESET_KEEP_CAPACITY));
    }
}

TEST(a_direct_iteration_writes_beside_scans_and_snapshots) {
    recs_entity entities[4];
    spawn_bits(a, entities, 4);
    recs_query_desc desc = {.all = {a}};
    recs_tx *tx = begin();
    recs_scan before = recs_tx_scan_matching(tx, &desc);
    recs_rows rows = recs_matching_rows(world, &desc);
    assert_true(recs_rows_next(&rows));
    recs_scan during = recs_tx_scan_matching(tx, &desc);
    int *numbers = recs_column_mut(&rows, 0);
    for (size_t i = 0; i < rows.count; i++) numbers[i] = 5;
    recs_rows_end(&rows);
    assert_int_equal(value_of(entities[3], a), 5);
    assert_int_equal(sum_rest(&before), 0xF);
    assert_int_equal(sum_rest(&during), 0xF);
    assert_int_equal(sum_in(tx, &desc), 0xF);
}

TEST(the_end_of_a_transaction_ends_its_scans) {
    spawn_with(a, 1);
    recs_tx *tx = begin();
    recs_scan scan = recs_tx_scan_matching(tx, TERMS(.all = {a}));
    ASSERT_STATUS(recs_tx_scan_matching(tx, TERMS(.enabled = {tag})).status, RECS_INVALID);
    ASSERT_OK(recs_tx_commit(tx));
    ASSERT_STATUS(recs_tx_scan_matching(tx, TERMS(.all = {a})).status, RECS_FINISHED);
    recs_tx_free(tx);
    begin();
    assert_false(recs_scan_next(&scan));
    ASSERT_STATUS(scan.status, RECS_FINISHED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(an_unchanged_table_is_handed_out_in_place),
        RUN(a_scan_sees_the_snapshot_with_its_own_changes),
        RUN(nothing_disturbs_a_scan_that_is_under_way),
        RUN(a_direct_iteration_writes_beside_scans_and_snapshots),
        RUN(the_end_of_a_transaction_ends_its_scans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
