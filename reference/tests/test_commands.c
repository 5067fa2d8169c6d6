/* What the battery cannot see of command buffers: memory, marks and misuse of the C API. */
#include "counting.h"
#include <recs/recs.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define assert_ok(call) assert_int_equal(call, RECS_OK)

typedef struct follower {
    recs_entity leader;
    uint64_t score;
} follower;

typedef struct stage {
    counting memory;
    recs_world *world;
    recs_command_pool *pool;
    recs_id number, follows, likes;
} stage;

static void open_stage(stage *self) {
    *self = (stage){0};
    self->world = recs_world_new(
        &(recs_world_desc){.initial_capacity = 16, .allocator = counting_allocator(&self->memory)});
    self->pool = recs_command_pool_new(self->world);
    self->number = RECS_COMPONENT(self->world, int);
    self->likes = RECS_TAG(self->world);
    size_t field = offsetof(follower, leader);
    self->follows =
        recs_component_new(self->world, &(recs_component_desc){.size = sizeof(follower),
                                                               .entity_fields = &field,
                                                               .entity_field_count = 1});
}

static void close_stage(stage *self) {
    assert_null(recs_validate(self->world));
    recs_command_pool_free(self->pool);
    recs_world_free(self->world);
    assert_int_equal(self->memory.bytes, 0);
}

static void placeholders_have_the_documented_bits(void **state) {
    (void)state;
    static const struct {
        int32_t buffer, local;
        uint64_t bits;
    } known[] = {
        {0, -1, 0x1},
        {0, 0, 0x0},
        {1, -2, 0x100000002},
        {2, -1000, 0x2000003E8},
        {1000, -INT32_MAX, 0x3E87FFFFFFF},
        {1, INT32_MIN, 0x180000000},
        {2, 1, 0x2FFFFFFFF},
        {0, INT32_MAX, 0x80000001},
        {INT32_MAX, -1, 0x7FFFFFFF00000001},
        {-1, 1, UINT64_MAX},
        {INT32_MIN, INT32_MIN, 0x8000000080000000},
    };
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++) {
        recs_placeholder made = recs_placeholder_make(known[i].buffer, known[i].local);
        assert_int_equal(made.bits, known[i].bits);
        assert_int_equal(recs_placeholder_buffer(made), known[i].buffer);
        assert_int_equal(recs_placeholder_local(made), known[i].local);
    }
}

static void only_marked_entities_in_declared_fields_are_resolved(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    recs_buffer buffer;
    recs_entity leader, marked, unmarked;
    assert_ok(recs_rent(s.pool, 0, &buffer));
    assert_ok(recs_defer_spawn(buffer, &leader));
    assert_false(recs_is_alive(s.world, leader));
    follower value = {leader, leader.bits};
    recs_value given = {s.follows, &value, sizeof value, 0};
    assert_ok(recs_defer_spawn_with(buffer, &given, 1, &marked));
    value.leader.bits = recs_placeholder_of(leader).bits;
    assert_ok(recs_defer_spawn_with(buffer, &given, 1, &unmarked));
    /* Marking must not turn this buffer id into 1. */
    assert_ok(recs_defer_destroy(buffer, recs_pending(recs_placeholder_make(INT32_MIN + 1, -1))));

    recs_flushed flushed;
    assert_ok(recs_flush_all(s.pool, &flushed));
    assert_int_equal(flushed.ran, 3);
    assert_int_equal(flushed.skipped, 1);
    const follower *stored = recs_get(s.world, recs_resolve(s.pool, marked), s.follows);
    assert_int_equal(stored->leader.bits, flushed.spawned[0].entity.bits);
    assert_int_equal(stored->score, leader.bits);
    stored = recs_get(s.world, recs_resolve(s.pool, unmarked), s.follows);
    assert_int_equal(stored->leader.bits, recs_placeholder_of(leader).bits);
    close_stage(&s);
}

static void placeholders_resolve_past_skipped_spawns(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    recs_buffer buffer;
    recs_entity pending[40];
    assert_ok(recs_rent(s.pool, 0, &buffer));
    for (int i = 0; i < 40; i++) {
        recs_value value = {s.number, &i, i % 3 ? sizeof i : 1, 0};
        assert_ok(recs_defer_spawn_with(buffer, &value, 1, &pending[i]));
    }
    assert_ok(recs_flush_all(s.pool, NULL));
    for (int i = 0; i < 40; i++) {
        const int *number = recs_get(s.world, recs_resolve(s.pool, pending[i]), s.number);
        assert_int_equal(number ? *number : -1, i % 3 ? i : -1);
    }
    close_stage(&s);
}

static void a_returned_buffer_never_reaches_the_next_renter(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    recs_buffer stale, fresh;
    assert_ok(recs_rent(s.pool, 1, &stale));
    recs_return(s.pool, 1);
    assert_ok(recs_rent(s.pool, 2, &fresh));
    assert_int_equal(recs_defer_spawn(stale, NULL), RECS_NOT_RENTED);
    assert_int_equal(recs_defer_add(stale, RECS_NULL, recs_pair(s.likes, RECS_ANY)),
                     RECS_NOT_RENTED);
    assert_int_equal(recs_defer_add(fresh, RECS_NULL, recs_pair(s.likes, RECS_ANY)), RECS_WILDCARD);
    assert_int_equal(recs_defer_destroy((recs_buffer){0}, RECS_NULL), RECS_NOT_RENTED);
    assert_int_equal(recs_rent(s.pool, 2, &stale), RECS_ALREADY_RENTED);
    assert_int_equal(recs_queued_count(s.pool), 0);
    assert_int_equal(recs_buffer_id(s.pool, 2), 2);
    close_stage(&s);
}

