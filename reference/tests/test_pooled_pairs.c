#include "fixture.h"
#include "seeded.h"

static recs_id pooled_relation(recs_component_desc desc) {
    desc.pooled_pairs = true;
    return component(desc);
}

TEST(parents_make_no_tables) {
    recs_id inside = pooled_relation((recs_component_desc){.exclusive = true, .cascade = true});
    spawn();
    size_t tables = recs_world_stats(world).tables;
    recs_entity parent = RECS_NULL, child = RECS_NULL;
    for (int i = 0; i < 1000; i++) {
        parent = spawn();
        for (int held = 0; held < 3; held++) child = spawn_holding(recs_pair(inside, parent));
    }
    assert_int_equal(recs_world_stats(world).tables, tables);
    assert_int_equal(recs_target(world, child, inside).bits, parent.bits);
    assert_int_equal(recs_count(world, recs_pair(inside, parent)), 3);
    assert_int_equal(recs_count(world, recs_pair(RECS_ANY_RELATION, parent)), 3);
    assert_int_equal(count_of(TERMS(.all = {recs_pair(inside, RECS_ANY)})), 3000);
    ASSERT_OK(recs_destroy(world, parent));
    assert_int_equal(recs_count(world, recs_pair(inside, RECS_ANY)), 2997);
}

TEST(a_value_may_come_from_the_pool_that_grows) {
    recs_id debt = pooled_relation((recs_component_desc){.size = sizeof(int)});
    recs_entity target = spawn(), first = spawn_with(recs_pair(debt, target), 7);
    recs_id pair = recs_pair(debt, target);
    for (int i = 0; i < 2100; i++) {
        recs_entity next = i % 3 == 0 ? RECS_NULL : spawn();
        recs_value value = {pair, recs_get(world, first, pair), sizeof(int), 0};
        if (i % 3 == 0) ASSERT_OK(recs_spawn_with(world, &value, 1, &next));
        if (i % 3 == 1) ASSERT_OK(recs_set(world, next, pair, value.data, value.size));
        if (i % 3 == 2) ASSERT_OK(recs_add_ids(world, next, &value, 1));
        assert_int_equal(value_of(next, pair), 7);
    }
}

TEST(a_loop_writes_a_pooled_value_behind_no_snapshot) {
    recs_id debt = pooled_relation((recs_component_desc){.size = sizeof(int)});
    recs_id pair = recs_pair(debt, spawn());
    recs_entity debtor = spawn_with(pair, 1);
    recs_query *debts = recs_query_new(world, TERMS(.all = {recs_pair(debt, RECS_ANY)}));
    recs_tx *before = NULL, *inside = NULL;
    ASSERT_OK(recs_tx_begin(world, &before));
    for (recs_rows rows = recs_query_rows(debts); recs_rows_next(&rows);) {
        int *owed = recs_column(&rows, 0);
        *owed = 2;
        ASSERT_OK(recs_tx_begin(world, &inside));
        *owed = 3;
    }
    int seen = 0;
    ASSERT_OK(recs_tx_read(before, debtor, pair, &seen, sizeof seen));
    assert_int_equal(seen, 1);
    ASSERT_OK(recs_tx_read(inside, debtor, pair, &seen, sizeof seen));
    assert_int_equal(seen, 2);
    assert_int_equal(value_of(debtor, pair), 3);
    recs_tx_free(before);
    recs_tx_free(inside);
}

TEST(a_component_may_be_the_target_and_may_die) {
    recs_id uses = pooled_relation((recs_component_desc){0});
    recs_id pair = recs_pair(uses, recs_id_entity(b));
    recs_entity user = spawn_holding(pair);
    assert_true(recs_has(world, user, pair));
    assert_valid();
    ASSERT_OK(recs_destroy(world, recs_id_entity(b)));
    assert_false(recs_has(world, user, recs_pair(uses, RECS_ANY)));
}

TEST(a_destroy_finds_its_pairs_among_many_relations) {
    enum { RELATIONS = 70, NODES = 300 };
    recs_id relations[RELATIONS];
    recs_entity nodes[NODES];
    static unsigned short targets[NODES][RELATIONS]; /* 1 + a node's number, or 0 */
    for (size_t i = 0; i < RELATIONS; i++)
        relations[i] = component((recs_component_desc){.exclusive = true, .pooled_pairs = true});
    for (size_t i = 0; i < NODES; i++) nodes[i] = spawn();
    for (int step = 0; step < 5000; step++) {
        const size_t node = below(NODES), relation = below(RELATIONS), target = below(NODES);
        if (below(8) != 0) {
            ASSERT_OK(recs_add(world, nodes[node], recs_pair(relations[relation], nodes[target])));
            targets[node][relation] = (unsigned short)(target + 1);
            continue;
        }
        memset(targets[node], 0, sizeof targets[node]);
        if (below(2)) {
            ASSERT_OK(recs_clear(world, nodes[node]));
            continue;
        }
        ASSERT_OK(recs_destroy(world, nodes[node]));
        nodes[node] = spawn();
        for (size_t i = 0; i < (size_t)NODES * RELATIONS; i++) {
            if (targets[i / RELATIONS][i % RELATIONS] == node + 1)
                targets[i / RELATIONS][i % RELATIONS] = 0;
        }
    }
    for (size_t i = 0; i < (size_t)NODES * RELATIONS; i++) {
        assert_int_equal(
            recs_has(world, nodes[i / RELATIONS], recs_pair(relations[i % RELATIONS], RECS_ANY)),
            targets[i / RELATIONS][i % RELATIONS] != 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(parents_make_no_tables),
        RUN(a_destroy_finds_its_pairs_among_many_relations),
        RUN(a_value_may_come_from_the_pool_that_grows),
        RUN(a_loop_writes_a_pooled_value_behind_no_snapshot),
        RUN(a_component_may_be_the_target_and_may_die),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
