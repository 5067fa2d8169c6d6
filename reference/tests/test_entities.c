#include "fixture.h"

TEST(a_fresh_world_uses_only_slot_zero) {
    recs_world *fresh = recs_world_new(NULL);
    assert_int_equal(recs_world_stats(fresh).slots, 1);
    assert_false(recs_is_alive(fresh, RECS_NULL));
    RECS_TAG(fresh);
    assert_int_equal(recs_world_stats(fresh).slots, 2);
    assert_int_equal(recs_count_all(fresh), 0);
    recs_world_free(fresh);
    recs_world_free(NULL);
}

TEST(a_destroyed_handle_stays_dead_and_its_slot_starts_bare) {
    recs_entity old = spawn_with(a, 1);
    ASSERT_OK(recs_set(world, old, pooled, INT(2)));
    ASSERT_OK(recs_disable(world, old, a));
    ASSERT_OK(recs_destroy(world, old));
    recs_entity next = spawn_with(a, 3);
    assert_int_equal(recs_entity_index(next), recs_entity_index(old));
    ASSERT_OK(recs_destroy(world, old));
    assert_false(recs_is_alive(world, old));
    assert_false(recs_has(world, next, pooled));
    assert_int_equal(value_of(next, a), 3);
}

TEST(every_call_on_a_dead_or_made_up_handle_is_refused) {
    recs_entity live = spawn_with(pooled, 1), dead = spawn_with(a, 1);
    ASSERT_OK(recs_destroy(world, dead));
    const recs_entity handles[] = {dead,      {dead.bits + 1}, {live.bits | UINT64_C(1) << 63},
                                   RECS_NULL, RECS_ANY,        {UINT64_C(200) << 16}};
    for (size_t i = 0; i < LENGTH(handles); i++) {
        recs_entity entity = handles[i];
        assert_false(recs_is_alive(world, entity) || recs_has(world, entity, pooled));
        assert_null(recs_get(world, entity, a));
        assert_null(recs_get_mut(world, entity, a));
        ASSERT_STATUS(recs_probe(world, entity, a), RECS_DEAD);
        ASSERT_STATUS(recs_add(world, entity, pooled), RECS_DEAD);
        ASSERT_STATUS(recs_set(world, entity, pooled, INT(1)), RECS_DEAD);
        ASSERT_STATUS(recs_remove(world, entity, a), RECS_DEAD);
        ASSERT_STATUS(recs_clear(world, entity), RECS_DEAD);
        ASSERT_STATUS(recs_disable(world, entity, a), RECS_DEAD);
        ASSERT_STATUS(recs_ids(world, entity, NULL, 0, NULL), RECS_DEAD);
        ASSERT_STATUS(recs_table_of(world, entity, NULL), RECS_DEAD);
        ASSERT_STATUS(recs_probe_mask(world, entity, &(recs_mask){0}), RECS_DEAD);
        ASSERT_STATUS(recs_add(world, live, recs_pair(likes, entity)),
                      entity.bits == RECS_ANY.bits ? RECS_WILDCARD : RECS_DEAD);
        ASSERT_OK(recs_destroy(world, entity));
    }
    assert_int_equal(recs_count_all(world), 1);
}

TEST(a_slot_is_retired_before_its_generation_wraps) {
    recs_entity first = spawn(), entity = first;
    for (unsigned i = 0; i <= RECS_MAX_GENERATION; i++) {
        assert_int_equal(recs_entity_index(entity), recs_entity_index(first));
        ASSERT_OK(recs_destroy(world, entity));
        entity = spawn();
    }
    assert_int_not_equal(recs_entity_index(entity), recs_entity_index(first));
    assert_false(recs_is_alive(world, first));
    ASSERT_OK(recs_reset(world, RECS_RESET_KEEP_CAPACITY));
    assert_int_equal(recs_world_stats(world).retired_slots, 1);
}

TEST(a_bulk_spawn_takes_shared_packed_strided_and_zero_values) {
    enum { COUNT = 3000 };
    static int numbers[2 * COUNT];
    static recs_entity entities[COUNT];
    for (int i = 0; i < 2 * COUNT; i++) numbers[i] = i;
    ASSERT_OK(recs_destroy(world, spawn()));
    const recs_value values[] = {{a, INT(7), 0},          {b, numbers, 4, 4}, {owes, numbers, 4, 8},
                                 {pooled, numbers, 4, 4}, {.id = listed},     {.id = tag}};
    ASSERT_OK(recs_spawn_many(world, COUNT, values, LENGTH(values), entities));
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(value_of(entities[i], a), 7);
        assert_int_equal(value_of(entities[i], b), i);
        assert_int_equal(value_of(entities[i], owes), 2 * i);
        assert_int_equal(value_of(entities[i], pooled), i);
        assert_int_equal(value_of(entities[i], listed), 0);
    }
    entities[1] = entities[0];
    ASSERT_OK(recs_destroy_many(world, entities, COUNT));
    assert_int_equal(recs_count(world, tag), 1);
    assert_int_equal(recs_count(world, pooled), 1);
}

