/* Plays seeded scripts of every kind of call. Each script is replayed once for each allocation that
 * it makes, with that one failing, alone or with all that follow. The call must say so and leave
 * the world and every open view as they were; tried again, it must lead to the same end.
 * RECS_SCRIPTS sets how many scripts there are. */
#include "fixture.h"

enum { STEPS = 130, LABELS = 10, VIEWS = 3, MOST_IDS = 64 };

typedef struct game {
    uint64_t seed;
    recs_entity entities[LABELS];
    recs_tx *views[VIEWS];
    recs_archetype *archetype;
} game;

static size_t pick(game *play, size_t bound) {
    play->seed = play->seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(play->seed >> 33) % bound;
}

static recs_entity *pick_label(game *play) {
    return &play->entities[pick(play, LABELS)];
}

static recs_id pick_component(game *play) {
    const recs_id ids[] = {a, b, pooled, in_place, listed};
    return ids[pick(play, LENGTH(ids))];
}

static recs_id pick_id(game *play) {
    const recs_id relations[] = {likes, owes, part_of, child_of};
    if (pick(play, 2) == 0) return pick_component(play);
    recs_id relation = relations[pick(play, LENGTH(relations))];
    return recs_pair(relation, *pick_label(play));
}

/* By label, since a retried call may free slots in another order. */
static uint64_t label_of(const game *play, recs_entity entity) {
    for (size_t i = 0; i < LABELS; i++) {
        if (recs_entity_equals(play->entities[i], entity)) return i;
    }
    return LABELS;
}

static uint64_t mix(uint64_t hash, uint64_t number) {
    hash = (hash ^ number) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 31;
}

static uint64_t digest_id(const game *play, recs_tx *view, recs_entity entity, recs_id id) {
    int number = 0, items[STEPS];
    size_t length = 0;
    recs_handle handle;
    uint64_t hash = mix(recs_id_entity(id).bits, recs_tx_read(view, entity, id, &number, 4));
    if (recs_id_is_pair(id)) hash = mix(hash, label_of(play, recs_pair_target(id)));
    ASSERT_OK(recs_tx_open(view, entity, &handle));
    recs_collection_read(handle, id, 0, items, LENGTH(items), &length);
    for (size_t i = 0; i < length; i++) hash = mix(hash, (uint64_t)items[i]);
    return mix(hash, (uint64_t)number);
}

static uint64_t digest_view(const game *play, recs_tx *view) {
    size_t count = 0;
    ASSERT_OK(recs_tx_count_matching(view, &(recs_query_desc){0}, &count));
    uint64_t hash = count;
    for (size_t label = 0; label < LABELS; label++) {
        recs_id ids[MOST_IDS];
        hash = mix(hash, recs_tx_ids(view, play->entities[label], ids, MOST_IDS, &count));
        for (size_t i = 0; i < count; i++) {
            hash += digest_id(play, view, play->entities[label], ids[i]);
        }
    }
    return hash;
}

static uint64_t digest(const game *play) {
    recs_tx *now = begin();
    uint64_t hash = digest_view(play, now);
    recs_tx_free(now);
    for (size_t i = 0; i < VIEWS; i++) {
        if (play->views[i]) hash = mix(hash, digest_view(play, play->views[i]));
    }
    return hash;
}

static recs_status rare_call(game *play, recs_query_desc *desc, recs_entity *label) {
    recs_query *query;
    recs_id id;
    switch (pick(play, 8)) {
    case 0: return recs_reset(world, (recs_reset_mode)pick(play, 2));
    case 1: return recs_query_create(world, desc, &query);
    case 2: return recs_component_create(world, &(recs_component_desc){.storage = 1}, &id);
    case 3: return recs_reserve(world, 300);
    case 4: return recs_spawn_mask(world, &(recs_mask){{0x9}}, 1, label);
    case 5: return recs_spawn_many(world, 260, &(recs_value){.id = pooled}, 1, NULL);
    case 6: return recs_archetype_reserve(play->archetype, 5);
    default: return recs_destroy_children(world, part_of, *label);
    }
}

static recs_status iterate(const recs_query_desc *desc) {
    recs_rows rows = recs_matching_rows(world, desc);
    while (rows.status == RECS_OK && recs_rows_next(&rows)) {
        if (!recs_column_mut(&rows, 0)) rows.status = RECS_NO_MEMORY;
    }
    recs_rows_end(&rows);
    return rows.status;
}

