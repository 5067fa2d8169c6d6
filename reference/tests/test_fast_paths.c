/* The short cuts must give the answers of the checked paths, for stale and made-up handles too. */
#include "fixture.h"

static size_t walk_count(recs_id id) {
    size_t count = 0;
    for (recs_holders each = recs_pool_holders(world, id); recs_holders_next(&each);) count++;
    return count;
}

TEST(a_pool_walk_yields_each_holder_once_with_its_value) {
    assert_int_equal(walk_count(pooled), 0);
    recs_entity entities[600];
    for (int i = 0; i < 600; i++) entities[i] = spawn_with(pooled, i);
    for (int i = 100; i < 400; i++) ASSERT_OK(recs_destroy(world, entities[i]));
    entities[100] = spawn_with(pooled, 100);
    ASSERT_OK(recs_disable(world, entities[0], pooled));

    for (recs_holders each = recs_pool_holders(world, pooled); recs_holders_next(&each);) {
        int *number = each.value;
        assert_in_range(*number, 0, 599);
        assert_int_equal(recs_holders_entity(&each).bits, entities[*number].bits);
        *number += 1000;
    }
    assert_int_equal(walk_count(pooled), 301);
    assert_int_equal(value_of(entities[599], pooled), 1599);
}

TEST(a_pool_walk_holds_the_world_until_it_ends) {
    recs_id flag = component((recs_component_desc){.storage = RECS_STORAGE_POOL});
    recs_entity entity = spawn_holding(flag);
    spawn_holding(flag);
    recs_holders each = recs_pool_holders(world, flag);
    assert_true(recs_holders_next(&each));
    assert_null(each.value);
    ASSERT_STATUS(recs_remove(world, entity, flag), RECS_ITERATING);
    recs_holders_end(&each);
    recs_holders_end(&each);
    assert_false(recs_holders_next(&each));
    ASSERT_OK(recs_remove(world, entity, flag));

    ASSERT_OK(recs_freeze(world));
    assert_int_equal(walk_count(flag), 1);
    recs_thaw(world);
    ASSERT_OK(recs_destroy(world, entity));
}

TEST(a_pool_walk_needs_a_live_pool_in_an_exclusive_world) {
    recs_entity entity = spawn_with(pooled, 1);
    ASSERT_STATUS(recs_pool_holders(world, a).status, RECS_INVALID);
    ASSERT_STATUS(recs_pool_holders(world, recs_pair(pooled, entity)).status, RECS_INVALID);
    ASSERT_OK(recs_share(world, true));
    ASSERT_STATUS(recs_pool_holders(world, pooled).status, RECS_BUSY);
    assert_int_equal(walk_count(pooled), 0);
    assert_true(recs_has(world, entity, pooled));
    ASSERT_OK(recs_share(world, false));
    ASSERT_OK(recs_destroy(world, recs_id_entity(pooled)));
    ASSERT_STATUS(recs_pool_holders(world, pooled).status, RECS_INVALID);
}

TEST(a_pool_answers_only_to_its_holders_generation) {
    recs_entity old = spawn_with(pooled, 1);
    ASSERT_OK(recs_destroy(world, old));
    recs_entity last_generation = recs_entity_from_bits(old.bits | 0xFFFF);
    assert_false(recs_has(world, last_generation, pooled));
    recs_entity heir = spawn_with(pooled, 2);
    assert_int_equal(recs_entity_index(heir), recs_entity_index(old));
    assert_false(recs_has(world, old, pooled));
    assert_null(recs_get(world, old, pooled));
    assert_true(recs_has(world, heir, pooled));
    ASSERT_OK(recs_reset(world, RECS_RESET_KEEP_CAPACITY));
    assert_false(recs_has(world, heir, pooled));
}

TEST(known_pair_edges_keep_the_rules_of_pairs) {
    recs_entity first = spawn(), second = spawn();
    for (int repeat = 0; repeat < 3; repeat++) {
        recs_entity child = spawn_with(a, repeat);
        for (int twice = 0; twice < 2; twice++) {
            ASSERT_OK(recs_add(world, child, recs_pair(likes, first)));
        }
        assert_true(recs_has(world, child, recs_pair(likes, first)));
        for (int twice = 0; twice < 2; twice++) {
            ASSERT_OK(recs_remove(world, child, recs_pair(likes, first)));
        }
        assert_false(recs_has(world, child, recs_pair(likes, RECS_ANY)));
        ASSERT_OK(recs_add(world, child, recs_pair(child_of, first)));
        ASSERT_OK(recs_add(world, child, recs_pair(child_of, second)));
        assert_false(recs_has(world, child, recs_pair(child_of, first)));
        assert_int_equal(value_of(child, a), repeat);
    }
}

TEST(a_stale_target_does_not_follow_its_heirs_edge) {
    recs_entity old = spawn();
    ASSERT_OK(recs_destroy(world, old));
    recs_entity heir = spawn(), fan = spawn(), other = spawn();
    ASSERT_OK(recs_add(world, fan, recs_pair(likes, heir)));
    ASSERT_STATUS(recs_add(world, other, recs_pair(likes, old)), RECS_DEAD);
    ASSERT_OK(recs_remove(world, fan, recs_pair(likes, old)));
    assert_true(recs_has(world, fan, recs_pair(likes, heir)));
    assert_false(recs_has(world, fan, recs_pair(likes, old)));
}

TEST(a_transaction_reads_a_world_that_grew_while_shared) {
    ASSERT_OK(recs_share(world, true));
    recs_entity last = RECS_NULL;
    for (int i = 0; i < 5000; i++) {
        last = spawn_with(a, i);
        if (i % 50 == 49) ASSERT_OK(recs_add(world, last, recs_pair(likes, spawn())));
    }
    ASSERT_OK(recs_set(world, last, pooled, INT(7)));
    recs_tx *tx = begin();
    assert_int_equal(value_in(tx, last, a), 4999);
    assert_int_equal(value_in(tx, last, pooled), 7);
    recs_tx_free(tx);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_pool_walk_yields_each_holder_once_with_its_value),
        RUN(a_pool_walk_holds_the_world_until_it_ends),
        RUN(a_pool_walk_needs_a_live_pool_in_an_exclusive_world),
        RUN(a_pool_answers_only_to_its_holders_generation),
        RUN(known_pair_edges_keep_the_rules_of_pairs),
        RUN(a_stale_target_does_not_follow_its_heirs_edge),
        RUN(a_transaction_reads_a_world_that_grew_while_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
