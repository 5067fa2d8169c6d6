/* A shared world under real threads. Two move amounts between accounts, one closes and opens
 * accounts, one makes direct calls, and one audits. RECS_COMMITS sets the length of the run. */
#include "fixture.h"
#include <pthread.h>
#include <stdatomic.h>

enum { ACCOUNTS = 48, OPENING_BALANCE = 100 };

static _Atomic uint64_t accounts[ACCOUNTS];
static atomic_size_t commits, audits, faults;
static size_t wanted_commits;
static recs_query *balances;

/* cmocka's assertions are for the main thread only. */
static void expect(bool condition) {
    if (!condition) faults++;
}

static size_t pick(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % bound;
}

static recs_entity account(size_t number) {
    return recs_entity_from_bits(accounts[number]);
}

static bool finish(recs_tx *tx) {
    recs_status status = recs_tx_commit(tx);
    expect(status == RECS_OK || status == RECS_CONFLICT);
    recs_tx_free(tx);
    commits += status == RECS_OK;
    return status == RECS_OK;
}

static bool adjust(recs_tx *tx, recs_entity entity, int amount) {
    recs_handle_mut handle;
    int balance = 0;
    if (recs_tx_open_mut(tx, entity, &handle) != RECS_OK) return false;
    expect(recs_handle_read(handle, a, &balance, sizeof balance) == RECS_OK);
    expect(recs_handle_set(handle, a, INT(balance + amount)) == RECS_OK);
    expect(recs_handle_set(handle, in_place, INT(amount)) == RECS_OK);
    return true;
}

static void transfer(uint64_t *seed) {
    recs_tx *tx;
    expect(recs_tx_begin(world, &tx) == RECS_OK);
    int amount = (int)pick(seed, 9);
    if (adjust(tx, account(pick(seed, ACCOUNTS)), -amount) &&
        adjust(tx, account(pick(seed, ACCOUNTS)), amount)) {
        finish(tx);
    } else {
        recs_tx_free(tx);
    }
}

static void reopen(uint64_t *seed) {
    size_t number = pick(seed, ACCOUNTS);
    recs_tx *tx;
    recs_entity opened;
    int balance = 0;
    expect(recs_tx_begin(world, &tx) == RECS_OK);
    expect(recs_tx_read(tx, account(number), a, &balance, sizeof balance) == RECS_OK);
    expect(recs_tx_destroy(tx, account(number)) == RECS_OK);
    const recs_value values[] = {{a, INT(balance), 0}, {.id = in_place}};
    expect(recs_tx_spawn_with(tx, values, LENGTH(values), &opened) == RECS_OK);
    if (finish(tx)) accounts[number] = opened.bits;
}

static void meddle(uint64_t *seed) {
    recs_entity entity = account(pick(seed, ACCOUNTS)), other = account(pick(seed, ACCOUNTS));
    const recs_id ids[] = {b, tag, pooled, recs_pair(likes, other)};
    recs_id id = ids[pick(seed, LENGTH(ids))];
    recs_status status =
        recs_has(world, entity, id) ? recs_remove(world, entity, id) : recs_add(world, entity, id);
    expect(status == RECS_OK || status == RECS_DEAD);
    recs_entity child = RECS_NULL;
    recs_spawn_with(world, &(recs_value){.id = recs_pair(child_of, other)}, 1, &child);
    if (pick(seed, 4) != 0) expect(recs_destroy(world, child) == RECS_OK);
    if (pick(seed, 512) == 0) expect(!recs_id_is_null(RECS_TAG(world)));
    expect(recs_count(world, a) == ACCOUNTS && !recs_get(world, entity, a));
}