static recs_status direct_call(game *play, recs_entity *label, recs_id id, int number) {
    recs_query_desc desc = {.all = {id}};
    recs_entity entity = *label;
    if (!recs_is_alive(world, entity)) {
        return pick(play, 2) == 0
                   ? recs_spawn_as(play->archetype, &(recs_data){INT(number)}, 1, label)
                   : recs_spawn_with(world, &(recs_value){.id = id}, 1, label);
    }
    switch (pick(play, 14)) {
    case 0: return recs_destroy(world, entity);
    case 1: return recs_remove(world, entity, id);
    case 2: return recs_remove(world, entity, recs_pair(id, RECS_ANY));
    case 3: return recs_disable(world, entity, pick_component(play));
    case 4: return recs_enable_with(world, entity, pick_component(play), INT(number));
    case 5: return recs_remove_matching(world, &desc, pick_id(play));
    case 6: return pick(play, 2) ? recs_clear(world, entity) : recs_destroy_matching(world, &desc);
    case 7: return rare_call(play, &desc, label);
    case 8: return iterate(TERMS(.all = {in_place}));
    case 9:
    case 10: return recs_set(world, entity, id, INT(number));
    default: return recs_add(world, entity, id);
    }
}

static recs_status append(recs_tx *tx, recs_entity entity, recs_id id, int number) {
    recs_handle_mut handle;
    recs_editor editor;
    recs_status status = recs_tx_open_mut(tx, entity, &handle);
    if (status == RECS_OK) status = recs_editor_open(handle, id, &editor);
    return status == RECS_OK ? recs_editor_append(&editor, &number, 1) : status;
}

static recs_status end_view(recs_tx **view) {
    recs_status status = recs_tx_commit(*view);
    if (status == RECS_NO_MEMORY) return status;
    recs_tx_free(*view);
    *view = NULL;
    return status;
}

static recs_status view_call(game *play, recs_tx **view, recs_entity *label, recs_id id,
                             int number) {
    recs_tx *tx = *view;
    recs_query_desc desc = {.all = {id}};
    if (!tx) return recs_tx_begin(world, view);
    switch (pick(play, 18)) {
    case 0: return recs_tx_spawn_with(tx, &(recs_value){.id = id}, 1, label);
    case 1: return recs_tx_spawn_as(tx, play->archetype, 1, NULL, 0, label);
    case 2: return recs_tx_destroy(tx, *label);
    case 3: return recs_tx_remove(tx, *label, id);
    case 4: return recs_tx_disable(tx, *label, pick_component(play));
    case 5: return recs_tx_enable_with(tx, *label, pick_component(play), INT(number));
    case 6: return recs_tx_scan_matching(tx, TERMS(.all = {pick_component(play)})).status;
    case 7: return pick(play, 2) ? recs_tx_clear(tx, *label) : recs_tx_destroy_matching(tx, &desc);
    case 8: return recs_tx_remove_matching(tx, &desc, pick_id(play));
    case 9: return append(tx, *label, listed, number);
    case 10: return append(tx, *label, in_place, number);
    case 11:
    case 12: return recs_tx_set(tx, *label, id, INT(number));
    case 13:
    case 14: return recs_tx_add(tx, *label, id);
    default: return end_view(view);
    }
}

static recs_status step(game *play, int number) {
    recs_entity *label = pick_label(play);
    recs_id id = pick_id(play);
    size_t actor = pick(play, number < STEPS / 4 ? 1 : VIEWS + 2);
    return actor < 2 ? direct_call(play, label, id, number)
                     : view_call(play, &play->views[actor - 2], label, id, number);
}

/* What a script gives when nothing fails. */
typedef struct outcome {
    recs_status statuses[STEPS];
    uint64_t digests[STEPS + 1]; /* before each step, and at the end */
} outcome;

static game start(uint64_t seed) {
    replace_world((recs_world_desc){.allocator = counting_allocator(&counter),
                                    .conflicts = (recs_conflicts)(seed % 2)});
    const recs_id ids[] = {a, tag, in_place, listed};
    return (game){.seed = seed, .archetype = recs_archetype_new(world, ids, LENGTH(ids))};
}

/* False once the script has fewer allocations than `nth`. */
static bool replay(uint64_t seed, const outcome *expected, size_t nth, bool for_good) {
    game play = start(seed);
    counter.failures = 0;
    counter.keep_failing = for_good;
    counter.fail_in = nth;
    bool failed = false;
    for (int i = 0; i < STEPS; i++) {
        game before = play;
        recs_status status = step(&play, i);
        if (counter.failures != 0 && !failed) {
            failed = true;
            counter.fail_in = 0;
            ASSERT_STATUS(status, RECS_NO_MEMORY);
            play = before;
            assert_valid();
            assert_int_equal(digest(&play), expected->digests[i]);
            status = step(&play, i);
        }
        ASSERT_STATUS(status, expected->statuses[i]);
    }
    counter.fail_in = 0;
    assert_valid();
    assert_int_equal(digest(&play), expected->digests[STEPS]);
    return failed;
}

TEST(a_failed_allocation_changes_nothing) {
    const char *scripts = getenv("RECS_SCRIPTS");
    size_t replays = 0;
    for (uint64_t seed = 0; seed < (scripts ? strtoul(scripts, NULL, 10) : 2); seed++) {
        static outcome expected;
        game play = start(seed);
        for (int i = 0; i < STEPS; i++) {
            expected.digests[i] = digest(&play);
            expected.statuses[i] = step(&play, i);
            assert_valid();
        }
        expected.digests[STEPS] = digest(&play);
        for (size_t nth = 1; replay(seed, &expected, nth, false); nth++, replays += 2) {
            replay(seed, &expected, nth, true);
        }
    }
    print_message("%zu replays\n", replays);
}

