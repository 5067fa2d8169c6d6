/* What the battery cannot say of hierarchies: other relations than ChildOf, refusals and depth. */
#include "fixture.h"

static recs_id ordered_relation(bool pooled_pairs) {
    return component(
        (recs_component_desc){.exclusive = true, .ordered = true, .pooled_pairs = pooled_pairs});
}

static void assert_children(recs_id relation, recs_entity parent, const recs_entity *expected,
                            size_t count) {
    recs_entities children = {0};
    ASSERT_OK(recs_children(world, relation, parent, &children));
    assert_int_equal(children.count, count);
    assert_memory_equal(children.items, expected, count * sizeof *expected);
    recs_entities_free(world, &children);
}

TEST(two_relations_keep_two_orders) {
    recs_id drawn_in = ordered_relation(false), focused_in = ordered_relation(true);
    recs_entity panel = spawn(), x = spawn(), y = spawn();
    ASSERT_OK(recs_place(world, x, drawn_in, panel, 0));
    ASSERT_OK(recs_place(world, y, drawn_in, panel, 0));
    ASSERT_OK(recs_place(world, x, focused_in, panel, SIZE_MAX));
    ASSERT_OK(recs_place(world, y, focused_in, panel, SIZE_MAX));
    assert_children(drawn_in, panel, (recs_entity[]){y, x}, 2);
    assert_children(focused_in, panel, (recs_entity[]){x, y}, 2);
}

TEST(children_that_outlive_their_parent_can_join_its_heir) {
    for (int pooled_pairs = 0; pooled_pairs < 2; pooled_pairs++) {
        recs_id seated_in = ordered_relation(pooled_pairs);
        recs_entity bus = spawn();
        recs_entity x = spawn_holding(recs_pair(seated_in, bus));
        recs_entity y = spawn_holding(recs_pair(seated_in, bus));
        ASSERT_OK(recs_destroy(world, bus));
        recs_entity next_bus = spawn();
        ASSERT_OK(recs_add(world, y, recs_pair(seated_in, next_bus)));
        ASSERT_OK(recs_add(world, x, recs_pair(seated_in, next_bus)));
        assert_children(seated_in, next_bus, (recs_entity[]){y, x}, 2);
    }
}

TEST(the_wrong_kind_of_relation_is_refused) {
    recs_id id;
    recs_entities list = {0};
    recs_entity parent = spawn();
    ASSERT_STATUS(recs_component_create(world, &(recs_component_desc){.ordered = true}, &id),
                  RECS_INVALID);
    ASSERT_STATUS(recs_children(world, child_of, parent, &list), RECS_INVALID);
    ASSERT_STATUS(recs_place(world, spawn(), child_of, parent, 0), RECS_INVALID);
    ASSERT_STATUS(recs_descendants(world, likes, parent, &list), RECS_INVALID);
    ASSERT_STATUS(recs_walk(world, TERMS(.all = {a}), likes, &list), RECS_INVALID);
    size_t count;
    ASSERT_STATUS(recs_count_matching(world, TERMS(.above = {a}), &count), RECS_INVALID);
    ASSERT_STATUS(recs_count_matching(world, TERMS(.above = {a}, .parent = likes), &count),
                  RECS_INVALID);
}

TEST(a_deep_chain_takes_no_stack) {
    enum { DEPTH = 200000 };
    recs_id below = ordered_relation(true);
    recs_entity leaf = spawn_with(a, 0), top = leaf;
    for (int i = 1; i < DEPTH; i++) {
        recs_entity parent = spawn_with(a, i);
        ASSERT_OK(recs_add(world, top, recs_pair(below, parent)));
        top = parent;
    }
    recs_entities list = {0};
    ASSERT_OK(recs_descendants(world, below, top, &list));
    assert_int_equal(list.count, DEPTH - 1);
    ASSERT_OK(recs_walk(world, TERMS(.all = {a}), below, &list));
    assert_int_equal(list.count, DEPTH);
    assert_true(recs_entity_equals(list.items[0], top));
    assert_true(recs_entity_equals(list.items[DEPTH - 1], leaf));
    recs_entities_free(world, &list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(two_relations_keep_two_orders),
        RUN(children_that_outlive_their_parent_can_join_its_heir),
        RUN(the_wrong_kind_of_relation_is_refused),
        RUN(a_deep_chain_takes_no_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
