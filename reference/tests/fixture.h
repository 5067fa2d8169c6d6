/* A world with a few components, which is validated and checked for leaks after each test. */
#ifndef RECS_TESTS_FIXTURE_H
#define RECS_TESTS_FIXTURE_H

#include "counting.h"
#include <recs/recs.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define ASSERT_STATUS(call, status)                                                                \
    assert_string_equal(recs_status_name(call), recs_status_name(status))
#define ASSERT_OK(call) ASSERT_STATUS(call, RECS_OK)
#define INT(number) &(int){number}, sizeof(int)
#define TERMS(...) (&(recs_query_desc){__VA_ARGS__})
#define LENGTH(array) (sizeof(array) / sizeof *(array))

static counting counter;
static recs_world *world;
static recs_id a, b, tag, pooled, in_place, listed; /* all ints but the tag */
static recs_id likes, owes, part_of, child_of; /* plain, an int, cascading, and exclusive too */

static inline recs_id component(recs_component_desc desc) {
    recs_id id;
    ASSERT_OK(recs_component_create(world, &desc, &id));
    return id;
}

static inline void make_world(recs_world_desc desc) {
    ASSERT_OK(recs_world_create(&desc, &world));
    a = RECS_COMPONENT(world, int);
    b = RECS_COMPONENT(world, int);
    tag = RECS_TAG(world);
    pooled = RECS_POOL_COMPONENT(world, int);
    in_place =
        component((recs_component_desc){.size = 4, .mode = RECS_SINGLE_VERSION, .element_size = 4});
    listed = component((recs_component_desc){.size = 4, .element_size = 4});
    likes = RECS_TAG(world);
    owes = RECS_COMPONENT(world, int);
    part_of = component((recs_component_desc){.cascade = true});
    child_of = component((recs_component_desc){.cascade = true, .exclusive = true});
}

static inline void assert_valid(void) {
    const char *fault = recs_validate(world);
    if (fault) fail_msg("%s", fault);
}

static inline void replace_world(recs_world_desc desc) {
    recs_world_free(world);
    make_world(desc);
}

static inline int set_up(void **state) {
    (void)state;
    counter = (counting){0};
    make_world((recs_world_desc){.allocator = counting_allocator(&counter)});
    return 0;
}

static inline int tear_down(void **state) {
    (void)state;
    assert_valid();
    if (recs_world_settings(world).allocator.allocate) {
        assert_int_equal(recs_world_stats(world).bytes, counter.bytes);
    }
    recs_world_free(world);
    assert_int_equal(counter.bytes, 0);
    return 0;
}

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define RUN(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static inline recs_entity spawn(void) {
    recs_entity entity;
    ASSERT_OK(recs_spawn(world, &entity));
    return entity;
}

static inline recs_entity spawn_with(recs_id id, int number) {
    recs_entity entity;
    ASSERT_OK(recs_spawn_with(world, &(recs_value){id, INT(number), 0}, 1, &entity));
    return entity;
}

static inline recs_entity spawn_holding(recs_id id) {
    recs_entity entity;
    ASSERT_OK(recs_spawn_with(world, &(recs_value){.id = id}, 1, &entity));
    return entity;
}

static inline int value_of(recs_entity entity, recs_id id) {
    int number = 0;
    ASSERT_OK(recs_read(world, entity, id, &number, sizeof number));
    return number;
}

/* Also checks that a cached query, an uncached one and an iteration agree. */
static inline size_t count_of(const recs_query_desc *desc) {
    size_t count = 0, visited = 0;
    ASSERT_OK(recs_count_matching(world, desc, &count));
    recs_query *query = recs_query_new(world, desc);
    assert_int_equal(recs_query_count(query), count);
    for (recs_rows rows = recs_query_rows(query); recs_rows_next(&rows);) visited += rows.count;
    assert_int_equal(visited, count);
    recs_query_free(query);
    return count;
}

static inline recs_tx *begin(void) {
    recs_tx *tx;
    ASSERT_OK(recs_tx_begin(world, &tx));
    return tx;
}

static inline void commit(recs_tx *tx, recs_status expected) {
    ASSERT_STATUS(recs_tx_commit(tx), expected);
    recs_tx_free(tx);
}

static inline int value_in(const recs_tx *tx, recs_entity entity, recs_id id) {
    int number = 0;
    ASSERT_OK(recs_tx_read(tx, entity, id, &number, sizeof number));
    return number;
}

static inline bool lives_in(const recs_tx *tx, recs_entity entity) {
    bool alive = false;
    ASSERT_OK(recs_tx_is_alive(tx, entity, &alive));
    return alive;
}

static inline recs_handle_mut open_mut(recs_tx *tx, recs_entity entity) {
    recs_handle_mut handle;
    ASSERT_OK(recs_tx_open_mut(tx, entity, &handle));
    return handle;
}

#endif
