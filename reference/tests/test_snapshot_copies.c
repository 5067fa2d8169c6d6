/* Random loops and changes beside snapshots that end in any order. Each snapshot must go on
 * matching a plain copy of the world that was made when it began. */
#include "fixture.h"
#include "seeded.h"

#ifndef SEEDS
#define SEEDS 12
#endif

enum { ENTITIES = 300, IDS = 5, SNAPSHOTS = 6, STEPS = 1500 };

/* Every write stores a value that was never used before, and none is 0. */
typedef struct copy {
    recs_entity entities[ENTITIES];
    int values[ENTITIES][IDS]; /* 0 where absent */
    bool disabled[ENTITIES][IDS];
    int writes[ENTITIES][IDS];
} copy;

static copy now, copies[SNAPSHOTS];
static recs_tx *snapshots[SNAPSHOTS];
static recs_id ids[IDS];
static int last_value;

static void run_short_of_memory(void) {
    counter.fail_in = below(8);
}

/* The call may first run out of memory. */
#define ASSERT_AT_LAST(call, expected)                                                             \
    do {                                                                                           \
        run_short_of_memory();                                                                     \
        recs_status answer = (call);                                                               \
        counter.fail_in = 0;                                                                       \
        ASSERT_STATUS(answer == RECS_NO_MEMORY ? (call) : answer, expected);                       \
    } while (0)

static size_t number_of(const copy *of, recs_entity entity) {
    size_t number = 0;
    while (number < ENTITIES && !recs_entity_equals(of->entities[number], entity)) number++;
    assert_true(number < ENTITIES);
    return number;
}

static int write_value(size_t entity, size_t id) {
    now.writes[entity][id]++;
    return now.values[entity][id] = ++last_value;
}

static void set(size_t entity, size_t id) {
    int value = write_value(entity, id);
    if (now.disabled[entity][id]) ASSERT_OK(recs_enable(world, now.entities[entity], ids[id]));
    now.disabled[entity][id] = false;
    ASSERT_AT_LAST(recs_set(world, now.entities[entity], ids[id], &value, sizeof value), RECS_OK);
}

static void respawn(size_t entity) {
    recs_destroy(world, now.entities[entity]);
    now.entities[entity] = spawn();
    for (size_t id = 0; id < IDS; id++) {
        now.values[entity][id] = 0;
        now.disabled[entity][id] = false;
        if (id == 0 || below(8) != 0) set(entity, id);
    }
}

static void remove_id(size_t entity, size_t id) {
    ASSERT_AT_LAST(recs_remove(world, now.entities[entity], ids[id]), RECS_OK);
    now.writes[entity][id] += now.values[entity][id] != 0;
    now.values[entity][id] = 0;
    now.disabled[entity][id] = false;
}

static void disable(size_t entity, size_t id) {
    if (now.disabled[entity][id] || recs_disable(world, now.entities[entity], ids[id]) != RECS_OK)
        return;
    now.disabled[entity][id] = true;
    now.writes[entity][id]++;
}

static void loop_over_rows(size_t id) {
    recs_query_desc desc = {.all = {ids[id], below(3) == 0 ? ids[below(IDS)] : (recs_id){0}}};
    if (below(3) == 0) desc.enabled[0] = a;
    bool as_writes = below(3) == 0;
    size_t runs = below(2) == 0 ? below(4) : SIZE_MAX;
    recs_rows rows = recs_matching_rows(world, &desc);
    while (runs-- != 0 && recs_rows_next(&rows)) {
        if (as_writes) run_short_of_memory();
        int *values = as_writes ? recs_column_mut(&rows, 0) : recs_column(&rows, 0);
        counter.fail_in = 0;
        for (size_t i = 0; values && i < rows.count; i++) {
            size_t entity = number_of(&now, rows.entities[i]);
            now.writes[entity][id] += as_writes;
            if (below(4) == 0) values[i] = write_value(entity, id);
        }
    }
    recs_rows_end(&rows);
}

static void loop_over_pool(size_t id) {
    for (recs_holders each = recs_pool_holders(world, ids[id]); recs_holders_next(&each);) {
        int *value = each.value;
        if (value && below(4) == 0)
            *value = write_value(number_of(&now, recs_holders_entity(&each)), id);
    }
}

static void check_reads(const recs_tx *tx, const copy *then, size_t entity) {
    for (size_t id = 0; id < IDS; id++) {
        int value = 0, expected = then->values[entity][id];
        bool disabled = then->disabled[entity][id];
        recs_status held = disabled ? RECS_DISABLED : RECS_OK;
        ASSERT_STATUS(recs_tx_read(tx, then->entities[entity], ids[id], &value, sizeof value),
                      expected != 0 ? held : RECS_ABSENT);
        if (!disabled) assert_int_equal(value, expected);
    }
}