enum { CHAIN = 300 };

/* Two systems spawn a chain: each link has its number, follows the one before and likes it. */
static void record_chain(stage *s, int32_t first_system) {
    recs_buffer buffers[2];
    assert_ok(recs_rent(s->pool, first_system + 1, &buffers[1]));
    assert_ok(recs_rent(s->pool, first_system, &buffers[0]));
    follower link = {RECS_NULL, 0};
    for (int i = 0; i < CHAIN; i++) {
        recs_buffer buffer = buffers[i >= CHAIN / 2];
        recs_value value = {s->follows, &link, sizeof link, 0};
        recs_entity entity;
        assert_ok(recs_defer_spawn_with(buffer, &value, 1, &entity));
        assert_ok(recs_defer_set(buffer, entity, s->number, &i, sizeof i));
        if (i % 50 == 1)
            assert_ok(recs_defer_add(buffer, entity, recs_pair(s->likes, link.leader)));
        link.leader = entity;
    }
}

static void assert_chain(const stage *s, const recs_flushed *flushed) {
    assert_int_equal(flushed->spawned_count, CHAIN);
    assert_int_equal(flushed->skipped, 0);
    assert_int_equal(recs_count_all(s->world), CHAIN);
    recs_entity previous = RECS_NULL;
    for (int i = 0; i < CHAIN; i++) {
        recs_entity entity = flushed->spawned[i].entity;
        assert_int_equal(*(const int *)recs_get(s->world, entity, s->number), i);
        assert_int_equal(((const follower *)recs_get(s->world, entity, s->follows))->leader.bits,
                         previous.bits);
        assert_int_equal(recs_has(s->world, entity, recs_pair(s->likes, previous)), i % 50 == 1);
        previous = entity;
    }
}

static void recording_allocates_nothing_once_warm(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    record_chain(&s, 0);
    assert_ok(recs_flush_all(s.pool, NULL));
    size_t warm = s.memory.allocations;
    for (int32_t system = 0; system < 100; system++) {
        record_chain(&s, system);
        recs_return(s.pool, system);
        recs_return(s.pool, system + 1);
    }
    assert_int_equal(s.memory.allocations, warm);
    close_stage(&s);
}

static void a_flush_resumes_after_any_failed_allocation(void **state) {
    (void)state;
    size_t stops = 0;
    for (bool stopped = true; stopped; stops += stopped) {
        stage s;
        open_stage(&s);
        record_chain(&s, 0);
        s.memory.fail_in = stops + 1;
        recs_flushed flushed;
        recs_status status = recs_flush_all(s.pool, &flushed);
        stopped = s.memory.failures != 0;
        if (status != RECS_OK) {
            assert_int_equal(status, RECS_NO_MEMORY);
            assert_true(recs_queued_count(s.pool) > 0);
            assert_ok(recs_flush_all(s.pool, &flushed));
        }
        assert_chain(&s, &flushed);
        assert_int_equal(recs_rented_count(s.pool), 0);
        close_stage(&s);
    }
    assert_true(stops > 10);
}

static void a_resumed_flush_keeps_to_its_own_buffers(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    record_chain(&s, 0);
    s.memory.fail_in = 4;
    assert_int_equal(recs_flush_all(s.pool, NULL), RECS_NO_MEMORY);

    recs_buffer late;
    recs_return(s.pool, 1);
    assert_ok(recs_rent(s.pool, 1, &late));
    assert_ok(recs_defer_spawn(late, NULL));
    recs_flushed flushed;
    assert_ok(recs_flush_all(s.pool, &flushed));
    assert_int_equal(flushed.spawned_count, CHAIN / 2);
    assert_int_equal(recs_queued_count(s.pool), 1);
    close_stage(&s);
}

static void a_failed_rent_or_record_changes_nothing(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    recs_buffer buffer;
    recs_entity pending;
    for (size_t nth = 1; nth <= 2; nth++) {
        s.memory.fail_in = nth;
        assert_int_equal(recs_rent(s.pool, 0, &buffer), RECS_NO_MEMORY);
    }
    assert_ok(recs_rent(s.pool, 0, &buffer));
    s.memory.fail_in = 1;
    assert_int_equal(recs_defer_spawn(buffer, &pending), RECS_NO_MEMORY);
    assert_int_equal(recs_queued_count(s.pool), 0);
    assert_ok(recs_defer_spawn(buffer, &pending));
    assert_int_equal(recs_placeholder_of(pending).bits, recs_placeholder_make(1, -1).bits);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placeholders_have_the_documented_bits),
        cmocka_unit_test(only_marked_entities_in_declared_fields_are_resolved),
        cmocka_unit_test(placeholders_resolve_past_skipped_spawns),
        cmocka_unit_test(a_returned_buffer_never_reaches_the_next_renter),
        cmocka_unit_test(recording_allocates_nothing_once_warm),
        cmocka_unit_test(a_flush_resumes_after_any_failed_allocation),
        cmocka_unit_test(a_resumed_flush_keeps_to_its_own_buffers),
        cmocka_unit_test(a_failed_rent_or_record_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