static void audit_view(recs_tx *tx) {
    recs_entity seen[ACCOUNTS];
    size_t count = 0;
    int scanned = 0, read = 0;
    for (recs_scan scan = recs_tx_scan(tx, balances); recs_scan_next(&scan);) {
        const int *amounts = recs_scan_column(&scan, 0);
        for (size_t i = 0; i < scan.count; i++, count++) {
            int balance = 0;
            expect(recs_tx_read(tx, scan.entities[i], a, &balance, sizeof balance) == RECS_OK);
            read += balance;
            scanned += amounts[i];
            if (count >= ACCOUNTS) continue;
            seen[count] = scan.entities[i];
            for (size_t j = 0; j < count; j++) expect(!recs_entity_equals(seen[j], seen[count]));
        }
    }
    expect(count == ACCOUNTS && scanned == ACCOUNTS * OPENING_BALANCE && read == scanned);
}

static void audit(uint64_t *seed) {
    recs_tx *point, *worker;
    expect(recs_tx_begin_read_only(world, &point) == RECS_OK);
    audit_view(point);
    if (pick(seed, 2) == 0) sched_yield();
    expect(recs_tx_begin_worker(point, &worker) == RECS_OK);
    recs_tx_free(point);
    audit_view(worker);
    recs_tx_free(worker);
    audits++;
}

typedef struct role {
    void (*step)(uint64_t *seed);
    uint64_t seed;
    pthread_t thread;
} role;

static void *play(void *argument) {
    role *own = argument;
    do {
        own->step(&own->seed);
    } while (commits < wanted_commits && faults == 0);
    return NULL;
}

TEST(every_snapshot_has_the_same_sum_and_each_account_once) {
    const char *length = getenv("RECS_COMMITS");
    wanted_commits = length ? strtoul(length, NULL, 10) : 10000;
    replace_world((recs_world_desc){0});
    for (size_t i = 0; i < ACCOUNTS; i++) {
        accounts[i] = spawn_with(a, OPENING_BALANCE).bits;
        ASSERT_OK(recs_add(world, account(i), in_place));
    }
    balances = recs_query_new(world, TERMS(.all = {a}));
    ASSERT_OK(recs_share(world, true));
    ASSERT_STATUS(recs_query_rows(balances).status, RECS_BUSY);

    role roles[] = {{.step = transfer},
                    {.step = transfer},
                    {.step = reopen},
                    {.step = meddle},
                    {.step = audit}};
    for (size_t i = 0; i < LENGTH(roles); i++) {
        roles[i].seed = i;
        assert_int_equal(pthread_create(&roles[i].thread, NULL, play, &roles[i]), 0);
    }
    for (size_t i = 0; i < LENGTH(roles); i++) pthread_join(roles[i].thread, NULL);
    print_message("%zu commits, %zu audits\n", (size_t)commits, (size_t)audits);
    assert_int_equal(faults, 0);
    assert_int_equal(recs_world_stats(world).retained_bytes, 0);
    ASSERT_OK(recs_share(world, false));
    assert_non_null(recs_get(world, account(0), a));
}

static void *read_after_each_rest(void *snapshot) {
    for (size_t seen = 0; seen < wanted_commits; seen = commits) {
        int value = 0;
        expect(recs_tx_read(snapshot, account(0), a, &value, sizeof value) == RECS_OK);
        expect(value == OPENING_BALANCE);
        while (commits < seen + 1000 && commits < wanted_commits) sched_yield();
    }
    return NULL;
}

/* ThreadSanitizer reports a reader that writers go on passing over. */
TEST(a_snapshot_that_has_rested_through_many_writes_is_latched_again) {
    commits = 0;
    wanted_commits = 20000;
    replace_world((recs_world_desc){0});
    accounts[0] = spawn_with(a, OPENING_BALANCE).bits;
    ASSERT_OK(recs_share(world, true));
    pthread_t reader;
    assert_int_equal(pthread_create(&reader, NULL, read_after_each_rest, begin()), 0);
    for (; commits < wanted_commits; commits++) {
        recs_tx *tx = begin();
        ASSERT_OK(recs_tx_set(tx, account(0), a, INT((int)commits)));
        commit(tx, RECS_OK);
    }
    pthread_join(reader, NULL);
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN(every_snapshot_has_the_same_sum_and_each_account_once),
        RUN(a_snapshot_that_has_rested_through_many_writes_is_latched_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
