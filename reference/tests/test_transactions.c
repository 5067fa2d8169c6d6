#include "fixture.h"

TEST(a_snapshot_sees_its_own_changes_and_no_later_commit) {
    recs_entity entity = spawn_with(a, 1), made;
    recs_tx *early = begin(), *writer = begin(), *late = begin();
    ASSERT_OK(recs_tx_set(writer, entity, a, INT(2)));
    ASSERT_OK(recs_tx_set(writer, entity, pooled, INT(3)));
    ASSERT_OK(recs_tx_spawn_with(writer, &(recs_value){b, INT(4), 0}, 1, &made));
    assert_int_equal(value_in(writer, entity, a), 2);
    assert_int_equal(value_of(entity, a), 1);
    assert_false(recs_is_alive(world, made));
    commit(writer, RECS_OK);
    assert_int_equal(value_of(entity, pooled) + value_of(made, b), 7);
    recs_tx *snapshots[] = {early, late};
    for (size_t i = 0; i < LENGTH(snapshots); i++) {
        assert_int_equal(value_in(snapshots[i], entity, a), 1);
        ASSERT_STATUS(recs_tx_probe(snapshots[i], entity, pooled), RECS_ABSENT);
        assert_false(lives_in(snapshots[i], made));
    }
}

TEST(each_snapshot_keeps_its_own_revision_and_bit) {
    recs_entity entity = spawn_with(a, 0);
    recs_tx *snapshots[6];
    for (int i = 0; i < 6; i++) {
        snapshots[i] = begin();
        ASSERT_OK(i % 2 == 0 ? recs_disable(world, entity, a)
                             : recs_enable_with(world, entity, a, INT(i + 1)));
    }
    for (int i = 0; i < 6; i++) {
        ASSERT_STATUS(recs_tx_probe(snapshots[i], entity, a), i % 2 ? RECS_DISABLED : RECS_OK);
        ASSERT_OK(recs_tx_enable(snapshots[i], entity, a));
        assert_int_equal(value_in(snapshots[i], entity, a), i - i % 2);
        recs_tx_free(snapshots[i]);
    }
    assert_int_equal(recs_world_stats(world).retained_bytes, 0);
}

TEST(an_old_snapshot_reads_the_dead_after_their_slots_are_reused) {
    recs_entity parent = spawn(), child = spawn_with(recs_pair(owes, parent), 1);
    recs_entity admirer = spawn_with(recs_pair(owes, child), 3);
    ASSERT_OK(recs_add(world, child, recs_pair(child_of, parent)));
    ASSERT_OK(recs_set(world, child, pooled, INT(2)));
    recs_tx *old = begin();
    ASSERT_OK(recs_destroy(world, parent));
    for (int i = 0; i < 2; i++)
        ASSERT_OK(recs_set(world, admirer, recs_pair(owes, spawn()), INT(9)));
    assert_int_equal(value_in(old, child, recs_pair(owes, parent)), 1);
    assert_int_equal(value_in(old, child, pooled), 2);
    assert_int_equal(value_in(old, admirer, recs_pair(owes, child)), 3);
    recs_id ids[4];
    size_t count;
    ASSERT_OK(recs_tx_ids(old, child, ids, LENGTH(ids), &count));
    assert_int_equal(count, 3);
    ASSERT_OK(recs_tx_pairs(old, admirer, recs_pair(owes, RECS_ANY), ids, LENGTH(ids), &count));
    assert_true(count == 1 && recs_id_equals(ids[0], recs_pair(owes, child)));
    assert_true(recs_world_stats(world).retained_bytes > 0);
    recs_tx_free(old);
    assert_int_equal(recs_world_stats(world).retained_bytes, 0);
}

