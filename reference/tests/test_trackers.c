/* What the battery cannot say of trackers: each of recs's ways to write, and threads. */
#include "fixture.h"

#include <pthread.h>

static size_t polled(recs_tracker *tracker) {
    recs_entities changed = {0};
    ASSERT_OK(recs_poll(tracker, &changed));
    size_t count = changed.count;
    recs_entities_free(world, &changed);
    return count;
}

TEST(a_pointer_for_writing_is_a_change_and_one_for_reading_is_not) {
    const recs_id ids[] = {a, pooled, in_place, recs_pair(owes, spawn())};
    for (size_t i = 0; i < LENGTH(ids); i++) {
        recs_entity e = spawn_with(ids[i], 1);
        spawn_with(ids[i], 2);
        recs_tracker *tracker = recs_track(world, RECS_TRACK_CHANGED, ids[i]);
        assert_non_null(recs_get(world, e, ids[i]));
        assert_int_equal(polled(tracker), 0);
        *(int *)recs_get_mut(world, e, ids[i]) = 3;
        assert_int_equal(polled(tracker), 1);
    }
}

TEST(only_the_column_that_is_asked_for_writing_changes) {
    for (int i = 0; i < 70; i++) ASSERT_OK(recs_add(world, spawn_with(a, i), b));
    spawn_with(a, 0);
    recs_query *query = recs_query_new(world, TERMS(.all = {a, b}));
    assert_int_equal(recs_query_count(query), 70);
    recs_tracker *of_a = recs_track(world, RECS_TRACK_CHANGED, a);
    recs_tracker *of_b = recs_track(world, RECS_TRACK_CHANGED, b);
    for (recs_rows rows = recs_query_rows(query); recs_rows_next(&rows);) {
        *(int *)recs_column(&rows, 0) = *(const int *)recs_column_const(&rows, 1);
    }
    assert_int_equal(polled(of_a), 70);
    assert_int_equal(polled(of_b), 0);
}

TEST(a_poll_in_an_iteration_is_refused) {
    spawn_with(a, 1);
    recs_tracker *tracker = recs_track(world, RECS_TRACK_CHANGED, a);
    recs_entities changed = {0};
    recs_rows rows = recs_query_rows(recs_query_new(world, TERMS(.all = {a})));
    assert_true(recs_rows_next(&rows));
    assert_non_null(recs_column(&rows, 0));
    ASSERT_STATUS(recs_poll(tracker, &changed), RECS_ITERATING);
    recs_rows_end(&rows);
    assert_int_equal(polled(tracker), 1);
}

TEST(a_poll_without_memory_forgets_nothing) {
    recs_tracker *tracker = recs_track(world, RECS_TRACK_ADDED, a);
    for (int i = 0; i < 100; i++) spawn_with(a, i);
    recs_entities changed = {0};
    counter.fail_in = 1;
    ASSERT_STATUS(recs_poll(tracker, &changed), RECS_NO_MEMORY);
    assert_int_equal(changed.count, 0);
    assert_int_equal(polled(tracker), 100);
}

TEST(a_tracker_that_is_never_polled_does_not_grow_with_writes) {
    recs_entity e = spawn_with(a, 1);
    recs_track(world, RECS_TRACK_CHANGED, a);
    ASSERT_OK(recs_set(world, e, a, INT(0)));
    size_t before = counter.bytes;
    for (int i = 0; i < 10000; i++) ASSERT_OK(recs_set(world, e, a, INT(i)));
    assert_int_equal(counter.bytes, before);
}

TEST(what_cannot_be_tracked_is_refused) {
    recs_tracker *tracker;
    ASSERT_STATUS(
        recs_tracker_create(world, &(recs_tracker_desc){.id = recs_pair(owes, RECS_ANY)}, &tracker),
        RECS_WILDCARD);
    ASSERT_STATUS(
        recs_tracker_create(
            world, &(recs_tracker_desc){.kind = RECS_TRACK_CHILDREN, .id = child_of}, &tracker),
        RECS_INVALID);
}

enum { THREADS = 4, ENTITIES = 2000 };
static recs_entity entities[ENTITIES];

/* Neighbours go to different threads, so that they share the words of the tracker's marks. */
static void *write_share(void *first) {
    for (recs_entity *e = first; e < entities + ENTITIES; e += THREADS)
        ++*(int *)recs_get_mut(world, *e, a);
    return NULL;
}

TEST(threads_lose_no_change) {
    for (size_t i = 0; i < ENTITIES; i++) entities[i] = spawn_with(a, 0);
    recs_tracker *tracker = recs_track(world, RECS_TRACK_CHANGED, a);
    ASSERT_OK(recs_freeze(world));
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, write_share, &entities[i]);
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    recs_thaw(world);
    assert_int_equal(polled(tracker), ENTITIES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_pointer_for_writing_is_a_change_and_one_for_reading_is_not),
        RUN(only_the_column_that_is_asked_for_writing_changes),
        RUN(a_poll_in_an_iteration_is_refused),
        RUN(a_poll_without_memory_forgets_nothing),
        RUN(a_tracker_that_is_never_polled_does_not_grow_with_writes),
        RUN(what_cannot_be_tracked_is_refused),
        RUN(threads_lose_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
