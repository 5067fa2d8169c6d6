/* What the battery cannot say: which calls the model holds back from a library, and which answers
 * it leaves open. The battery itself checks the rest of the model. */
#include "conformance/model/model.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static const ecsuite_id A = {.type = ECSUITE_TYPE_A};
static const ecsuite_id B = {.type = ECSUITE_TYPE_B};
static const ecsuite_term ALL_OF_A = {.id.type = ECSUITE_TYPE_A};

static struct {
    claims library;
    model *model;
    call_object world;
    reply result;
} the;

static ecsuite_status send(call request) {
    if (!request.world) request.world = the.world;
    backend_call(model_backend(the.model), &request, &the.result);
    return the.result.status;
}

static int64_t ask(call request) {
    assert_int_equal(send(request), ECSUITE_OK);
    assert_null(model_last(the.model)->undefined);
    return the.result.number;
}

static void assert_undefined(call request) {
    assert_int_equal(send(request), ECSUITE_UNSUPPORTED);
    assert_non_null(model_last(the.model)->undefined);
}

static void declare(const char *topic, const char *value) {
    problem why;
    assert_true(claims_declare(&the.library, topic, value, "this test", &why));
}

static void open_world(void) {
    the.model = model_open(&the.library);
    the.world = (call_object)ask((call){.op = OP_WORLD_NEW});
    uint32_t types[] = {ECSUITE_TYPE_A, ECSUITE_TYPE_B, ECSUITE_TYPE_PART_OF};
    for (size_t i = 0; i < 3; i++) ask((call){.op = OP_DEFINE, .id.type = types[i]});
}

static int set_up(void **state) {
    (void)state;
    claims_init(&the.library, "test", "1", "test");
    claims_grant_all(&the.library);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    model_close(the.model);
    reply_free(&the.result);
    return 0;
}

static ecsuite_entity spawn_with_a(int64_t number) {
    call_value value = {.id = A, .number = number};
    return (ecsuite_entity)ask((call){.op = OP_SPAWN, .values = &value, .value_count = 1});
}

static call on(operation op, ecsuite_entity entity, ecsuite_id id) {
    return (call){.op = op, .entity = entity, .id = id};
}

static call destroy(ecsuite_entity entity) {
    return (call){.op = OP_DESTROY, .entity = entity};
}

static call alive(ecsuite_entity entity) {
    return (call){.op = OP_ALIVE, .entity = entity};
}

static ecsuite_id part_of(ecsuite_entity target) {
    return (ecsuite_id){.type = ECSUITE_TYPE_PART_OF, .form = ECSUITE_PAIR, .target = target};
}

static void enqueue(call command) {
    ask((call){.op = OP_RECORD, .inner = &command});
}

static void only_the_choices_that_decide_a_call_are_run_into(void **state) {
    (void)state;
    declare("remove-missing", "undefined");
    open_world();
    ecsuite_entity e = spawn_with_a(1);
    ask(on(OP_REMOVE, e, A));
    assert_false(model_ran_into(the.model, CHOICE_REMOVE_MISSING));
    assert_undefined(on(OP_REMOVE, e, A));
    assert_true(model_ran_into(the.model, CHOICE_REMOVE_MISSING));
    assert_false(model_ran_into(the.model, CHOICE_ADD_EXISTING));
}

static void an_uninitialised_value_is_unknown_until_it_is_set(void **state) {
    (void)state;
    declare("new-value", "uninitialised");
    open_world();
    ecsuite_entity e = spawn_with_a(1);
    ask(on(OP_ADD, e, B));
    ask(on(OP_GET, e, B));
    assert_true(model_last(the.model)->number_unknown);

    call query = {.op = OP_QUERY, .terms = (ecsuite_term[]){{.id = A}, {.id = B}}, .term_count = 2};
    ask(query);
    assert_false(model_last(the.model)->numbers_unknown[0]);
    assert_true(model_last(the.model)->numbers_unknown[1]);

    ask((call){.op = OP_SET, .entity = e, .values = &(call_value){.id = B}, .value_count = 1});
    ask(query);
    assert_null(model_last(the.model)->numbers_unknown);
}

static void a_dead_handle_is_dropped_once_its_slot_may_have_wrapped(void **state) {
    (void)state;
    declare("slot-reuses", "1");
    open_world();
    ecsuite_entity first = spawn_with_a(1);
    ask(destroy(first));
    ecsuite_entity second = spawn_with_a(2);
    spawn_with_a(3);
    assert_false(ask(alive(first)));
    assert_int_equal(model_peak(the.model, DECLARED_SLOT_REUSES), 1);

    ask(destroy(second));
    spawn_with_a(4);
    assert_undefined(alive(first));
    assert_false(ask(alive(second)));
}

