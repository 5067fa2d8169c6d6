#include "fixture.h"

TEST(add_zeroes_a_new_value_and_keeps_an_old_one) {
    const recs_id ids[] = {a, pooled, listed, recs_pair(owes, spawn())};
    for (size_t i = 0; i < 3 * LENGTH(ids); i++) {
        recs_id id = ids[i % LENGTH(ids)];
        recs_entity entity = spawn_with(id, 5);
        ASSERT_OK(recs_add(world, entity, id));
        assert_int_equal(value_of(entity, id), 5);
        ASSERT_OK(recs_remove(world, entity, id));
        ASSERT_OK(recs_remove(world, entity, id));
        ASSERT_STATUS(recs_read(world, entity, id, INT(0)), RECS_ABSENT);
        ASSERT_OK(recs_add(world, entity, id));
        assert_int_equal(value_of(entity, id), 0);
        *(int *)recs_get_mut(world, entity, id) = 6;
        assert_int_equal(*(const int *)recs_get(world, entity, id), 6);
        ASSERT_OK(recs_set(world, entity, id, NULL, 0));
        assert_int_equal(value_of(entity, id), 0);
    }
}

TEST(a_wrong_size_or_the_value_of_a_tag_is_invalid) {
    recs_id pooled_tag = recs_component_sized(world, 0, 0, RECS_STORAGE_POOL);
    recs_entity entity = spawn_with(a, 1);
    ASSERT_OK(recs_add(world, entity, pooled));
    ASSERT_OK(recs_add(world, entity, tag));
    ASSERT_OK(recs_add(world, entity, pooled_tag));
    char small[2] = {0};
    const recs_id ids[] = {a, pooled, tag, pooled_tag, b};
    for (size_t i = 0; i < 2 * LENGTH(ids); i++) {
        ASSERT_STATUS(recs_set(world, entity, ids[i / 2], small, i % 2), RECS_INVALID);
        ASSERT_STATUS(recs_read(world, entity, ids[i / 2], small, i % 2), RECS_INVALID);
    }
    assert_null(recs_get(world, entity, pooled_tag));
    ASSERT_STATUS(recs_read(world, entity, recs_pair(owes, RECS_ANY), INT(0)), RECS_WILDCARD);
}

static void pattern(unsigned char *bytes, size_t size, size_t seed) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(seed * 31 + i * 7 + size);
}

TEST(values_of_every_size_survive_moves_and_removals) {
    recs_id ids[70];
    recs_entity entities[9];
    unsigned char bytes[LENGTH(ids)];
    for (size_t size = 1; size < LENGTH(ids); size++) {
        ids[size] = recs_component_sized(world, size, 1, RECS_STORAGE_TABLE);
    }
    for (size_t i = 0; i < LENGTH(entities); i++) {
        entities[i] = spawn();
        for (size_t step = 1; step < LENGTH(ids); step++) {
            size_t size = step * 29 % (LENGTH(ids) - 1) + 1;
            pattern(bytes, size, i);
            ASSERT_OK(recs_set(world, entities[i], ids[size], bytes, size));
        }
    }
    ASSERT_OK(recs_destroy(world, entities[0]));
    for (size_t i = 1; i < 5; i++) ASSERT_OK(recs_add(world, entities[i], i % 2 ? tag : a));
    for (size_t i = 1; i < 5; i++) ASSERT_OK(recs_remove(world, entities[i], i % 2 ? tag : a));
    for (size_t i = 1; i < LENGTH(entities); i++) {
        for (size_t size = 1; size < LENGTH(ids); size++) {
            pattern(bytes, size, i);
            assert_memory_equal(recs_get(world, entities[i], ids[size]), bytes, size);
        }
    }
}

TEST(a_value_may_be_read_from_the_storage_that_it_makes_grow) {
    const recs_id ids[] = {a, pooled};
    for (size_t which = 0; which < LENGTH(ids); which++) {
        recs_id id = ids[which];
        recs_entity source = spawn_with(id, 42), entity;
        for (size_t i = 0; i < 600; i++) {
            entity = spawn();
            ASSERT_OK(recs_set(world, entity, id, recs_get(world, source, id), sizeof(int)));
            assert_int_equal(value_of(entity, id), 42);
        }
        for (size_t i = 0; i < 2000; i++) {
            recs_value value = {id, recs_get(world, source, id), sizeof(int), 0};
            ASSERT_OK(recs_spawn_with(world, &value, 1, &entity));
            assert_int_equal(value_of(entity, id), 42);
        }
    }
}