TEST(the_first_of_two_writers_or_destroyers_wins) {
    recs_entity entity = spawn_with(a, 1);
    recs_tx *first = begin(), *same = begin(), *other = begin(), *killer = begin(), *idle = begin();
    ASSERT_OK(recs_tx_set(first, entity, a, INT(2)));
    ASSERT_OK(recs_tx_disable(same, entity, a));
    ASSERT_OK(recs_tx_add(other, entity, b));
    ASSERT_OK(recs_tx_destroy(killer, entity));
    ASSERT_OK(recs_tx_add(idle, entity, a));
    ASSERT_OK(recs_tx_remove(idle, entity, b));
    commit(first, RECS_OK);
    commit(same, RECS_CONFLICT);
    commit(other, RECS_OK);
    commit(killer, RECS_CONFLICT);
    commit(idle, RECS_OK);
    assert_int_equal(value_of(entity, a) + value_of(entity, b), 2);

    recs_tx *writer = begin(), *second = begin();
    ASSERT_OK(recs_tx_clear(writer, entity));
    ASSERT_OK(recs_tx_destroy(second, entity));
    ASSERT_OK(recs_destroy(world, entity));
    recs_entity next = spawn();
    commit(writer, RECS_CONFLICT);
    commit(second, RECS_OK);
    assert_true(recs_is_alive(world, next));
}

TEST(no_child_is_orphaned_in_either_order_or_policy) {
    for (int run = 0; run < 4; run++) {
        bool last_wins = run / 2 != 0;
        replace_world((recs_world_desc){.conflicts = (recs_conflicts)last_wins});
        recs_entity parent = spawn(), child = spawn();
        recs_tx *attacher = begin(), *killer = begin();
        ASSERT_OK(recs_tx_add(attacher, child, recs_pair(child_of, parent)));
        ASSERT_OK(recs_tx_destroy(killer, parent));
        bool refused = run == 1;
        commit(run % 2 ? killer : attacher, RECS_OK);
        commit(run % 2 ? attacher : killer, refused ? RECS_CONFLICT : RECS_OK);
        assert_int_equal(recs_is_alive(world, child), refused);
        assert_valid();
    }
}

TEST(the_last_committer_wins_key_by_key) {
    replace_world((recs_world_desc){.conflicts = RECS_LAST_COMMITTER_WINS});
    recs_entity entity = spawn_with(a, 1), gone = spawn(), first = spawn(), second = spawn();
    ASSERT_OK(recs_set(world, entity, b, INT(1)));
    ASSERT_OK(recs_set(world, entity, pooled, INT(1)));
    recs_tx *tx = begin();
    ASSERT_OK(recs_tx_set(tx, entity, a, INT(2)));
    ASSERT_OK(recs_tx_disable(tx, entity, b));
    ASSERT_OK(recs_tx_disable(tx, entity, pooled));
    ASSERT_OK(recs_tx_add(tx, entity, recs_pair(child_of, first)));
    ASSERT_OK(recs_tx_add(tx, gone, a));
    ASSERT_OK(recs_remove(world, entity, a));
    ASSERT_OK(recs_set(world, entity, b, INT(5)));
    ASSERT_OK(recs_remove(world, entity, pooled));
    ASSERT_OK(recs_add(world, entity, recs_pair(child_of, second)));
    ASSERT_OK(recs_destroy(world, gone));
    commit(tx, RECS_OK);
    ASSERT_STATUS(recs_probe(world, entity, b), RECS_DISABLED);
    ASSERT_OK(recs_enable(world, entity, b));
    assert_int_equal(value_of(entity, a) + value_of(entity, b), 7);
    assert_false(recs_has(world, entity, pooled) || recs_is_alive(world, gone));
    assert_int_equal(recs_target(world, entity, child_of).bits, first.bits);
}

TEST(a_cascade_follows_the_pairs_of_the_view) {
    recs_entity parent = spawn(), other = spawn(), fan = spawn_holding(recs_pair(likes, parent));
    recs_entity moved = spawn_holding(recs_pair(child_of, parent)), made;
    recs_entity stays = spawn_holding(recs_pair(child_of, parent));
    recs_tx *tx = begin();
    ASSERT_OK(recs_tx_add(tx, moved, recs_pair(child_of, other)));
    ASSERT_OK(recs_tx_spawn_with(tx, &(recs_value){.id = recs_pair(part_of, stays)}, 1, &made));
    ASSERT_STATUS(recs_tx_destroy_many(tx, (recs_entity[]){other, recs_id_entity(a)}, 2),
                  RECS_BUSY);
    ASSERT_OK(recs_tx_destroy(tx, parent));
    assert_true(lives_in(tx, moved) && !lives_in(tx, stays) && !lives_in(tx, made));
    ASSERT_STATUS(recs_tx_probe(tx, fan, recs_pair(likes, RECS_ANY)), RECS_ABSENT);
    ASSERT_STATUS(recs_tx_add(tx, fan, recs_pair(owes, parent)), RECS_DEAD);
    size_t count;
    ASSERT_OK(recs_tx_count_matching(tx, TERMS(.none = {recs_pair(likes, RECS_ANY)}), &count));
    assert_int_equal(count, 3);
    commit(tx, RECS_OK);
    assert_int_equal(recs_count_all(world), 3);
    assert_int_equal(recs_world_stats(world).slots, 3 + 11);
}

