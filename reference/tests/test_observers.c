/* What the battery cannot say of observers: reactions as functions, freezes, threads and memory. */
#include "fixture.h"
#include "seeded.h"

#include <pthread.h>

static size_t drain(recs_observer *observer) {
    size_t count = 0;
    for (recs_event event; recs_observer_next(observer, &event);) count++;
    return count;
}

static recs_observer *react_with(recs_event_kind kind, recs_id id, recs_reaction *react,
                                 void *context) {
    recs_observer *observer;
    ASSERT_OK(
        recs_observer_create(world, &(recs_observer_desc){kind, id, react, context}, &observer));
    return observer;
}

static recs_status add_tag(void *context, recs_world *in, const recs_event *event) {
    (void)context;
    return recs_add(in, event->entity, tag);
}

static recs_status free_observer(void *observer, recs_world *in, const recs_event *event) {
    recs_observer_free(*(recs_observer **)observer);
    return add_tag(NULL, in, event);
}

static recs_status count_down(void *context, recs_world *in, const recs_event *event) {
    ++*(int *)context;
    int left = *(const int *)event->value;
    return left > 0 ? recs_set(in, event->entity, event->id, INT(left - 1)) : RECS_OK;
}

static recs_status fail_while_told(void *told, recs_world *in, const recs_event *event) {
    return *(bool *)told ? RECS_NO_MEMORY : add_tag(NULL, in, event);
}

TEST(the_inline_calls_give_events_from_the_moment_of_observing) {
    recs_entity e = spawn_with(a, 1);
    /* Warms each edge and path, so that the calls below would be inline. */
    for (int turn = 0; turn < 2; turn++) {
        ASSERT_OK(recs_set(world, e, b, INT(1)));
        ASSERT_OK(recs_set(world, e, pooled, INT(1)));
        ASSERT_OK(recs_remove(world, e, b));
        ASSERT_OK(recs_remove(world, e, pooled));
    }
    const recs_id ids[] = {b, pooled};
    for (size_t i = 0; i < LENGTH(ids); i++) {
        recs_observer *adds = recs_observe(world, RECS_ON_ADD, ids[i]);
        recs_observer *sets = recs_observe(world, RECS_ON_SET, ids[i]);
        recs_observer *removes = recs_observe(world, RECS_ON_REMOVE, ids[i]);
        ASSERT_OK(recs_set(world, e, ids[i], INT(2)));
        ASSERT_OK(recs_set(world, e, ids[i], INT(3)));
        ASSERT_OK(recs_remove(world, e, ids[i]));
        assert_int_equal(drain(adds), 1);
        assert_int_equal(drain(sets), 2);
        assert_int_equal(drain(removes), 1);
    }
}

TEST(a_spawn_by_archetype_gives_events) {
    recs_archetype *shape;
    ASSERT_OK(recs_archetype_create(world, &a, 1, &shape));
    recs_entity e;
    ASSERT_OK(recs_spawn_as(shape, &(recs_data){INT(1)}, 1, &e));
    recs_observer *sets = recs_observe(world, RECS_ON_SET, a);
    ASSERT_OK(recs_spawn_as(shape, &(recs_data){INT(7)}, 1, &e));
    recs_event event;
    assert_true(recs_observer_next(sets, &event));
    assert_true(recs_entity_equals(event.entity, e));
    assert_int_equal(*(const int *)event.value, 7);
}

TEST(an_events_value_outlasts_further_calls) {
    recs_observer *sets = recs_observe(world, RECS_ON_SET, a);
    recs_entity e = spawn_with(a, 1);
    recs_event first;
    assert_true(recs_observer_next(sets, &first));
    for (int i = 0; i < 1000; i++) ASSERT_OK(recs_set(world, e, a, INT(2)));
    assert_int_equal(*(const int *)first.value, 1);
    assert_int_equal(drain(sets), 1000);
}

TEST(an_events_value_is_aligned) {
    recs_id wide = component((recs_component_desc){.size = 256, .alignment = 256});
    recs_observer *removes = recs_observe(world, RECS_ON_REMOVE, wide);
    for (int i = 0; i < 5; i++) ASSERT_OK(recs_destroy(world, spawn_holding(wide)));
    size_t seen = 0;
    for (recs_event event; recs_observer_next(removes, &event); seen++)
        assert_int_equal((uintptr_t)event.value % 256, 0);
    assert_int_equal(seen, 5);
}

TEST(a_reaction_waits_for_the_end_of_an_iteration) {
    recs_entity e = spawn_with(a, 1);
    react_with(RECS_ON_SET, a, add_tag, NULL);
    for (recs_rows rows = recs_query_rows(recs_query_new(world, TERMS(.all = {a})));
         recs_rows_next(&rows);) {
        ASSERT_OK(recs_set(world, e, a, INT(2)));
        assert_false(recs_has(world, e, tag));
    }
    assert_true(recs_has(world, e, tag));
}

