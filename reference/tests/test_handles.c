/* Handles, accessors, workers and collections. */
#include "fixture.h"
#include <pthread.h>

TEST(try_open_reports_what_open_refuses) {
    recs_tx *tx = begin();
    recs_entity made_up = {UINT64_C(0x123456789ABCDEF0)};
    recs_handle handle;
    recs_handle_mut writable;
    bool found = true;
    ASSERT_STATUS(recs_tx_open(tx, made_up, &handle), RECS_DEAD);
    ASSERT_STATUS(recs_handle_probe(handle, a), RECS_INVALID);
    ASSERT_OK(recs_tx_try_open(tx, made_up, &handle, &found));
    assert_false(found);
    ASSERT_OK(recs_tx_try_open_mut(tx, spawn(), &writable, &found));
    assert_false(found);
}

TEST(a_handle_survives_moves_and_costs_no_memory) {
    recs_entity neighbour = spawn_with(a, 0), entity = spawn_with(a, 1);
    recs_tx *tx = begin();
    recs_handle_mut handle = open_mut(tx, entity);
    size_t before = counter.allocations;
    recs_handle other;
    for (int i = 0; i < 1000; i++) ASSERT_OK(recs_tx_open(tx, entity, &other));
    assert_int_equal(counter.allocations, before);
    ASSERT_OK(recs_destroy(world, neighbour));
    ASSERT_OK(recs_add(world, entity, tag));

    int number = 0;
    ASSERT_STATUS(recs_handle_set(handle, b, INT(1)), RECS_ABSENT);
    ASSERT_OK(recs_handle_set(handle, a, INT(2)));
    ASSERT_OK(recs_handle_read(other, a, &number, sizeof number));
    assert_int_equal(number, 2);
    ASSERT_OK(recs_handle_disable(handle, a));
    ASSERT_STATUS(recs_handle_read(handle, a, &number, sizeof number), RECS_DISABLED);
    ASSERT_STATUS(recs_handle_set(handle, a, INT(3)), RECS_DISABLED);
    ASSERT_STATUS(recs_handle_enable(handle, b), RECS_ABSENT);
    ASSERT_OK(recs_handle_enable_with(handle, b, INT(4)));
    assert_int_equal(recs_handle_entity(handle).bits, entity.bits);
    ASSERT_OK(recs_tx_destroy(tx, entity));
    ASSERT_STATUS(recs_handle_probe(other, b), RECS_DEAD);
}

TEST(a_handle_does_not_outlive_its_transaction) {
    recs_entity entity = spawn_with(a, 1);
    recs_tx *tx = begin();
    recs_handle_mut handle = open_mut(tx, entity);
    ASSERT_OK(recs_tx_commit(tx));
    ASSERT_STATUS(recs_handle_set(handle, a, INT(2)), RECS_FINISHED);
    recs_tx_free(tx);
    begin();
    ASSERT_STATUS(recs_handle_set(handle, a, INT(2)), RECS_INVALID);
}

static void *probe_elsewhere(void *handle) {
    return recs_handle_probe(*(recs_handle_mut *)handle, a) == RECS_INVALID ? handle : NULL;
}

TEST(a_debug_build_notices_a_handle_on_another_thread) {
    recs_entity entity = spawn_with(a, 1);
    recs_handle_mut handle = open_mut(begin(), entity);
    pthread_t thread;
    void *noticed = NULL;
    assert_int_equal(pthread_create(&thread, NULL, probe_elsewhere, &handle), 0);
    pthread_join(thread, &noticed);
#ifdef NDEBUG
    assert_null(noticed);
#else
    assert_non_null(noticed);
#endif
}

TEST(an_accessor_hides_pending_spawns_and_destroys) {
    recs_entity kept = spawn_with(a, 1), killed = spawn_with(a, 2), made;
    recs_tx *tx = begin();
    recs_accessor accessor;
    ASSERT_STATUS(recs_tx_accessor(tx, NULL, &accessor), RECS_INVALID);
    ASSERT_OK(recs_tx_accessor(tx, recs_archetype_new(world, &a, 1), &accessor));
    ASSERT_OK(recs_tx_spawn(tx, &made));
    recs_handle handle;
    recs_handle_mut writable;
    bool found = true;
    ASSERT_STATUS(recs_accessor_open(accessor, made, &handle), RECS_DEAD);
    ASSERT_OK(recs_tx_destroy(tx, killed));
    ASSERT_OK(recs_accessor_try_open(accessor, killed, &handle, &found));
    assert_false(found);
    ASSERT_OK(recs_accessor_try_open_mut(accessor, made, &writable, &found));
    assert_false(found);
    ASSERT_OK(recs_accessor_is_alive(accessor, kept, &found));
    assert_true(found);
    ASSERT_OK(recs_accessor_open_mut(accessor, kept, &writable));
    ASSERT_OK(recs_handle_set(writable, a, INT(5)));
    assert_int_equal(value_in(tx, kept, a), 5);
}