TEST(addresses_have_their_alignment_even_with_no_bytes) {
    replace_world((recs_world_desc){0});
    for (size_t alignment = 32; alignment <= RECS_MAX_ALIGNMENT; alignment *= 2) {
        const recs_value values[] = {
            {.id = recs_component_sized(world, alignment, alignment, RECS_STORAGE_TABLE)},
            {.id = recs_component_sized(world, alignment, alignment, RECS_STORAGE_POOL)},
            {.id = recs_component_sized(world, 0, alignment, RECS_STORAGE_TABLE)},
            {.id = recs_component_sized(world, 0, alignment, RECS_STORAGE_POOL)},
            {.id = a}};
        ASSERT_OK(recs_spawn_many(world, 40, values, LENGTH(values), NULL));
        recs_query_desc desc = {.all = {values[0].id, values[1].id, values[2].id, values[3].id}};
        size_t visited = 0;
        for (recs_rows rows = recs_matching_rows(world, &desc); recs_rows_next(&rows);) {
            for (size_t i = 0; i < 4 * rows.count; i++, visited++) {
                uintptr_t address = (uintptr_t)recs_row_value(&rows, i % 4, i / 4);
                assert_true(address != 0 && address % alignment == 0);
            }
        }
        assert_int_equal(visited, 160);
    }
}

TEST(hundreds_of_components_stay_distinct) {
    static recs_id ids[600];
    recs_entity entity = spawn();
    for (int i = 0; i < 600; i++) {
        ids[i] = recs_component_sized(world, 4, 4, i % 4 ? RECS_STORAGE_TABLE : RECS_STORAGE_POOL);
        ASSERT_OK(recs_set(world, entity, ids[i], INT(i)));
    }
    for (int i = 0; i < 600; i += 3) ASSERT_OK(recs_remove(world, entity, ids[i]));
    static recs_value backwards[600];
    for (int i = 0; i < 600; i++) {
        assert_int_equal(recs_has(world, entity, ids[i]), i % 3 != 0);
        if (i % 3 != 0) assert_int_equal(value_of(entity, ids[i]), i);
        backwards[599 - i].id = ids[i];
    }
    size_t count;
    ASSERT_OK(recs_ids(world, entity, NULL, 0, &count));
    assert_int_equal(count, 400);
    ASSERT_OK(recs_clear(world, entity));
    ASSERT_OK(recs_ids(world, entity, NULL, 0, &count));
    assert_int_equal(count, 0);
    ASSERT_OK(recs_spawn_with(world, backwards, 600, &entity));
    assert_int_equal(value_of(entity, ids[599]), 0);
}

TEST(the_order_of_ids_and_pools_do_not_affect_the_table) {
    recs_entity first = spawn_with(a, 1), second = spawn_with(b, 1);
    uint32_t one, other;
    ASSERT_OK(recs_add(world, first, b));
    ASSERT_OK(recs_table_of(world, first, &one));
    ASSERT_OK(recs_table_of(world, second, &other));
    assert_int_not_equal(one, other);
    ASSERT_OK(recs_add(world, second, recs_id_of(recs_id_entity(a))));
    ASSERT_OK(recs_add(world, second, pooled));
    ASSERT_OK(recs_table_of(world, second, &other));
    assert_int_equal(one, other);
}

TEST(a_disabled_component_keeps_its_value_and_refuses_access) {
    const recs_id ids[] = {a, pooled};
    for (size_t i = 0; i < LENGTH(ids); i++) {
        recs_id id = ids[i];
        recs_entity entity = spawn_with(id, 5), other = spawn_with(id, 6);
        ASSERT_OK(recs_disable(world, entity, id));
        ASSERT_OK(recs_disable(world, entity, id));
        ASSERT_OK(recs_add(world, entity, tag));
        assert_true(recs_has(world, entity, id));
        assert_null(recs_get(world, entity, id));
        ASSERT_STATUS(recs_probe(world, entity, id), RECS_DISABLED);
        ASSERT_STATUS(recs_set(world, entity, id, INT(1)), RECS_DISABLED);
        assert_int_equal(value_of(other, id), 6);
        ASSERT_OK(recs_enable(world, entity, id));
        assert_int_equal(value_of(entity, id), 5);

        ASSERT_OK(recs_disable(world, entity, id));
        ASSERT_OK(recs_enable_with(world, entity, id, INT(7)));
        assert_int_equal(value_of(entity, id), 7);
        ASSERT_OK(recs_disable(world, entity, id));
        ASSERT_OK(recs_remove(world, entity, id));
        ASSERT_STATUS(recs_enable(world, entity, id), RECS_ABSENT);
        ASSERT_OK(recs_enable_with(world, entity, id, INT(8)));
        assert_int_equal(value_of(entity, id), 8);
        ASSERT_STATUS(recs_disable(world, entity, tag), RECS_INVALID);
        ASSERT_STATUS(recs_enable_with(world, entity, recs_pair(owes, other), INT(1)),
                      RECS_INVALID);
    }
}