/* Fails the call's first allocation, then its second, and so on, each time from a new start. */
static void sweep(game (*prepare)(void), recs_status (*call)(game *play)) {
    game play = prepare();
    ASSERT_OK(call(&play));
    uint64_t after = digest(&play);
    for (size_t nth = 1;; nth++) {
        play = prepare();
        uint64_t before = digest(&play);
        counter.keep_failing = true;
        counter.fail_in = nth;
        recs_status status = call(&play);
        counter.fail_in = 0;
        if (status == RECS_OK && nth > 1) return;
        ASSERT_STATUS(status, RECS_NO_MEMORY);
        assert_valid();
        assert_int_equal(digest(&play), before);
        ASSERT_OK(call(&play));
        assert_int_equal(digest(&play), after);
    }
}

/* Every kind of pending change, beside an older snapshot with a scan under way. */
static game prepare_commit(void) {
    game play = start(1);
    recs_entity *entities = play.entities;
    for (int i = 0; i < 6; i++) entities[i] = spawn_with(i < 4 ? listed : pooled, i);
    ASSERT_OK(recs_add(world, entities[1], recs_pair(child_of, entities[0])));
    ASSERT_OK(recs_set(world, entities[2], recs_pair(owes, entities[1]), INT(7)));
    recs_tx *old = play.views[1] = begin(), *tx = play.views[0] = begin();
    ASSERT_OK(recs_tx_scan_matching(old, TERMS(.all = {listed})).status);
    ASSERT_OK(recs_tx_spawn_as(tx, play.archetype, 2, NULL, 0, &entities[6]));
    ASSERT_OK(recs_tx_add(tx, entities[6], recs_pair(child_of, entities[7])));
    ASSERT_OK(recs_tx_add(tx, entities[7], pooled));
    ASSERT_OK(recs_tx_add(tx, entities[3], recs_pair(child_of, entities[6])));
    ASSERT_OK(recs_add(world, entities[3], recs_pair(child_of, entities[4])));
    ASSERT_OK(append(tx, entities[2], listed, 8));
    ASSERT_OK(recs_tx_disable(tx, entities[4], pooled));
    ASSERT_OK(recs_tx_remove(tx, entities[5], pooled));
    ASSERT_OK(recs_tx_remove(tx, entities[3], listed));
    ASSERT_OK(recs_tx_destroy(tx, entities[0]));
    return play;
}

static recs_status commit_first_view(game *play) {
    return end_view(&play->views[0]);
}

TEST(a_commit_that_runs_out_of_memory_takes_everything_back) {
    sweep(prepare_commit, commit_first_view);
}

/* Full tables, and slots of many generations beyond the initial capacity. */
static game prepare_full_world(void) {
    game play = start(0);
    for (int i = 0; i < 512; i++) play.entities[i % 4] = spawn_with(a, i);
    for (int i = 0; i < 200; i++) ASSERT_OK(recs_destroy(world, spawn()));
    play.entities[4] = spawn();
    return play;
}

static recs_status shrink(game *play) {
    (void)play;
    return recs_reset(world, RECS_RESET_SHRINK);
}

static recs_status set_from_storage(game *play) {
    return recs_set(world, play->entities[4], a, recs_get(world, play->entities[0], a),
                    sizeof(int));
}

static recs_status spawn_from_storage(game *play) {
    const recs_value values[] = {{a, recs_get(world, play->entities[0], a), sizeof(int), 0},
                                 {.id = pooled}};
    return recs_spawn_with(world, values, LENGTH(values), &play->entities[5]);
}

static recs_status declare_archetype(game *play) {
    return recs_archetype_create(world, &b, 1, &play->archetype);
}

static recs_status disable_far_slot(game *play) {
    return recs_disable(world, play->entities[0], a);
}

TEST(calls_that_scripts_seldom_strain_change_nothing_either) {
    sweep(prepare_full_world, shrink);
    sweep(prepare_full_world, set_from_storage);
    sweep(prepare_full_world, spawn_from_storage);
    sweep(prepare_full_world, declare_archetype);
    sweep(prepare_full_world, disable_far_slot);
}

TEST(a_world_that_cannot_be_made_leaks_nothing) {
    recs_world *made = NULL;
    for (size_t nth = 1; !made; nth++) {
        counting own = {.fail_in = nth};
        recs_world_desc desc = {.allocator = counting_allocator(&own)};
        recs_status status = recs_world_create(&desc, &made);
        ASSERT_STATUS(status, own.failures != 0 ? RECS_NO_MEMORY : RECS_OK);
        recs_world_free(made);
        assert_int_equal(own.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(a_failed_allocation_changes_nothing),
        RUN(a_commit_that_runs_out_of_memory_takes_everything_back),
        RUN(calls_that_scripts_seldom_strain_change_nothing_either),
        RUN(a_world_that_cannot_be_made_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