TEST(a_worker_shares_a_snapshot_and_writes_only_in_place) {
    recs_entity entity = spawn_with(a, 1), bare = spawn();
    ASSERT_OK(recs_add(world, entity, in_place));
    recs_tx *point = begin(), *worker;
    ASSERT_OK(recs_set(world, entity, a, INT(2)));
    recs_tx *later = begin();
    ASSERT_OK(recs_tx_begin_worker(point, &worker));
    recs_tx_free(point);
    assert_int_equal(value_in(worker, entity, a) + value_in(later, entity, a), 3);
    recs_handle_mut handle = open_mut(worker, entity);
    ASSERT_STATUS(recs_handle_set(handle, a, INT(3)), RECS_READ_ONLY);
    ASSERT_STATUS(recs_handle_disable(handle, in_place), RECS_READ_ONLY);
    ASSERT_STATUS(recs_tx_set(worker, bare, in_place, INT(3)), RECS_READ_ONLY);
    ASSERT_STATUS(recs_editor_open(handle, listed, &(recs_editor){0}), RECS_READ_ONLY);
    ASSERT_OK(recs_handle_set(handle, in_place, INT(4)));
    assert_int_equal(value_of(entity, in_place), 4);
}

static void append(recs_tx *tx, recs_entity entity, recs_id id, const int *items, size_t count) {
    recs_editor editor;
    ASSERT_OK(recs_editor_open(open_mut(tx, entity), id, &editor));
    ASSERT_OK(recs_editor_append(&editor, items, count));
    recs_editor_close(&editor);
    ASSERT_STATUS(recs_editor_append(&editor, items, count), RECS_INVALID);
}

/* The list as the digits of a number. */
static int digits_of(recs_tx *tx, recs_entity entity, recs_id id) {
    int items[8], number = 0;
    size_t length = 0;
    ASSERT_OK(recs_collection_read(open_mut(tx, entity), id, 0, items, LENGTH(items), &length));
    for (size_t i = 0; i < length; i++) number = number * 10 + items[i];
    return number;
}

TEST(a_versioned_list_is_cloned_for_its_first_change) {
    recs_entity entity = spawn_with(listed, 9);
    recs_tx *tx = begin();
    append(tx, entity, listed, (int[]){1, 2}, 2);
    commit(tx, RECS_OK);
    recs_tx *old = begin();
    tx = begin();
    append(tx, entity, listed, (int[]){7}, 1);
    recs_tx_free(tx);
    tx = begin();
    append(tx, entity, listed, (int[]){3}, 1);
    append(tx, entity, listed, (int[]){4}, 1);
    commit(tx, RECS_OK);
    ASSERT_OK(recs_add(world, entity, tag));
    assert_int_equal(value_of(entity, listed), 9);
    assert_int_equal(digits_of(begin(), entity, listed), 1234);
    ASSERT_OK(recs_destroy(world, entity));
    assert_int_equal(digits_of(old, entity, listed), 12);
    entity = spawn_with(listed, 0);
    assert_int_equal(digits_of(begin(), entity, listed), 0);
}

TEST(a_splice_replaces_inserts_and_removes) {
    recs_entity entity = spawn_with(listed, 0);
    recs_tx *tx = begin();
    recs_editor editor;
    ASSERT_STATUS(recs_editor_open(open_mut(tx, entity), a, &editor), RECS_INVALID);
    ASSERT_STATUS(recs_editor_open(open_mut(tx, entity), in_place, &editor), RECS_ABSENT);
    ASSERT_OK(recs_editor_open(open_mut(tx, entity), listed, &editor));
    ASSERT_OK(recs_editor_append(&editor, (int[]){1, 2, 3}, 3));
    ASSERT_OK(recs_editor_splice(&editor, 1, 1, (int[]){8, 9}, 2));
    ASSERT_OK(recs_editor_splice(&editor, 0, 1, NULL, 0));
    ASSERT_STATUS(recs_editor_splice(&editor, 2, 2, NULL, 0), RECS_INVALID);
    ASSERT_STATUS(recs_editor_append(&editor, &editor, SIZE_MAX), RECS_OVERFLOW);
    assert_int_equal(digits_of(tx, entity, listed), 893);
    int second = 0;
    ASSERT_OK(recs_collection_read(editor.handle, listed, 1, &second, 1, NULL));
    assert_int_equal(second, 9);
}

TEST(neither_a_set_nor_an_in_place_append_copies_a_list) {
    static const int large[100000];
    recs_entity entity = spawn_with(listed, 0);
    ASSERT_OK(recs_add(world, entity, in_place));
    recs_tx *tx = begin();
    append(tx, entity, listed, large, LENGTH(large));
    append(tx, entity, in_place, large, LENGTH(large));
    append(tx, entity, in_place, large, 1);
    commit(tx, RECS_OK);
    size_t before = counter.peak_bytes = counter.bytes, length = 0;
    recs_tx *old = begin();
    tx = begin();
    ASSERT_OK(recs_tx_set(tx, entity, listed, INT(1)));
    append(tx, entity, in_place, large, 1);
    commit(tx, RECS_OK);
    assert_true(counter.peak_bytes < before + sizeof large / 10);
    ASSERT_OK(recs_collection_read(open_mut(old, entity), in_place, 0, NULL, 0, &length));
    assert_int_equal(length, LENGTH(large) + 2);
    recs_tx_free(old);
    ASSERT_OK(recs_destroy(world, entity));
    assert_true(counter.bytes < sizeof large / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(try_open_reports_what_open_refuses),
        RUN(a_handle_survives_moves_and_costs_no_memory),
        RUN(a_handle_does_not_outlive_its_transaction),
        RUN(a_debug_build_notices_a_handle_on_another_thread),
        RUN(an_accessor_hides_pending_spawns_and_destroys),
        RUN(a_worker_shares_a_snapshot_and_writes_only_in_place),
        RUN(a_versioned_list_is_cloned_for_its_first_change),
        RUN(a_splice_replaces_inserts_and_removes),
        RUN(neither_a_set_nor_an_in_place_append_copies_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