TEST(batch_reads_answer_as_single_ones) {
    enum { COUNT = 150 };
    recs_entity entities[COUNT];
    for (int i = 0; i < COUNT; i++) entities[i] = spawn_with(i % 5 == 0 ? b : a, i);
    ASSERT_OK(recs_destroy(world, entities[1]));
    for (size_t disabled = 0; disabled < 2; disabled++) {
        const void *pointers[COUNT];
        int numbers[COUNT];
        recs_status statuses[COUNT];
        assert_int_equal(recs_get_many(world, entities, COUNT, a, pointers), 119 - disabled);
        assert_int_equal(recs_read_many(world, entities, COUNT, a, numbers, 4, statuses),
                         119 - disabled);
        for (int i = 0; i < COUNT; i++) {
            assert_ptr_equal(pointers[i], recs_get(world, entities[i], a));
            ASSERT_STATUS(statuses[i], recs_probe(world, entities[i], a));
            assert_int_equal(numbers[i], statuses[i] == RECS_OK ? i : 0);
        }
        assert_int_equal(recs_read_many(world, entities, COUNT, a, numbers, 2, NULL), 0);
        ASSERT_OK(recs_disable(world, entities[2], a));
    }
}

TEST(a_reference_follows_its_value) {
    recs_entity first = spawn(), second = spawn(), entity = spawn_with(recs_pair(owes, first), 1);
    recs_ref ref = recs_ref_to(entity, recs_pair(owes, second));
    assert_null(recs_ref_get(world, &ref));
    ASSERT_OK(recs_set(world, entity, ref.id, INT(2)));
    assert_int_equal(*(const int *)recs_ref_get(world, &ref), 2);
    ASSERT_OK(recs_destroy(world, first));
    ASSERT_OK(recs_set(world, entity, recs_pair(owes, spawn()), INT(3)));
    assert_int_equal(*(const int *)recs_ref_get(world, &ref), 2);

    ref = recs_ref_to(spawn_with(a, 4), a);
    for (int i = 0; i < 40; i++) {
        assert_int_equal(*(const int *)recs_ref_get(world, &ref), 4);
        spawn_with(a, i);
    }
    assert_non_null(recs_ref_get(world, &ref));
    ASSERT_OK(recs_disable(world, ref.entity, a));
    assert_null(recs_ref_get(world, &ref));
}

TEST(masks_have_a_bit_for_each_component_up_to_the_limit) {
    recs_mask mask = {0}, held;
    recs_id last = a;
    while (recs_world_stats(world).slots <= RECS_MAX_MASK_BITS) last = RECS_TAG(world);
    recs_id beyond = RECS_TAG(world);
    ASSERT_STATUS(recs_mask_add(world, &mask, beyond), RECS_LIMIT);
    ASSERT_STATUS(recs_mask_add(world, &mask, recs_pair(likes, spawn())), RECS_INVALID);
    ASSERT_STATUS(recs_mask_add(world, &mask, recs_id_of(spawn())), RECS_INVALID);
    ASSERT_OK(recs_mask_add(world, &mask, last));
    ASSERT_OK(recs_mask_add(world, &mask, pooled));
    assert_true(recs_mask_test(&mask, RECS_MAX_MASK_BITS - 1));

    recs_entity entities[3];
    ASSERT_OK(recs_spawn_mask(world, &mask, 3, entities));
    ASSERT_OK(recs_add(world, entities[0], beyond));
    ASSERT_OK(recs_mask_of(world, entities[0], &held));
    assert_memory_equal(&held, &mask, sizeof mask);
    ASSERT_OK(recs_remove(world, entities[1], pooled));
    ASSERT_OK(recs_probe_mask(world, entities[0], &mask));
    ASSERT_STATUS(recs_probe_mask(world, entities[1], &mask), RECS_ABSENT);
    assert_int_equal(count_of(TERMS(.mask = mask)), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(add_zeroes_a_new_value_and_keeps_an_old_one),
        RUN(a_wrong_size_or_the_value_of_a_tag_is_invalid),
        RUN(values_of_every_size_survive_moves_and_removals),
        RUN(a_value_may_be_read_from_the_storage_that_it_makes_grow),
        RUN(addresses_have_their_alignment_even_with_no_bytes),
        RUN(hundreds_of_components_stay_distinct),
        RUN(the_order_of_ids_and_pools_do_not_affect_the_table),
        RUN(a_disabled_component_keeps_its_value_and_refuses_access),
        RUN(batch_reads_answer_as_single_ones),
        RUN(a_reference_follows_its_value),
        RUN(masks_have_a_bit_for_each_component_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