TEST(an_in_place_write_is_shared_with_its_cell_and_no_other) {
    recs_entity entity = spawn_with(in_place, 1);
    recs_tx *old = begin(), *tx = begin(), *peer = begin();
    ASSERT_OK(recs_tx_set(tx, entity, in_place, INT(2)));
    ASSERT_OK(recs_tx_rollback(tx));
    assert_int_equal(value_of(entity, in_place) + value_in(old, entity, in_place), 4);
    ASSERT_OK(recs_disable(world, entity, in_place));
    ASSERT_OK(recs_remove(world, entity, in_place));
    ASSERT_OK(recs_set(world, entity, in_place, INT(7)));
    ASSERT_OK(recs_tx_set(old, entity, in_place, INT(3)));
    assert_int_equal(value_in(peer, entity, in_place), 3);
    commit(old, RECS_OK);
    assert_int_equal(value_of(entity, in_place), 7);
}

TEST(an_archetype_spawn_leaves_out_or_disables_what_it_is_not_given) {
    recs_archetype *unit = recs_archetype_new(world, (recs_id[]){a, b, in_place, tag}, 4);
    recs_entity made[2];
    recs_load load;
    ASSERT_OK(recs_load_begin(world, &load));
    ASSERT_STATUS(recs_load_spawn_as(load, unit, 1, &(recs_value){.id = pooled}, 1, NULL),
                  RECS_INVALID);
    ASSERT_OK(recs_load_spawn_as(load, unit, 2, &(recs_value){a, (int[]){1, 2}, 4, 4}, 1, made));
    assert_int_equal(recs_count_all(world), 0);
    ASSERT_OK(recs_load_commit(load));
    recs_load_free(load);
    assert_int_equal(value_of(made[1], a), 2);
    assert_false(recs_has(world, made[0], b) || recs_has(world, made[0], tag));
    ASSERT_STATUS(recs_probe(world, made[0], in_place), RECS_DISABLED);
    ASSERT_OK(recs_enable(world, made[0], in_place));
    assert_int_equal(value_of(made[0], in_place), 0);
}

TEST(an_ended_or_read_only_transaction_refuses_before_it_looks) {
    recs_tx *ended = begin(), *reader, *worker;
    ASSERT_OK(recs_tx_commit(ended));
    ASSERT_OK(recs_tx_begin_read_only(world, &reader));
    for (int i = 0; i < 2; i++) {
        recs_tx *tx = i == 0 ? ended : reader;
        const recs_status refused[] = {
            recs_tx_spawn(tx, NULL),
            recs_tx_destroy(tx, RECS_NULL),
            recs_tx_set(tx, RECS_NULL, in_place, INT(1)),
            recs_tx_remove(tx, RECS_NULL, a),
            recs_tx_enable(tx, RECS_NULL, a),
            recs_tx_destroy_matching(tx, TERMS(.all = {a})),
            recs_tx_remove_matching(tx, TERMS(.all = {a}), a),
            recs_tx_open_mut(tx, RECS_NULL, &(recs_handle_mut){{0}}),
            recs_tx_try_open_mut(tx, RECS_NULL, &(recs_handle_mut){{0}}, &(bool){0}),
        };
        for (size_t call = 0; call < LENGTH(refused); call++) {
            ASSERT_STATUS(refused[call], i == 0 ? RECS_FINISHED : RECS_READ_ONLY);
        }
    }
    ASSERT_STATUS(recs_tx_commit(ended), RECS_FINISHED);
    ASSERT_STATUS(recs_tx_rollback(ended), RECS_FINISHED);
    ASSERT_STATUS(recs_tx_read(ended, RECS_NULL, a, INT(0)), RECS_FINISHED);
    ASSERT_STATUS(recs_tx_begin_worker(ended, &worker), RECS_FINISHED);
    ASSERT_STATUS(recs_reset(world, RECS_RESET_SHRINK), RECS_BUSY);
    ASSERT_STATUS(recs_destroy(world, recs_id_entity(a)), RECS_BUSY);
    ASSERT_STATUS(recs_share(world, true), RECS_BUSY);
    assert_false(recs_id_is_null(RECS_TAG(world)));
}

