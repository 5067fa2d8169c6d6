#include "fixture.h"

TEST(an_entity_holds_many_targets_each_with_its_value) {
    recs_entity entity = spawn(), targets[100], found[4];
    for (int i = 0; i < 100; i++) {
        targets[i] = spawn();
        ASSERT_OK(recs_set(world, entity, recs_pair(owes, targets[i]), INT(i)));
        for (int known = 0; known <= i; known++) {
            assert_true(recs_has(world, entity, recs_pair(owes, targets[known])));
            assert_false(recs_has(world, entity, recs_pair(likes, targets[known])));
        }
    }
    ASSERT_OK(recs_remove(world, entity, recs_pair(owes, targets[3])));
    ASSERT_OK(recs_destroy(world, targets[4]));
    for (int i = 5; i < 100; i++)
        assert_int_equal(value_of(entity, recs_pair(owes, targets[i])), i);
    size_t count;
    ASSERT_OK(recs_targets(world, entity, owes, found, LENGTH(found), &count));
    assert_int_equal(count, 98);
    assert_true(recs_has(world, entity, recs_pair(owes, found[3])));
    assert_false(recs_has(world, entity, owes) ||
                 recs_has(world, entity, recs_pair(owes, RECS_NULL)));
}

TEST(wildcards_match_pairs_only_and_yield_an_entity_once) {
    recs_entity first = spawn(), second = spawn(), entity = spawn_holding(likes);
    recs_id any_pair = recs_pair(RECS_ANY_RELATION, RECS_ANY), pairs[3];
    recs_id to_first = recs_pair(RECS_ANY_RELATION, first);
    assert_false(recs_has(world, entity, any_pair));
    ASSERT_OK(recs_add(world, entity, recs_pair(likes, first)));
    ASSERT_OK(recs_add(world, entity, recs_pair(likes, second)));
    ASSERT_OK(recs_add(world, entity, recs_pair(owes, first)));
    assert_int_equal(count_of(TERMS(.all = {any_pair, to_first})), 1);
    assert_int_equal(recs_count(world, recs_pair(likes, RECS_ANY)), 1);
    size_t count;
    ASSERT_OK(recs_pairs(world, entity, to_first, pairs, 3, &count));
    assert_int_equal(count, 2);
    assert_int_equal(recs_pair_target(pairs[1]).bits, first.bits);
    ASSERT_STATUS(recs_add(world, entity, to_first), RECS_WILDCARD);

    ASSERT_OK(recs_remove(world, entity, to_first));
    assert_int_equal(recs_target(world, entity, likes).bits, second.bits);
    ASSERT_OK(recs_remove(world, entity, any_pair));
    assert_int_equal(recs_target(world, entity, likes).bits, 0);
    assert_true(recs_has(world, entity, likes));
}

TEST(an_exclusive_relation_replaces_its_target) {
    recs_id seat = component((recs_component_desc){.size = 4, .exclusive = true});
    recs_entity first = spawn(), second = spawn(), entity = spawn_with(recs_pair(seat, first), 1);
    ASSERT_OK(recs_set(world, entity, a, INT(9)));
    const void *old = recs_get(world, entity, recs_pair(seat, first));
    ASSERT_OK(recs_set(world, entity, recs_pair(seat, second), old, sizeof(int)));
    assert_false(recs_has(world, entity, recs_pair(seat, first)));
    assert_int_equal(value_of(entity, recs_pair(seat, second)), 1);
    ASSERT_OK(recs_remove(world, entity, recs_pair(seat, second)));
    assert_false(recs_has(world, entity, recs_pair(seat, RECS_ANY)));
    assert_int_equal(value_of(entity, a), 9);
}

TEST(a_stale_pair_never_names_the_next_owner_of_its_slot) {
    recs_entity old = spawn(), entity = spawn_holding(recs_pair(likes, old));
    ASSERT_OK(recs_destroy(world, old));
    recs_entity next = spawn();
    assert_false(recs_has(world, entity, recs_pair(likes, next)));
    ASSERT_OK(recs_add(world, entity, recs_pair(likes, next)));
    assert_false(recs_has(world, entity, recs_pair(likes, old)));
    assert_int_equal(recs_count(world, recs_pair(RECS_ANY_RELATION, old)), 0);
    ASSERT_STATUS(recs_add(world, entity, recs_pair(likes, old)), RECS_DEAD);
    ASSERT_OK(recs_remove(world, entity, recs_pair(likes, old)));
    assert_true(recs_has(world, entity, recs_pair(likes, next)));
}

TEST(any_entity_serves_as_a_tag_or_a_relation) {
    recs_entity x = spawn_holding(tag), y = spawn_holding(tag), holder = spawn_with(a, 1);
    ASSERT_OK(recs_add(world, x, recs_id_of(y)));
    ASSERT_OK(recs_add(world, y, recs_id_of(x)));
    ASSERT_OK(recs_add(world, holder, recs_id_of(x)));
    ASSERT_OK(recs_add(world, holder, recs_pair(recs_id_of(y), holder)));
    ASSERT_OK(recs_add(world, x, pooled));
    ASSERT_OK(recs_clear(world, x));
    ASSERT_OK(recs_add(world, x, tag));
    ASSERT_OK(recs_destroy_matching(world, TERMS(.all = {tag})));
    size_t count;
    ASSERT_OK(recs_ids(world, holder, NULL, 0, &count));
    assert_int_equal(count, 1);
    assert_int_equal(recs_count_all(world), 1);
}

TEST(a_cascade_kills_children_and_cleans_up_after_each) {
    recs_entity parent = spawn(), child = spawn_holding(recs_pair(child_of, parent));
    recs_entity grandchild = spawn_holding(recs_pair(part_of, child)), admirer = spawn_with(a, 5);
    ASSERT_OK(recs_add(world, grandchild, pooled));
    ASSERT_OK(recs_add(world, grandchild, b));
    ASSERT_OK(recs_disable(world, grandchild, b));
    ASSERT_OK(recs_add(world, admirer, recs_pair(likes, grandchild)));
    ASSERT_OK(recs_add(world, admirer, recs_pair(owes, child)));
    ASSERT_OK(recs_destroy_children(world, child_of, parent));
    assert_int_equal(recs_count_all(world), 2);
    assert_false(recs_has(world, admirer, recs_pair(RECS_ANY_RELATION, RECS_ANY)));
    assert_int_equal(value_of(admirer, a), 5);
    ASSERT_STATUS(recs_destroy_children(world, child_of, child), RECS_DEAD);
}

TEST(destroying_a_cascading_relation_kills_nobody) {
    recs_entity child = spawn_holding(recs_pair(child_of, spawn()));
    ASSERT_OK(recs_destroy(world, recs_id_entity(child_of)));
    assert_true(recs_is_alive(world, child));
    assert_int_equal(recs_world_stats(world).ids, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(an_entity_holds_many_targets_each_with_its_value),
        RUN(wildcards_match_pairs_only_and_yield_an_entity_once),
        RUN(an_exclusive_relation_replaces_its_target),
        RUN(a_stale_pair_never_names_the_next_owner_of_its_slot),
        RUN(any_entity_serves_as_a_tag_or_a_relation),
        RUN(a_cascade_kills_children_and_cleans_up_after_each),
        RUN(destroying_a_cascading_relation_kills_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
