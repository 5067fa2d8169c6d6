/* The short ways past the journal, and worlds with many listeners. */
#include "fixture.h"

enum { MANY = 3000 };

static size_t drain(recs_observer *observer) {
    size_t count = 0;
    for (recs_event event; recs_observer_next(observer, &event);) count++;
    return count;
}

static void expect(recs_observer *observer, recs_entity entity, recs_id id, int value) {
    recs_event event = {0};
    assert_true(recs_observer_next(observer, &event));
    assert_int_equal(event.entity.bits, entity.bits);
    assert_memory_equal(&event.id, &id, sizeof id);
    assert_int_equal(event.value ? *(const int *)event.value : -1, value);
}

static size_t poll_count(recs_tracker *tracker) {
    recs_entities changed = {0};
    ASSERT_OK(recs_poll(tracker, &changed));
    size_t count = changed.count;
    for (size_t i = 0; i < count; i++) assert_true(recs_is_alive(world, changed.items[i]));
    recs_entities_free(world, &changed);
    return count;
}

static recs_entity spawn_as(recs_archetype *archetype, int first, int second) {
    recs_entity entity;
    ASSERT_OK(recs_spawn_as(archetype, (recs_data[]){{INT(first)}, {INT(second)}}, 2, &entity));
    return entity;
}

/* The first turn makes the room and the edges that the later ones use. */
TEST(each_call_gives_the_same_events_once_there_is_room) {
    recs_archetype *shape = recs_archetype_new(world, (recs_id[]){a, b, tag}, 3);
    recs_observer *adds = recs_observe(world, RECS_ON_ADD, b);
    recs_observer *sets = recs_observe(world, RECS_ON_SET, b);
    recs_observer *losses = recs_observe(world, RECS_ON_REMOVE, b);
    recs_observer *tag_sets = recs_observe(world, RECS_ON_SET, tag);
    recs_tracker *changes = recs_track(world, RECS_TRACK_CHANGED, b);
    for (int turn = 0; turn < 3; turn++) {
        recs_entity e = spawn_as(shape, 1, 2), neighbour = spawn_with(b, 4);
        assert_int_equal(poll_count(changes), 2);
        ASSERT_OK(recs_set(world, e, b, INT(5)));
        assert_int_equal(poll_count(changes), 1);
        ASSERT_OK(recs_remove(world, e, b));
        ASSERT_OK(recs_add(world, e, b));
        ASSERT_OK(recs_remove(world, e, b));
        ASSERT_OK(recs_set(world, e, b, INT(6)));
        ASSERT_OK(recs_destroy(world, neighbour));
        ASSERT_OK(recs_destroy(world, e));
        assert_int_equal(poll_count(changes), 0);
        ASSERT_OK(recs_destroy(world, spawn_holding(b)));

        assert_int_equal(drain(adds), 5);
        expect(sets, e, b, 2);
        expect(sets, neighbour, b, 4);
        expect(sets, e, b, 5);
        expect(sets, e, b, 6);
        expect(losses, e, b, 5);
        expect(losses, e, b, 0);
        expect(losses, neighbour, b, 4);
        expect(losses, e, b, 6);
        assert_int_equal(drain(losses), 1);
        assert_int_equal(drain(sets) + drain(tag_sets), 0);
    }
}

/* A notice would have to be kept somewhere, and a bulk call leaves no journal behind. */
TEST(a_destroy_whose_log_has_room_needs_no_memory) {
    static recs_entity entities[2 * MANY];
    recs_observer *losses = recs_observe(world, RECS_ON_REMOVE, a);
    ASSERT_OK(recs_spawn_many(world, LENGTH(entities), &(recs_value){.id = a}, 1, entities));
    ASSERT_OK(recs_destroy_many(world, entities + MANY, MANY));
    assert_int_equal(drain(losses), MANY);
    size_t allocations = counter.allocations;
    for (size_t i = 0; i < MANY; i++) ASSERT_OK(recs_destroy(world, entities[i]));
    assert_int_equal(counter.allocations, allocations);
    assert_int_equal(drain(losses), MANY);
}

TEST(a_destroy_whose_log_cannot_grow_changes_nothing) {
    recs_observer *losses = recs_observe(world, RECS_ON_REMOVE, a);
    size_t refusals = 0;
    for (int i = 0; i < 100; i++) {
        recs_entity e = spawn_with(a, i);
        counter.fail_in = 1;
        recs_status status = recs_destroy(world, e);
        counter.fail_in = 0;
        assert_int_equal(recs_is_alive(world, e), status == RECS_NO_MEMORY);
        refusals += status != RECS_OK;
        if (status != RECS_OK) ASSERT_OK(recs_destroy(world, e));
    }
    assert_true(refusals > 1);
    assert_int_equal(refusals, counter.failures);
    assert_int_equal(drain(losses), 100);
}

TEST(a_table_that_was_quiet_is_heard_by_a_later_observer) {
    recs_observe(world, RECS_ON_REMOVE, b);
    /* Around the number of listeners at which the epoch comes round. */
    for (int between = UINT16_MAX - 2; between <= UINT16_MAX; between++) {
        recs_id type = RECS_COMPONENT(world, int);
        ASSERT_OK(recs_destroy(world, spawn_with(type, 1)));
        for (int i = 0; i < between; i++) recs_observer_free(recs_observe(world, RECS_ON_ADD, b));
        recs_observer *losses = recs_observe(world, RECS_ON_REMOVE, type);
        ASSERT_OK(recs_destroy(world, spawn_with(type, 2)));
        assert_int_equal(drain(losses), 1);
    }
}