TEST(a_view_refuses_what_the_direct_call_would) {
    recs_entity entity = spawn_with(a, 1), dead = spawn();
    ASSERT_OK(recs_destroy(world, dead));
    recs_id stale = recs_pair(owes, dead), wild = recs_pair(owes, RECS_ANY);
    recs_tx *tx = begin();
    char byte = 0;
    size_t count;
    ASSERT_STATUS(recs_tx_read(tx, dead, a, INT(0)), RECS_DEAD);
    ASSERT_STATUS(recs_tx_read(tx, entity, wild, INT(0)), RECS_WILDCARD);
    ASSERT_STATUS(recs_tx_read(tx, entity, stale, INT(0)), RECS_ABSENT);
    ASSERT_STATUS(recs_tx_read(tx, entity, a, &byte, 1), RECS_INVALID);
    ASSERT_STATUS(recs_tx_read(tx, entity, tag, INT(0)), RECS_INVALID);
    ASSERT_STATUS(recs_tx_set(tx, entity, a, &byte, 1), RECS_INVALID);
    ASSERT_STATUS(recs_tx_add(tx, entity, wild), RECS_WILDCARD);
    ASSERT_STATUS(recs_tx_add(tx, recs_id_entity(b), a), RECS_INVALID);
    ASSERT_STATUS(recs_tx_disable(tx, entity, tag), RECS_INVALID);
    ASSERT_STATUS(recs_tx_enable_with(tx, entity, recs_pair(owes, entity), INT(1)), RECS_INVALID);
    ASSERT_STATUS(recs_tx_spawn_with(tx, &(recs_value){a, &byte, 1, 0}, 1, NULL), RECS_INVALID);
    ASSERT_STATUS(recs_tx_spawn_with(tx, &(recs_value){.id = stale}, 1, NULL), RECS_DEAD);
    ASSERT_STATUS(recs_tx_spawn_many(tx, RECS_MAX_SLOTS, NULL, 0, NULL), RECS_LIMIT);
    ASSERT_STATUS(recs_tx_spawn_as(tx, NULL, 1, NULL, 0, NULL), RECS_INVALID);
    ASSERT_STATUS(recs_freeze(world), RECS_BUSY);
    ASSERT_OK(recs_tx_commit(tx));
    ASSERT_STATUS(recs_tx_probe(tx, entity, a), RECS_FINISHED);
    ASSERT_STATUS(recs_tx_ids(tx, entity, NULL, 0, NULL), RECS_FINISHED);
    ASSERT_STATUS(recs_tx_count_matching(tx, TERMS(.all = {a}), &count), RECS_FINISHED);
    ASSERT_STATUS(recs_tx_is_alive(tx, entity, &(bool){0}), RECS_FINISHED);
}

TEST(an_exclusive_relation_is_one_key_and_other_pairs_are_not) {
    recs_entity entity = spawn(), first = spawn(), second = spawn();
    for (int exclusive = 0; exclusive < 2; exclusive++) {
        recs_id relation = exclusive ? child_of : part_of;
        recs_tx *one = begin(), *other = begin();
        ASSERT_OK(recs_tx_add(one, entity, recs_pair(relation, first)));
        ASSERT_OK(recs_tx_add(other, entity, recs_pair(relation, second)));
        commit(one, RECS_OK);
        commit(other, exclusive ? RECS_CONFLICT : RECS_OK);
    }
}

TEST(one_large_call_reserves_all_that_it_takes) {
    enum { COUNT = 20000 };
    static recs_entity made[COUNT];
    recs_tx *tx = begin();
    ASSERT_OK(recs_tx_spawn_many(tx, COUNT, &(recs_value){.id = tag}, 1, made));
    commit(tx, RECS_OK);
    assert_int_equal(count_of(TERMS(.all = {tag})), COUNT);
}

