/* What the battery cannot say of owning types: their limits, and who keeps a value when. */
#include "fixture.h"

static int drops[4];

static void count_drop(void *value, void *context) {
    assert_ptr_equal(context, drops);
    drops[*(int *)value]++;
}

static recs_component_desc owning(size_t size, size_t alignment) {
    memset(drops, 0, sizeof drops);
    return (recs_component_desc){
        .size = size, .alignment = alignment, .drop = count_drop, .drop_context = drops};
}

TEST(a_call_that_fails_leaves_the_value_with_its_caller) {
    recs_id owner = component(owning(sizeof(int), 0));
    recs_entity e = spawn();
    recs_status status = RECS_NO_MEMORY;
    for (size_t fail_in = 1; status == RECS_NO_MEMORY; fail_in++) {
        counter.fail_in = fail_in;
        status = recs_set(world, e, owner, INT(1));
        assert_int_equal(drops[1], 0);
    }
    counter.fail_in = 0;
    assert_true(counter.failures > 0);
    ASSERT_OK(recs_destroy(world, e));
    ASSERT_STATUS(recs_set(world, e, owner, INT(2)), RECS_DEAD);
    assert_int_equal(drops[1], 1);
    assert_int_equal(drops[2], 0);
}

TEST(a_value_that_was_written_through_a_pointer_is_the_one_dropped) {
    recs_id owner = component(owning(sizeof(int), 0));
    recs_entity e = spawn_holding(owner);
    *(int *)recs_get_mut(world, e, owner) = 3;
    ASSERT_OK(recs_remove(world, e, owner));
    assert_int_equal(drops[3], 1);
}

TEST(a_logged_value_is_dropped_after_its_event) {
    recs_id owner = component(owning(sizeof(int), 0));
    recs_observer *removes = recs_observe(world, RECS_ON_REMOVE, owner);
    ASSERT_OK(recs_destroy(world, spawn_with(owner, 1)));
    recs_event event;
    assert_true(recs_observer_next(removes, &event));
    assert_int_equal(drops[1], 0);
    assert_false(recs_observer_next(removes, &event));
    assert_int_equal(drops[1], 1);

    ASSERT_OK(recs_destroy(world, spawn_with(owner, 2)));
    recs_observer_free(removes);
    assert_int_equal(drops[2], 1);
}

static void check_alignment(void *value, void *context) {
    assert_int_equal((uintptr_t)value % RECS_MAX_OWNER_ALIGNMENT, 0);
    count_drop(value, context);
}

TEST(a_value_is_aligned_wherever_it_is_dropped) {
    recs_component_desc desc = owning(RECS_MAX_ALIGNED_OWNER_SIZE, RECS_MAX_OWNER_ALIGNMENT);
    desc.drop = check_alignment;
    recs_id owner = component(desc);
    static const int value[RECS_MAX_ALIGNED_OWNER_SIZE / sizeof(int)] = {1};
    recs_entity e = spawn();
    ASSERT_OK(recs_set(world, e, owner, value, sizeof value));
    recs_tx *tx = begin();
    ASSERT_OK(recs_tx_set(tx, e, owner, value, sizeof value));
    ASSERT_OK(recs_destroy(world, e));
    recs_tx_free(tx);
    assert_int_equal(drops[1], 2);
}

TEST(an_owner_past_the_limits_is_refused) {
    recs_id id;
    recs_component_desc desc = owning(2 * RECS_MAX_ALIGNED_OWNER_SIZE, 16);
    ASSERT_STATUS(recs_component_create(world, &desc, &id), RECS_LIMIT);
    desc = owning(128, 2 * RECS_MAX_OWNER_ALIGNMENT);
    ASSERT_STATUS(recs_component_create(world, &desc, &id), RECS_LIMIT);
    desc = owning(sizeof(int), 0);
    desc.element_size = 4;
    ASSERT_STATUS(recs_component_create(world, &desc, &id), RECS_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_call_that_fails_leaves_the_value_with_its_caller),
        RUN(a_value_that_was_written_through_a_pointer_is_the_one_dropped),
        RUN(a_logged_value_is_dropped_after_its_event),
        RUN(a_value_is_aligned_wherever_it_is_dropped),
        RUN(an_owner_past_the_limits_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
