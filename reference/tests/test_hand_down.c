/* recs_hand_down, held against a climb from each node. */
#include "fixture.h"
#include "seeded.h"

enum { NODES = 700 };

static recs_entity nodes[NODES];
static recs_id below_of, offset;
static size_t visits;

static void add_offsets(const recs_heirs *heirs, void *context) {
    (void)context;
    for (size_t i = 0; i < heirs->count; i++) {
        assert_ptr_equal(heirs->values[i], recs_get(world, heirs->entities[i], a));
        *(int *)heirs->values[i] = *(const int *)heirs->parents[i] + *(const int *)heirs->locals[i];
    }
    visits += heirs->count;
}

static recs_status hand_down(void) {
    visits = 0;
    return recs_hand_down(world, &(recs_hand_down_desc){below_of, a, offset, add_offsets, NULL});
}

static void spawn_node(size_t number) {
    nodes[number] = spawn_with(a, (int)below(100));
    ASSERT_OK(recs_set(world, nodes[number], offset, INT((int)below(100))));
}

static void plant(bool pooled_pairs, recs_id local) {
    below_of = component((recs_component_desc){.exclusive = true, .pooled_pairs = pooled_pairs});
    offset = local;
    for (size_t i = 0; i < NODES; i++) spawn_node(i);
    for (size_t i = NODES - 1; i > 0; i--)
        ASSERT_OK(recs_add(world, nodes[i], recs_pair(below_of, nodes[(i - 1) / 2])));
}

static bool is_at_or_above(recs_entity top, recs_entity node) {
    while (node.bits != 0 && node.bits != top.bits) node = recs_target(world, node, below_of);
    return node.bits != 0;
}

static void change_a_node(void) {
    const size_t number = below(NODES), roll = below(20);
    const recs_entity node = nodes[number], other = nodes[below(NODES)];
    if (roll == 0) {
        ASSERT_OK(recs_destroy(world, node));
        spawn_node(number);
    } else if (roll == 1) {
        ASSERT_OK(recs_remove(world, node, recs_pair(below_of, RECS_ANY)));
    } else if (roll == 2) {
        ASSERT_OK(recs_remove(world, node, below(2) ? a : offset));
    } else if (roll == 3) {
        recs_disable(world, node, below(2) ? a : offset);
    } else if (roll < 10) {
        ASSERT_OK(recs_enable_with(world, node, below(2) ? a : offset, INT((int)below(100))));
    } else if (!is_at_or_above(node, other)) {
        ASSERT_OK(recs_add(world, node, recs_pair(below_of, other)));
    }
}

static void assert_handed_down(void) {
    size_t heirs = 0;
    for (size_t i = 0; i < NODES; i++) {
        const int *value = recs_get(world, nodes[i], a), *local = recs_get(world, nodes[i], offset);
        const int *above = recs_get(world, recs_target(world, nodes[i], below_of), a);
        if (!value || !local || !above) continue;
        assert_int_equal(*value, *above + *local);
        heirs++;
    }
    assert_int_equal(visits, heirs);
}

TEST(each_child_follows_its_parent_however_the_forest_has_changed) {
    for (int kind = 0; kind < 3; kind++) {
        plant(kind != 0, kind == 2 ? pooled : b);
        for (int frame = 0; frame < 300; frame++) {
            for (size_t left = below(10) ? below(20) : below(2000); left > 0; left--)
                change_a_node();
            const bool freezes = below(4) == 0;
            if (freezes) ASSERT_OK(recs_freeze(world));
            ASSERT_OK(hand_down());
            if (freezes) recs_thaw(world);
            assert_handed_down();
            if (below(30) == 0) assert_valid();
            if (below(50) == 0) ASSERT_OK(recs_shrink(world));
        }
    }
}

TEST(a_forest_that_changes_little_is_not_listed_anew) {
    plant(true, b);
    ASSERT_OK(hand_down());
    const size_t allocations = counter.allocations;
    for (int frame = 0; frame < 500; frame++) {
        const recs_entity leaf = nodes[NODES - 1 - below(NODES / 2)];
        ASSERT_OK(recs_add(world, leaf, recs_pair(below_of, nodes[below(NODES / 2)])));
        ASSERT_OK(hand_down());
    }
    assert_int_equal(counter.allocations, allocations);
    assert_handed_down();
}

TEST(a_cycle_is_gone_round_once) {
    plant(true, b);
    ASSERT_OK(hand_down());
    ASSERT_OK(recs_add(world, nodes[0], recs_pair(below_of, nodes[NODES - 1])));
    ASSERT_OK(hand_down());
    assert_int_equal(visits, NODES);
    ASSERT_OK(recs_remove(world, nodes[0], recs_pair(below_of, RECS_ANY)));
    ASSERT_OK(hand_down());
    assert_handed_down();
}

TEST(snapshots_keep_the_old_values_and_trackers_see_the_writes) {
    plant(true, b);
    const int before = value_of(nodes[NODES - 1], a);
    recs_tx *tx = begin();
    ASSERT_OK(hand_down());
    assert_handed_down();
    assert_int_equal(value_in(tx, nodes[NODES - 1], a), before);
    commit(tx, RECS_OK);
    recs_tracker *tracker = recs_track(world, RECS_TRACK_CHANGED, a);
    ASSERT_OK(hand_down());
    recs_entities changed = {0};
    ASSERT_OK(recs_poll(tracker, &changed));
    assert_int_equal(changed.count, NODES - 1);
    recs_entities_free(world, &changed);
}

TEST(running_out_of_memory_is_reported) {
    plant(true, b);
    recs_tx *tx = begin();
    for (size_t failing = 1; failing < 10; failing++) {
        counter.fail_in = failing;
        ASSERT_STATUS(hand_down(), RECS_NO_MEMORY);
        assert_false(recs_is_iterating(world));
    }
    ASSERT_OK(hand_down());
    assert_handed_down();
    commit(tx, RECS_OK);
}

static void try_to_destroy(const recs_heirs *heirs, void *status) {
    *(recs_status *)status = recs_destroy(world, heirs->entities[0]);
}

TEST(what_makes_no_sense_is_refused) {
    plant(true, b);
    recs_status inside = RECS_OK;
    const recs_hand_down_desc good = {below_of, a, b, try_to_destroy, &inside};
    ASSERT_OK(recs_hand_down(world, &good));
    ASSERT_STATUS(inside, RECS_ITERATING);
    recs_hand_down_desc bad[] = {good, good, good, good};
    bad[0].relation = likes;
    bad[1].handed = tag;
    bad[2].local = tag;
    bad[3].visit = NULL;
    for (size_t i = 0; i < LENGTH(bad); i++)
        ASSERT_STATUS(recs_hand_down(world, &bad[i]), RECS_INVALID);
    ASSERT_OK(recs_share(world, true));
    ASSERT_STATUS(recs_hand_down(world, &good), RECS_BUSY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_child_follows_its_parent_however_the_forest_has_changed),
        RUN(a_forest_that_changes_little_is_not_listed_anew),
        RUN(a_cycle_is_gone_round_once),
        RUN(snapshots_keep_the_old_values_and_trackers_see_the_writes),
        RUN(running_out_of_memory_is_reported),
        RUN(what_makes_no_sense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