TEST(an_audience_follows_the_observers_that_come_and_go) {
    recs_observer *observers[10];
    for (size_t count = 1; count <= LENGTH(observers); count++) {
        observers[count - 1] = recs_observe(world, RECS_ON_REMOVE, a);
        for (int turn = 0; turn < 3; turn++) {
            ASSERT_OK(recs_destroy(world, spawn_with(a, 1)));
            for (size_t i = 0; i < count; i++) assert_int_equal(drain(observers[i]), 1);
        }
    }
    for (size_t gone = 0; gone + 1 < LENGTH(observers); gone++) {
        recs_observer_free(observers[gone]);
        ASSERT_OK(recs_destroy(world, spawn_with(a, 1)));
        assert_int_equal(drain(observers[LENGTH(observers) - 1]), 1);
    }
}

TEST(a_destroy_is_heard_of_in_pools) {
    recs_id follows = component((recs_component_desc){.pooled_pairs = true});
    recs_id pair = recs_pair(follows, spawn());
    recs_observer *of_pool = recs_observe(world, RECS_ON_REMOVE, pooled);
    recs_observer *of_pair = recs_observe(world, RECS_ON_REMOVE, pair);
    ASSERT_OK(recs_destroy(world, spawn_holding(pooled)));
    ASSERT_OK(recs_destroy(world, spawn_holding(pair)));
    assert_int_equal(drain(of_pool), 1);
    assert_int_equal(drain(of_pair), 1);
}

TEST(a_log_that_is_never_empty_stays_small) {
    recs_observer *sets = recs_observe(world, RECS_ON_SET, a);
    recs_entity e = spawn_with(a, 0);
    size_t bytes = counter.bytes;
    for (int i = 0; i < MANY; i++) {
        ASSERT_OK(recs_set(world, e, a, INT(i + 1)));
        expect(sets, e, a, i);
    }
    assert_true(counter.bytes < bytes + 256);
}

static void write_by_lookup(const recs_lookup *lookup, recs_entity entity) {
    *(int *)recs_lookup_get_tracked(lookup, entity) = 7;
    assert_int_equal(value_of(entity, a), 7);
}

TEST(a_lookup_marks_for_the_trackers_of_the_moment) {
    recs_entity e = spawn_with(a, 1);
    recs_tracker *first = recs_track(world, RECS_TRACK_CHANGED, a);
    /* These move the marks. */
    ASSERT_OK(recs_spawn_many(world, 3 * (size_t)MANY, &(recs_value){.id = a}, 1, NULL));
    assert_int_equal(poll_count(first), 3 * MANY);
    const recs_lookup lookup = recs_lookup_of(world, a);
    write_by_lookup(&lookup, e);
    assert_int_equal(poll_count(first), 1);
    recs_tracker *second = recs_track(world, RECS_TRACK_CHANGED, a);
    write_by_lookup(&lookup, e);
    assert_int_equal(poll_count(first) + poll_count(second), 2);
    recs_tracker_free(first);
    write_by_lookup(&lookup, e);
    assert_int_equal(poll_count(second), 1);
    recs_tracker_free(second);
    write_by_lookup(&lookup, e);
}

enum { REACTORS = 100 };

static recs_observer *reactors[REACTORS];
static int last_turn, reactions;

static recs_status take_turn(void *own, recs_world *in, const recs_event *event) {
    (void)in;
    int turn = *(const int *)event->value * REACTORS + (int)((recs_observer **)own - reactors);
    assert_true(turn > last_turn);
    last_turn = turn;
    reactions++;
    if (turn == REACTORS + 10) recs_observer_free(reactors[50]);
    return RECS_OK;
}

TEST(reactions_run_by_the_age_of_the_event_and_then_of_the_observer) {
    for (size_t i = 0; i < REACTORS; i++) {
        recs_observer_desc desc = {RECS_ON_SET, a, take_turn, (void *)&reactors[i]};
        ASSERT_OK(recs_observer_create(world, &desc, &reactors[i]));
    }
    const int values[] = {1, 2, 3};
    ASSERT_OK(
        recs_spawn_many(world, 3, &(recs_value){a, values, sizeof(int), sizeof(int)}, 1, NULL));
    assert_int_equal(reactions, 3 * (REACTORS - 1));
}

TEST(a_thousand_observers_take_memory_by_their_events) {
    static recs_id types[1000];
    static recs_observer *observers[LENGTH(types)];
    static recs_entity holders[LENGTH(types)];
    for (size_t i = 0; i < LENGTH(types); i++) {
        types[i] = RECS_COMPONENT(world, int);
        holders[i] = spawn_with(types[i], 0);
    }
    size_t bytes = counter.bytes;
    for (size_t i = 0; i < LENGTH(types); i++)
        observers[i] = recs_observe(world, RECS_ON_SET, types[i]);
    for (size_t i = 0; i < LENGTH(types); i++) {
        for (int turn = 0; turn < 8; turn++)
            ASSERT_OK(recs_set(world, holders[i], types[i], INT(1)));
    }
    assert_true(counter.bytes - bytes < 420 * LENGTH(types));
    for (size_t i = 0; i < LENGTH(types); i++) assert_int_equal(drain(observers[i]), 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(each_call_gives_the_same_events_once_there_is_room),
        RUN(a_destroy_whose_log_has_room_needs_no_memory),
        RUN(a_destroy_whose_log_cannot_grow_changes_nothing),
        RUN(a_table_that_was_quiet_is_heard_by_a_later_observer),
        RUN(an_audience_follows_the_observers_that_come_and_go),
        RUN(a_destroy_is_heard_of_in_pools),
        RUN(a_log_that_is_never_empty_stays_small),
        RUN(a_lookup_marks_for_the_trackers_of_the_moment),
        RUN(reactions_run_by_the_age_of_the_event_and_then_of_the_observer),
        RUN(a_thousand_observers_take_memory_by_their_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