static void handles_that_may_repeat_are_dropped_at_a_reset(void **state) {
    (void)state;
    declare("handles-after-reset", "may-repeat");
    open_world();
    ecsuite_entity before = spawn_with_a(1);
    ask((call){.op = OP_RESET});
    assert_undefined(alive(before));
    assert_true(ask(alive(spawn_with_a(2))));
}

static void a_loss_under_a_handle_that_may_repeat_is_not_polled(void **state) {
    (void)state;
    declare("handles-after-reset", "may-repeat");
    open_world();
    call_object tracker = (call_object)ask((call){.op = OP_TRACK,
                                                  .number = ECSUITE_TRACK_REMOVED,
                                                  .id = A,
                                                  .terms = &ALL_OF_A,
                                                  .term_count = 1});
    call poll = {.op = OP_POLL, .object = tracker};
    ask(on(OP_DESTROY, spawn_with_a(1), A));
    ask(poll);
    ask(on(OP_DESTROY, spawn_with_a(2), A));
    ask((call){.op = OP_RESET});
    spawn_with_a(3);
    assert_undefined(poll);
}

static void an_undefined_flush_changes_nothing(void **state) {
    (void)state;
    declare("dead-deferred", "undefined");
    open_world();
    ecsuite_entity e = spawn_with_a(1);
    ask((call){.op = OP_RENT});
    enqueue((call){.op = OP_SPAWN});
    enqueue(destroy(e));
    enqueue(on(OP_ADD, e, B));

    assert_undefined((call){.op = OP_FLUSH_ALL});
    assert_int_equal(ask(on(OP_GET, e, A)), 1);
    assert_int_equal(ask((call){.op = OP_COUNT}), 1);
    assert_int_equal(ask((call){.op = OP_QUEUED}), 3);
}

static void batched_order_leaves_a_queued_entity_open(void **state) {
    (void)state;
    declare("deferred-order", "batched");
    open_world();
    ecsuite_entity e = spawn_with_a(1);
    call_value two = {.id = A, .number = 2};
    ask((call){.op = OP_RENT});
    enqueue((call){.op = OP_SET, .entity = e, .values = &two, .value_count = 1});
    ask(on(OP_GET, e, A));
    assert_true(model_last(the.model)->number_unknown);
    assert_undefined(on(OP_ADD, e, B));

    ask((call){.op = OP_FLUSH_ALL});
    assert_int_equal(ask(on(OP_GET, e, A)), 2);
    assert_false(model_last(the.model)->number_unknown);
    assert_false(ask(on(OP_HAS, e, B)));
}

static void batched_order_holds_back_a_drop_of_a_dying_parent(void **state) {
    (void)state;
    declare("deferred-order", "batched");
    open_world();
    const ecsuite_id any_parent = {.type = ECSUITE_TYPE_PART_OF, .form = ECSUITE_PAIR_ANY_TARGET};
    const operation drops[] = {OP_REMOVE, OP_CLEAR};
    for (size_t i = 0; i < 2; i++) {
        ecsuite_entity parent = spawn_with_a(1), child = spawn_with_a(2);
        ask(on(OP_ADD, child,
               (ecsuite_id){.type = ECSUITE_TYPE_PART_OF, .form = ECSUITE_PAIR, .target = parent}));
        ask((call){.op = OP_RENT});
        enqueue((call){.op = OP_DESTROY, .entity = parent});
        enqueue(on(drops[i], child, any_parent));
        assert_undefined((call){.op = OP_FLUSH_ALL});
        ask((call){.op = OP_RETURN});
    }
}

static void cycles_and_deep_chains_are_held_back(void **state) {
    (void)state;
    declare("cascade-cycles", "undefined");
    declare("cascade-depth", "2");
    open_world();
    ecsuite_entity e[4];
    for (size_t i = 0; i < 4; i++) e[i] = spawn_with_a(0);
    ask(on(OP_ADD, e[1], part_of(e[0])));
    ask(on(OP_ADD, e[3], part_of(e[2])));
    assert_undefined(on(OP_ADD, e[0], part_of(e[1])));
    assert_true(model_ran_into(the.model, CHOICE_CASCADE_CYCLES));
    assert_undefined(on(OP_ADD, e[2], part_of(e[1])));
    assert_int_equal(model_peak(the.model, DECLARED_CASCADE_DEPTH), 3);
    ask(on(OP_ADD, e[2], part_of(e[0])));
}