TEST(a_refused_spawn_makes_nothing) {
    recs_entity dead = spawn_with(a, 1);
    ASSERT_OK(recs_destroy(world, dead));
    ASSERT_STATUS(recs_spawn_with(world, &(recs_value){a, "x", 1, 0}, 1, NULL), RECS_INVALID);
    ASSERT_STATUS(recs_spawn_many(world, 0, &(recs_value){.id = recs_id_of(dead)}, 1, NULL),
                  RECS_DEAD);
    ASSERT_STATUS(recs_spawn_many(world, RECS_MAX_SLOTS, NULL, 0, NULL), RECS_LIMIT);
    ASSERT_STATUS(recs_spawn_many(world, SIZE_MAX, NULL, 0, NULL), RECS_OVERFLOW);
    assert_int_equal(recs_count_all(world), 0);
}

TEST(the_later_of_two_values_for_one_key_stays) {
    recs_entity first = spawn(), second = spawn(), entity;
    const recs_value values[] = {{a, INT(1), 0},
                                 {.id = recs_pair(child_of, first)},
                                 {a, INT(2), 0},
                                 {.id = recs_pair(child_of, second)}};
    ASSERT_OK(recs_spawn_with(world, values, LENGTH(values), &entity));
    assert_int_equal(value_of(entity, a), 2);
    assert_int_equal(recs_target(world, entity, child_of).bits, second.bits);
}

TEST(an_archetype_spawns_whatever_the_order_of_its_ids) {
    const recs_id orders[][3] = {{b, a, tag}, {b, a, pooled}, {b, a, owes}};
    for (size_t order = 0; order < LENGTH(orders); order++) {
        recs_archetype *archetype = recs_archetype_new(world, orders[order], 3);
        for (int i = 0; i < 300; i++) {
            recs_entity entity;
            ASSERT_OK(recs_spawn_as(archetype, (recs_data[]){{INT(i)}, {INT(-i)}}, 2, &entity));
            assert_int_equal(value_of(entity, b), i);
            assert_int_equal(value_of(entity, a), -i);
            assert_true(recs_has(world, entity, orders[order][2]));
        }
        ASSERT_STATUS(recs_spawn_as(archetype, (recs_data[]){{INT(1)}, {"x", 1}}, 2, NULL),
                      RECS_INVALID);
        ASSERT_STATUS(recs_spawn_as(archetype, (recs_data[4]){{0}}, 4, NULL), RECS_INVALID);
        if (order == 1) recs_archetype_free(archetype);
    }
    assert_null(recs_archetype_new(world, (recs_id[]){a, a}, 2));
}

TEST(an_archetype_outlives_its_table_but_not_its_ids) {
    recs_archetype *plain = recs_archetype_new(world, &a, 1);
    recs_entity parent = spawn();
    recs_archetype *child = recs_archetype_new(world, (recs_id[]){recs_pair(child_of, parent)}, 1);
    ASSERT_OK(recs_spawn_as(plain, NULL, 0, NULL));
    ASSERT_OK(recs_spawn_as(child, NULL, 0, NULL));
    ASSERT_OK(recs_reset(world, RECS_RESET_SHRINK));
    spawn();
    ASSERT_OK(recs_spawn_as(plain, &(recs_data){INT(1)}, 1, NULL));
    ASSERT_STATUS(recs_spawn_as(child, NULL, 0, NULL), RECS_DEAD);
}