TEST(churn_keeps_memory_flat_with_commits_and_rollbacks) {
    size_t settled = 0;
    recs_tx *overlapping = begin();
    for (int round = 0; round < 3000; round++) {
        recs_tx *tx = begin();
        recs_entity made;
        ASSERT_OK(recs_tx_spawn_with(tx, &(recs_value){a, INT(round), 0}, 1, &made));
        if (round % 2 == 0) ASSERT_OK(recs_tx_commit(tx));
        recs_tx_free(tx);
        assert_int_equal(recs_is_alive(world, made), round % 2 == 0);
        tx = begin();
        ASSERT_OK(recs_destroy(world, made));
        recs_tx_free(overlapping);
        overlapping = tx;
        if (round == 100) settled = counter.peak_bytes;
    }
    assert_int_equal(counter.peak_bytes, settled);
}

TEST(a_hot_value_keeps_one_revision_for_one_snapshot) {
    recs_entity entity = spawn_with(a, 1);
    recs_tx *old = begin();
    *(int *)recs_get_mut(world, entity, a) = 2;
    size_t retained = recs_world_stats(world).retained_bytes;
    for (int i = 0; i < 100; i++) ASSERT_OK(recs_set(world, entity, a, INT(i)));
    assert_int_equal(recs_world_stats(world).retained_bytes, retained);
    assert_int_equal(value_in(old, entity, a), 1);
}

TEST(an_old_snapshot_keeps_nothing_that_only_later_ones_saw) {
    recs_entity entity = spawn_with(a, -1);
    recs_tx *old = begin();
    size_t retained = 0;
    for (int i = 0; i < 50; i++) {
        recs_entity seen = spawn_with(a, i), unseen = spawn();
        spawn_holding(recs_pair(child_of, unseen));
        ASSERT_OK(recs_destroy(world, unseen));
        recs_tx *tx = begin();
        ASSERT_OK(recs_destroy(world, seen));
        assert_int_equal(value_in(tx, seen, a), i);
        ASSERT_OK(recs_tx_set(tx, entity, a, INT(i)));
        commit(tx, RECS_OK);
        assert_false(lives_in(old, seen) || lives_in(old, unseen));
        if (i == 1) retained = recs_world_stats(world).retained_bytes;
    }
    assert_int_equal(recs_world_stats(world).retained_bytes, retained);
    assert_int_equal(value_in(old, entity, a), -1);
    ASSERT_OK(recs_tx_set(old, entity, a, INT(0)));
    commit(old, RECS_CONFLICT);
}

TEST(there_is_a_limit_on_open_transactions) {
    recs_tx *tx;
    for (size_t i = 0; i < RECS_MAX_TRANSACTIONS; i++) begin();
    ASSERT_STATUS(recs_tx_begin(world, &tx), RECS_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_snapshot_sees_its_own_changes_and_no_later_commit),
        RUN(each_snapshot_keeps_its_own_revision_and_bit),
        RUN(an_old_snapshot_reads_the_dead_after_their_slots_are_reused),
        RUN(the_first_of_two_writers_or_destroyers_wins),
        RUN(no_child_is_orphaned_in_either_order_or_policy),
        RUN(the_last_committer_wins_key_by_key),
        RUN(a_cascade_follows_the_pairs_of_the_view),
        RUN(an_in_place_write_is_shared_with_its_cell_and_no_other),
        RUN(an_archetype_spawn_leaves_out_or_disables_what_it_is_not_given),
        RUN(an_ended_or_read_only_transaction_refuses_before_it_looks),
        RUN(a_view_refuses_what_the_direct_call_would),
        RUN(an_exclusive_relation_is_one_key_and_other_pairs_are_not),
        RUN(one_large_call_reserves_all_that_it_takes),
        RUN(churn_keeps_memory_flat_with_commits_and_rollbacks),
        RUN(a_hot_value_keeps_one_revision_for_one_snapshot),
        RUN(an_old_snapshot_keeps_nothing_that_only_later_ones_saw),
        RUN(there_is_a_limit_on_open_transactions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