static void check_scan(recs_tx *tx, const copy *then, size_t first, size_t second) {
    size_t left = 0;
    for (size_t i = 0; i < ENTITIES; i++)
        left += then->values[i][first] != 0 && then->values[i][second] != 0;
    recs_scan scan = recs_tx_scan_matching(tx, TERMS(.all = {ids[first], ids[second]}));
    for (; recs_scan_next(&scan); left -= scan.count) {
        const int *firsts = recs_scan_column(&scan, 0), *seconds = recs_scan_column(&scan, 1);
        for (size_t i = 0; i < scan.count; i++) {
            const int *expected = then->values[number_of(then, scan.entities[i])];
            assert_int_equal(firsts[i], expected[first]);
            assert_int_equal(seconds[i], expected[second]);
        }
    }
    assert_int_equal(left, 0);
}

static void end_by_commit(recs_tx *tx, const copy *then, size_t entity, size_t id) {
    if (recs_tx_set(tx, then->entities[entity], ids[id], INT(last_value + 1)) != RECS_OK) {
        recs_tx_free(tx);
        return;
    }
    bool wins = recs_entity_equals(then->entities[entity], now.entities[entity]) &&
                then->writes[entity][id] == now.writes[entity][id];
    ASSERT_AT_LAST(recs_tx_commit(tx), wins ? RECS_OK : RECS_CONFLICT);
    recs_tx_free(tx);
    if (wins) write_value(entity, id);
}

/* The first snapshots are replaced seldom. A worker shares the snapshot of another. */
static void replace_snapshot(size_t entity, size_t id) {
    size_t which = below(8) == 0 ? below(SNAPSHOTS) : SNAPSHOTS / 2 + below(SNAPSHOTS / 2);
    size_t point = below(SNAPSHOTS);
    if (snapshots[which]) {
        for (size_t i = 0; i < ENTITIES; i += 7) check_reads(snapshots[which], &copies[which], i);
        end_by_commit(snapshots[which], &copies[which], entity, id);
        snapshots[which] = NULL;
    }
    if (snapshots[point] && below(8) == 0) {
        ASSERT_OK(recs_tx_begin_worker(snapshots[point], &snapshots[which]));
        copies[which] = copies[point];
    } else if (below(4) != 0) {
        snapshots[which] = begin();
        copies[which] = now;
    }
}

static void take_step(size_t busy_entities) {
    size_t entity = below(busy_entities), id = below(IDS), which = below(SNAPSHOTS);
    switch (below(14)) {
    case 0: respawn(entity); break;
    case 1: set(entity, id); break;
    case 2: remove_id(entity, id); break;
    case 3: disable(entity, id); break;
    case 4: ASSERT_OK(recs_add(world, now.entities[entity], tag)); break;
    case 5: ASSERT_OK(recs_remove(world, now.entities[entity], tag)); break;
    case 6:
    case 7: loop_over_rows(id); break;
    case 8:
        if (recs_id_equals(ids[id], pooled)) loop_over_pool(id);
        break;
    case 9:
    case 10: replace_snapshot(entity, id); break;
    case 11:
        if (snapshots[which]) check_scan(snapshots[which], &copies[which], id, below(IDS));
        break;
    default:
        if (snapshots[which]) check_reads(snapshots[which], &copies[which], entity);
    }
}

TEST(every_snapshot_reads_scans_and_conflicts_as_its_copy_says) {
    for (uint64_t run = 0; run < SEEDS; run++) {
        replace_world((recs_world_desc){.allocator = counting_allocator(&counter)});
        recs_id all[IDS] = {a, listed, pooled, RECS_POOL_COMPONENT(world, int),
                            recs_pair(owes, spawn())};
        memcpy(ids, all, sizeof ids);
        memset(snapshots, 0, sizeof snapshots);
        memset(&now, 0, sizeof now);
        seed = run;
        for (size_t i = 0; i < ENTITIES; i++) respawn(i);
        for (int step = 0; step < STEPS; step++) {
            take_step(run % 2 == 0 ? ENTITIES : 8);
            if (step % 100 == 0) assert_valid();
        }
        for (size_t i = 0; i < SNAPSHOTS; i++) recs_tx_free(snapshots[i]);
        assert_int_equal(recs_world_stats(world).retained_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_snapshot_reads_scans_and_conflicts_as_its_copy_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