TEST(a_component_is_an_entity_that_holds_nothing) {
    recs_entity holder = spawn_with(pooled, 1);
    ASSERT_OK(recs_set(world, holder, a, INT(2)));
    ASSERT_OK(recs_set(world, holder, b, INT(3)));
    ASSERT_STATUS(recs_add(world, recs_id_entity(b), pooled), RECS_INVALID);
    ASSERT_OK(
        recs_destroy_many(world, (recs_entity[]){recs_id_entity(a), recs_id_entity(pooled)}, 2));
    recs_id successor = RECS_COMPONENT(world, int);
    ASSERT_OK(recs_add(world, holder, successor));
    assert_false(recs_has(world, holder, a) || recs_has(world, holder, pooled));
    ASSERT_STATUS(recs_set(world, holder, pooled, INT(1)), RECS_DEAD);
    ASSERT_STATUS(recs_disable(world, holder, a), RECS_ABSENT);
    assert_null(recs_component_info(world, a));
    assert_int_equal(value_of(holder, b), 3);
}

TEST(registration_checks_its_description) {
    const size_t offsets[] = {8, 9};
    const recs_component_desc invalid[] = {
        {.size = 6, .alignment = 3},
        {.size = 4, .alignment = 8},
        {.storage = (recs_storage)7},
        {.mode = (recs_mode)7},
        {.size = 4, .mode = RECS_TRANSIENT, .element_size = 4},
        {.size = 16, .entity_fields = offsets, .entity_field_count = 2},
        {.size = 4, .entity_fields = offsets, .entity_field_count = 1},
        {.size = 8, .entity_field_count = 1},
    };
    recs_id id;
    for (size_t i = 0; i < LENGTH(invalid); i++) {
        ASSERT_STATUS(recs_component_create(world, &invalid[i], &id), RECS_INVALID);
    }
    recs_component_desc huge = {.size = RECS_MAX_COMPONENT_SIZE + 1};
    ASSERT_STATUS(recs_component_create(world, &huge, &id), RECS_LIMIT);
    assert_true(recs_id_is_null(id));

    id = component(
        (recs_component_desc){.size = 24, .entity_fields = offsets, .entity_field_count = 1});
    const recs_component_desc *info = recs_component_info(world, recs_pair(id, spawn()));
    assert_int_equal(info->alignment, 8);
    assert_int_equal(info->entity_fields[0], 8);
    assert_int_equal(recs_component_info(world, recs_id_of(spawn()))->size, 0);
    assert_string_equal(recs_status_name((recs_status)99), "unknown");
}

TEST(several_ids_are_refused_whole) {
    recs_entity first = spawn(), second = spawn(), gone = spawn(), entity = spawn();
    ASSERT_OK(recs_destroy(world, gone));
    recs_value values[] = {{a, INT(1), 0}, {.id = recs_pair(child_of, first)}, {a, INT(2), 0}};
    ASSERT_STATUS(recs_add_ids(world, entity, values, 3), RECS_INVALID);
    values[2] = (recs_value){.id = recs_pair(child_of, second)};
    ASSERT_STATUS(recs_add_ids(world, entity, values, 3), RECS_INVALID);
    values[2] = (recs_value){.id = recs_pair(likes, gone)};
    ASSERT_STATUS(recs_add_ids(world, entity, values, 3), RECS_DEAD);
    assert_false(recs_has(world, entity, a));
    ASSERT_OK(recs_add_ids(world, entity, NULL, 0));
    ASSERT_OK(recs_remove_ids(world, entity, NULL, 0));
    ASSERT_STATUS(recs_remove_ids(world, entity, NULL, 1), RECS_INVALID);
}

TEST(several_ids_make_one_table) {
    recs_entity entity = spawn();
    size_t tables = recs_world_stats(world).tables;
    recs_value values[] = {{a, INT(1), 0}, {b, INT(2), 0}, {.id = tag}};
    ASSERT_OK(recs_add_ids(world, entity, values, LENGTH(values)));
    ASSERT_OK(recs_remove_ids(world, entity, (recs_id[]){tag, a, b}, 3));
    assert_int_equal(recs_world_stats(world).tables, tables + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(several_ids_are_refused_whole),
        RUN(several_ids_make_one_table),
        RUN(a_fresh_world_uses_only_slot_zero),
        RUN(a_destroyed_handle_stays_dead_and_its_slot_starts_bare),
        RUN(every_call_on_a_dead_or_made_up_handle_is_refused),
        RUN(a_slot_is_retired_before_its_generation_wraps),
        RUN(a_bulk_spawn_takes_shared_packed_strided_and_zero_values),
        RUN(a_refused_spawn_makes_nothing),
        RUN(the_later_of_two_values_for_one_key_stays),
        RUN(an_archetype_spawns_whatever_the_order_of_its_ids),
        RUN(an_archetype_outlives_its_table_but_not_its_ids),
        RUN(a_component_is_an_entity_that_holds_nothing),
        RUN(registration_checks_its_description),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