static void an_iteration_may_not_destroy_what_it_has_yet_to_visit(void **state) {
    (void)state;
    declare("iteration-changes", "current");
    open_world();
    ecsuite_entity parent = spawn_with_a(1);
    ecsuite_entity child = spawn_with_a(2);
    ask(on(OP_ADD, child, part_of(parent)));
    call each = destroy(0);
    call iterate = {.op = OP_ITERATE, .terms = &ALL_OF_A, .term_count = 1, .inner = &each};
    assert_undefined(iterate);
    assert_true(model_is_alive(the.model, the.world, parent));

    ask(on(OP_REMOVE, child, part_of(parent)));
    ask(iterate);
    assert_int_equal(ask((call){.op = OP_COUNT}), 0);
}

static void a_cascade_may_not_race_an_iteration(void **state) {
    (void)state;
    declare("iteration-changes", "any");
    open_world();
    /* The model visits the child first, so only the order of a library could show the race. */
    ecsuite_entity child = spawn_with_a(1), top = spawn_with_a(2);
    ecsuite_entity between = (ecsuite_entity)ask((call){.op = OP_SPAWN});
    call each = destroy(0);
    call iterate = {.op = OP_ITERATE, .terms = &ALL_OF_A, .term_count = 1, .inner = &each};
    ask(on(OP_ADD, child, part_of(top)));
    assert_undefined(iterate);
    assert_true(model_ran_into(the.model, CHOICE_ITERATION_CHANGES));

    ask(on(OP_REMOVE, child, part_of(top)));
    ask(on(OP_ADD, child, part_of(between)));
    ask(on(OP_ADD, between, part_of(top)));
    assert_undefined(iterate);

    ask(on(OP_REMOVE, between, part_of(top)));
    ask(iterate);
    assert_int_equal(ask((call){.op = OP_COUNT}), 1);
}

static void abandoned_commands_leave_the_ledger_open(void **state) {
    (void)state;
    declare("unflushed-commands", "unspecified");
    open_world();
    call_object other = (call_object)ask((call){.op = OP_WORLD_NEW});
    ask((call){.op = OP_RENT});
    enqueue((call){.op = OP_SPAWN});
    ask((call){.op = OP_LEDGER, .world = other});
    ask((call){.op = OP_WORLD_FREE});
    assert_undefined((call){.op = OP_LEDGER, .world = other});
}

static void a_library_without_a_pool_gets_one_buffer(void **state) {
    (void)state;
    the.library.features[FEATURE_COMMAND_POOL] = false;
    the.library.features[FEATURE_SEVERAL_BUFFERS] = false;
    open_world();
    ask((call){.op = OP_RENT, .number = 1});
    assert_undefined((call){.op = OP_RENT, .number = 2});
    assert_false(model_is_rented(the.model, the.world, 2));
}

static void a_view_takes_only_the_calls_of_its_kind(void **state) {
    (void)state;
    open_world();
    ecsuite_entity e = spawn_with_a(1);
    call_object t = (call_object)ask((call){.op = OP_BEGIN});
    call_object handle = (call_object)ask((call){.op = OP_OPEN, .world = t, .entity = e});
    assert_undefined((call){.op = OP_RESET, .world = t});
    assert_undefined((call){.op = OP_DISABLE, .world = handle, .entity = e, .id = A});
    assert_undefined((call){.op = OP_RELEASE, .world = t});
    assert_true(model_is_open(the.model, handle));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(only_the_choices_that_decide_a_call_are_run_into),
        TEST(an_uninitialised_value_is_unknown_until_it_is_set),
        TEST(a_dead_handle_is_dropped_once_its_slot_may_have_wrapped),
        TEST(handles_that_may_repeat_are_dropped_at_a_reset),
        TEST(a_loss_under_a_handle_that_may_repeat_is_not_polled),
        TEST(an_undefined_flush_changes_nothing),
        TEST(batched_order_leaves_a_queued_entity_open),
        TEST(batched_order_holds_back_a_drop_of_a_dying_parent),
        TEST(cycles_and_deep_chains_are_held_back),
        TEST(an_iteration_may_not_destroy_what_it_has_yet_to_visit),
        TEST(a_cascade_may_not_race_an_iteration),
        TEST(abandoned_commands_leave_the_ledger_open),
        TEST(a_library_without_a_pool_gets_one_buffer),
        TEST(a_view_takes_only_the_calls_of_its_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
