/* Relations at scale. Anything worse than linear time would not finish. */
#include "fixture.h"
#include <pthread.h>

/* Sanitizers multiply both time and memory, and find no more in a larger world. */
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||                               \
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || !defined(__OPTIMIZE__)
#define MANY 30000
#else
#define MANY 1000000
#endif

static void *destroy_root(void *root) {
    return recs_destroy(world, *(recs_entity *)root) == RECS_OK ? root : NULL;
}

static void assert_all_die_on_a_small_stack(recs_entity root) {
    pthread_attr_t small;
    pthread_t thread;
    void *result = NULL;
    pthread_attr_init(&small);
    assert_int_equal(pthread_attr_setstacksize(&small, (size_t)256 << 10), 0);
    assert_int_equal(pthread_create(&thread, &small, destroy_root, &root), 0);
    pthread_join(thread, &result);
    pthread_attr_destroy(&small);
    assert_non_null(result);
    recs_stats stats = recs_world_stats(world);
    assert_int_equal(stats.entities + stats.ids, 0);
    assert_int_equal(stats.tables, 1);
}

static recs_entity spawn_chain(recs_entity root, size_t length) {
    for (size_t i = 0; i < length; i++) root = spawn_holding(recs_pair(child_of, root));
    return root;
}

TEST(a_very_deep_chain_dies) {
    recs_entity root = spawn();
    spawn_chain(root, MANY);
    assert_all_die_on_a_small_stack(root);
}

TEST(a_parent_of_very_many_dies) {
    recs_entity root = spawn();
    ASSERT_OK(
        recs_spawn_many(world, MANY, &(recs_value){.id = recs_pair(child_of, root)}, 1, NULL));
    assert_all_die_on_a_small_stack(root);
}

TEST(a_long_cycle_dies) {
    recs_entity root = spawn();
    ASSERT_OK(recs_add(world, root, recs_pair(child_of, spawn_chain(root, MANY / 20))));
    assert_all_die_on_a_small_stack(root);
}

TEST(a_tower_of_diamonds_dies) {
    recs_entity root = spawn(), top = root;
    for (size_t i = 0; i < MANY / 50; i++) {
        const recs_value sides[] = {{.id = recs_pair(part_of, spawn_chain(top, 1))},
                                    {.id = recs_pair(part_of, spawn_chain(top, 1))}};
        ASSERT_OK(recs_spawn_with(world, sides, 2, &top));
    }
    assert_all_die_on_a_small_stack(root);
}

TEST(a_deep_chain_dies_in_a_transaction_beside_an_old_snapshot) {
    recs_entity root = spawn(), last = spawn_chain(root, MANY / 20);
    recs_tx *old = begin(), *tx = begin();
    for (size_t i = 0; i < MANY / 20; i++) {
        ASSERT_OK(recs_tx_spawn_with(tx, &(recs_value){.id = recs_pair(child_of, last)}, 1, &last));
    }
    ASSERT_OK(recs_tx_destroy(tx, root));
    assert_false(lives_in(tx, last));
    commit(tx, RECS_OK);
    assert_int_equal(recs_count_all(world), 0);

    size_t count;
    ASSERT_OK(recs_tx_count_matching(old, TERMS(.all = {recs_pair(child_of, RECS_ANY)}), &count));
    assert_int_equal(count, MANY / 20);
    ASSERT_OK(recs_tx_destroy(old, root));
    ASSERT_OK(recs_tx_count_matching(old, &(recs_query_desc){0}, &count));
    assert_int_equal(count, 0);
    commit(old, RECS_OK);
}

static recs_entity spawn_family(void) {
    recs_entity parent = spawn_with(a, 1), child = spawn_with(a, 2);
    ASSERT_OK(recs_add(world, child, recs_pair(child_of, parent)));
    return parent;
}

TEST(families_come_and_go_in_flat_memory) {
    recs_query_new(world, TERMS(.all = {a, recs_pair(child_of, RECS_ANY)}));
    ASSERT_OK(recs_destroy(world, spawn_family()));
    recs_stats before = recs_world_stats(world);
    for (size_t i = 0; i < MANY; i++) ASSERT_OK(recs_destroy(world, spawn_family()));
    assert_int_equal(recs_world_stats(world).bytes, before.bytes);
    assert_int_equal(recs_world_stats(world).tables, before.tables);
}

TEST(a_tiny_table_is_small_with_its_entities_and_its_share_of_every_index) {
    enum { FAMILIES = MANY / 10 };
    recs_query_new(world, TERMS(.all = {a}));
    for (size_t i = 0; i < FAMILIES; i++) spawn_family();
    assert_in_range(recs_world_stats(world).tables, FAMILIES, FAMILIES + 2);
    assert_in_range(counter.bytes / FAMILIES, 0, 1535);
    print_message("%zu bytes a table\n", counter.bytes / FAMILIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_very_deep_chain_dies),
        RUN(a_parent_of_very_many_dies),
        RUN(a_long_cycle_dies),
        RUN(a_tower_of_diamonds_dies),
        RUN(a_deep_chain_dies_in_a_transaction_beside_an_old_snapshot),
        RUN(families_come_and_go_in_flat_memory),
        RUN(a_tiny_table_is_small_with_its_entities_and_its_share_of_every_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