TEST(a_reaction_may_free_its_own_observer) {
    recs_observer *once = react_with(RECS_ON_ADD, a, free_observer, &once);
    recs_entity made[3];
    ASSERT_OK(recs_spawn_many(world, 3, &(recs_value){.id = a}, 1, made));
    assert_int_equal(count_of(TERMS(.all = {tag})), 1);
}

TEST(a_long_chain_of_reactions_takes_no_stack) {
    int runs = 0;
    react_with(RECS_ON_SET, a, count_down, &runs);
    assert_int_equal(value_of(spawn_with(a, 300000), a), 0);
    assert_int_equal(runs, 300001);
}

TEST(a_reaction_that_lacks_memory_is_run_again) {
    bool short_of_memory = true;
    react_with(RECS_ON_ADD, a, fail_while_told, &short_of_memory);
    spawn_with(a, 1);
    spawn_with(a, 2);
    ASSERT_STATUS(recs_react(world), RECS_NO_MEMORY);
    short_of_memory = false;
    ASSERT_OK(recs_react(world));
    assert_int_equal(count_of(TERMS(.all = {tag})), 2);
}

TEST(no_listener_is_made_in_a_frozen_world) {
    recs_observer *observer;
    ASSERT_OK(recs_freeze(world));
    ASSERT_STATUS(recs_observer_create(world, &(recs_observer_desc){.id = a}, &observer),
                  RECS_ITERATING);
    assert_null(recs_track(world, RECS_TRACK_CHANGED, a));
    recs_thaw(world);
}

enum { THREADS = 4, WRITES = 500 };

static void *write_often(void *entity) {
    for (int i = 0; i < WRITES; i++) recs_set(world, *(recs_entity *)entity, a, INT(i));
    return NULL;
}

static void write_on_threads(recs_entity *entities) {
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, write_often, &entities[i]);
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

TEST(threads_lose_no_event) {
    recs_entity entities[THREADS];
    for (size_t i = 0; i < THREADS; i++) entities[i] = spawn_with(a, 0);
    recs_observer *sets = recs_observe(world, RECS_ON_SET, a);
    react_with(RECS_ON_SET, a, add_tag, NULL);

    ASSERT_OK(recs_freeze(world));
    write_on_threads(entities);
    assert_false(recs_has(world, entities[0], tag));
    recs_thaw(world);
    assert_int_equal(drain(sets), THREADS * WRITES);
    assert_int_equal(count_of(TERMS(.all = {tag})), THREADS);

    ASSERT_OK(recs_remove_matching(world, TERMS(.all = {tag}), tag));
    ASSERT_OK(recs_share(world, true));
    write_on_threads(entities);
    ASSERT_OK(recs_share(world, false));
    assert_int_equal(drain(sets), THREADS * WRITES);
    assert_int_equal(count_of(TERMS(.all = {tag})), THREADS);
}

TEST(observers_of_many_targets_come_and_go_and_each_hears_its_own) {
    enum { TARGETS = 12, OBSERVERS = 30 };
    recs_id ids[TARGETS + 1] = {[TARGETS] = recs_pair(likes, RECS_ANY)};
    for (size_t i = 0; i < TARGETS; i++)
        ids[i] = i % 3 != 0 ? recs_pair(likes, spawn()) : recs_id_of(spawn());
    recs_observer *observers[OBSERVERS] = {0};
    size_t watched[OBSERVERS] = {0};
    for (int step = 0; step < 2000; step++) {
        const size_t replaced = below(OBSERVERS), added = below(TARGETS);
        recs_observer_free(observers[replaced]);
        watched[replaced] = below(TARGETS + 1);
        observers[replaced] = recs_observe(world, RECS_ON_ADD, ids[watched[replaced]]);
        ASSERT_OK(recs_add(world, spawn(), ids[added]));
        for (size_t i = 0; i < OBSERVERS; i++) {
            recs_event event;
            const bool hears = watched[i] == added || (watched[i] == TARGETS && added % 3 != 0);
            if (observers[i]) assert_int_equal(recs_observer_next(observers[i], &event), hears);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(the_inline_calls_give_events_from_the_moment_of_observing),
        RUN(a_spawn_by_archetype_gives_events),
        RUN(an_events_value_outlasts_further_calls),
        RUN(an_events_value_is_aligned),
        RUN(a_reaction_waits_for_the_end_of_an_iteration),
        RUN(a_reaction_may_free_its_own_observer),
        RUN(a_long_chain_of_reactions_takes_no_stack),
        RUN(a_reaction_that_lacks_memory_is_run_again),
        RUN(no_listener_is_made_in_a_frozen_world),
        RUN(threads_lose_no_event),
        RUN(observers_of_many_targets_come_and_go_and_each_hears_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
