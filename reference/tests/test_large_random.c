/* Random changes to a world that is large enough to sweep its tables, pack its pools and sieve
 * whole words of rows, held against plain arrays. Some of the changes run out of memory. */
#include "fixture.h"
#include "seeded.h"

enum { UNITS = 6000, FLAGS = 10, SHAPES = 5, TYPES = FLAGS + SHAPES, WORDS = 8 };
enum { ABSENT, ENABLED, DISABLED };

static const recs_component_desc shapes[SHAPES] = {
    {.size = 4},
    {.size = 4, .storage = RECS_STORAGE_POOL},
    {.size = WORDS * 4, .storage = RECS_STORAGE_POOL},
    {.size = WORDS * 4, .storage = RECS_STORAGE_POOL},
    {.storage = RECS_STORAGE_POOL},
};

typedef struct unit {
    recs_entity entity;
    size_t leader; /* 1 + its number, or 0 */
    unsigned char states[TYPES];
    int values[TYPES];
} unit;

static unit units[UNITS];
static recs_id types[TYPES], follows;

static size_t size_of(size_t type) {
    return type < SHAPES ? shapes[type].size : 0;
}

/* False if memory ran out, which must then have changed nothing. */
static bool worked(recs_status status) {
    if (status != RECS_NO_MEMORY) ASSERT_OK(status);
    return status == RECS_OK;
}

static void respawn(size_t number) {
    size_t failing = counter.fail_in;
    counter.fail_in = 0;
    ASSERT_OK(recs_destroy(world, units[number].entity));
    units[number] = (unit){.entity = spawn_with(a, (int)number)};
    for (size_t i = 0; i < UNITS; i++) units[i].leader *= units[i].leader != number + 1;
    counter.fail_in = failing;
}

static recs_status put_or_take(recs_tx *tx, const unit *one, size_t type, bool takes, int value) {
    int words[WORDS] = {value};
    recs_id id = types[type];
    size_t size = size_of(type);
    if (tx && takes) return recs_tx_remove(tx, one->entity, id);
    if (tx)
        return size ? recs_tx_set(tx, one->entity, id, words, size)
                    : recs_tx_add(tx, one->entity, id);
    if (takes) return recs_remove(world, one->entity, id);
    return size ? recs_set(world, one->entity, id, words, size) : recs_add(world, one->entity, id);
}

static void note(unit *one, size_t type, bool took, int value) {
    one->states[type] = took ? ABSENT : ENABLED;
    one->values[type] = value;
}

/* Takes the type from some and gives it to others, all or nothing. */
static void trade(size_t type) {
    enum { TRADERS = 40 };
    size_t first = below(UNITS - TRADERS), failing = counter.fail_in;
    counter.fail_in = 0;
    recs_tx *tx = begin();
    for (unit *one = units + first; one != units + first + TRADERS; one++) {
        ASSERT_OK(put_or_take(tx, one, type, one->states[type] != ABSENT, 7));
    }
    counter.fail_in = failing != 0 ? 1 + below(8) : 0;
    bool committed = worked(recs_tx_commit(tx));
    recs_tx_free(tx);
    for (unit *one = units + first; committed && one != units + first + TRADERS; one++) {
        note(one, type, one->states[type] != ABSENT, 7);
    }
}

/* `percent` of the changes to a type give it, which sets how dense it gets. */
static void change(size_t reach, const size_t *percents) {
    size_t number = below(reach), type = below(2) ? below(SHAPES) : below(TYPES),
           roll = below(1000);
    unit *one = &units[number];
    if (roll < 5) {
        respawn(number);
    } else if (roll < 6) {
        trade(type);
    } else if (roll < 50) {
        size_t leader = below(reach);
        if (worked(recs_add(world, one->entity, recs_pair(follows, units[leader].entity))))
            one->leader = leader + 1;
    } else if (one->states[type] == DISABLED && below(2)) {
        if (worked(recs_enable(world, one->entity, types[type]))) one->states[type] = ENABLED;
    } else if (one->states[type] == ENABLED && size_of(type) != 0 && roll < 50 + percents[TYPES]) {
        if (worked(recs_disable(world, one->entity, types[type]))) one->states[type] = DISABLED;
    } else {
        bool takes = one->states[type] == DISABLED || below(100) >= percents[type];
        int value = (int)below(1000);
        if (worked(put_or_take(NULL, one, type, takes, value))) note(one, type, takes, value);
    }
}

typedef struct question {
    size_t held, lacked, switched;
    int state; /* of `switched`, or ABSENT for no such term */
    bool is_led;
} question;

static bool answers(const unit *one, const question *asked) {
    return one->states[asked->held] != ABSENT && one->states[asked->lacked] == ABSENT &&
           (asked->state == ABSENT || one->states[asked->switched] == asked->state) &&
           (!asked->is_led || one->leader != 0);
}

static void check_match(const question *asked, recs_entity entity, int number, const void *value,
                        bool *seen) {
    assert_true(recs_entity_equals(units[number].entity, entity) && !seen[number]);
    seen[number] = true;
    if (size_of(asked->held) != 0)
        assert_int_equal(*(const int *)value, units[number].values[asked->held]);
}

/* A flip, even one that is taken back, sends the rest of a loop another way. */
static void maybe_disturb(void) {
    if (below(200) != 0) return;
    ASSERT_OK(recs_disable(world, units[0].entity, a));
    ASSERT_OK(recs_enable(world, units[0].entity, a));
}

static void check_rows(recs_rows rows, const question *asked) {
    static bool seen[UNITS];
    memset(seen, 0, sizeof seen);
    bool by_runs = below(2);
    while (by_runs && recs_rows_next(&rows)) {
        const int *numbers = recs_column(&rows, 0);
        const unsigned char *values = recs_column(&rows, 1);
        for (size_t i = 0; i < rows.count; i++)
            check_match(asked, rows.entities[i], numbers[i], values + i * size_of(asked->held),
                        seen);
        maybe_disturb();
    }
    static recs_picks picks;
    while (recs_rows_pick(&rows, &picks)) {
        for (size_t i = 0; i < picks.count; i++)
            check_match(asked, picks.entities[i], *(const int *)picks.values[0][i],
                        picks.values[1][i], seen);
        for (int chances = 0; chances < 10; chances++) maybe_disturb();
    }
    for (size_t i = 0; i < UNITS; i++) assert_int_equal(seen[i], answers(&units[i], asked));
}

static void check_a_query(void) {
    question asked = {below(SHAPES + 1), below(SHAPES + 2), below(SHAPES - 1), (int)below(3),
                      below(4) == 0};
    recs_query_desc desc = {.all = {a, types[asked.held]}, .none = {types[asked.lacked]}};
    if (asked.is_led) desc.all[2] = recs_pair(follows, RECS_ANY);
    if (asked.state == ENABLED) desc.enabled[0] = types[asked.switched];
    if (asked.state == DISABLED) desc.disabled[0] = types[asked.switched];
    recs_query *query = recs_query_new(world, &desc);
    check_rows(recs_query_rows(query), &asked);
    check_rows(recs_matching_rows(world, &desc), &asked);
    recs_query_free(query);
}

static void check_holders(size_t type) {
    size_t left = 0;
    for (size_t i = 0; i < UNITS; i++) left += units[i].states[type] != ABSENT;
    for (recs_holders each = recs_pool_holders(world, types[type]); recs_holders_next(&each);
         left--) {
        const unit *one = &units[value_of(recs_holders_entity(&each), a)];
        assert_int_not_equal(one->states[type], ABSENT);
        if (each.value) assert_int_equal(*(const int *)each.value, one->values[type]);
    }
    assert_int_equal(left, 0);
}

static void count_followers(const recs_heirs *heirs, void *count) {
    for (size_t i = 0; i < heirs->count; i++) {
        const unit *one = &units[*(const int *)heirs->values[i]];
        assert_true(recs_entity_equals(one->entity, heirs->entities[i]));
        assert_int_equal(*(const int *)heirs->parents[i] + 1, one->leader);
    }
    *(size_t *)count += heirs->count;
}

static void check_followers(void) {
    size_t led = 0, visited = 0;
    for (size_t i = 0; i < UNITS; i++) led += units[i].leader != 0;
    const recs_hand_down_desc desc = {
        .relation = follows, .handed = a, .visit = count_followers, .context = &visited};
    ASSERT_OK(recs_hand_down(world, &desc));
    assert_int_equal(visited, led);
}

static void check_everything(void) {
    assert_valid();
    for (const unit *one = units; one != units + UNITS; one++) {
        for (size_t type = 0; type < TYPES; type++) {
            assert_int_equal(recs_has(world, one->entity, types[type]),
                             one->states[type] != ABSENT);
            const int *value = recs_get(world, one->entity, types[type]);
            bool readable = one->states[type] == ENABLED && size_of(type) != 0;
            assert_int_equal(value ? *value : -1, readable ? one->values[type] : -1);
        }
    }
    for (size_t type = 1; type < SHAPES; type++) check_holders(type);
    for (int i = 0; i < 12; i++) check_a_query();
    check_followers();
}

static void play_an_era(bool has_flags) {
    static const size_t densities[] = {0, 1, 3, 50, 97, 100};
    size_t percents[TYPES + 1], reach = below(3) ? UNITS : UNITS / 8;
    for (size_t i = 0; i <= TYPES; i++) percents[i] = densities[below(LENGTH(densities))];
    for (size_t i = SHAPES; !has_flags && i < TYPES; i++) percents[i] = 0;
    for (size_t i = 1000 + below(40000); i > 0; i--) {
        counter.fail_in = below(4) == 0 ? 1 + below(4) : 0;
        change(reach, percents);
    }
    counter.fail_in = below(2) * below(40);
    if (below(3) == 0) worked(recs_shrink(world));
    counter.fail_in = 0;
    check_everything();
}

static void play(uint64_t first_seed) {
    seed = first_seed;
    for (size_t i = 0; i < TYPES; i++)
        types[i] = i < SHAPES ? component(shapes[i]) : RECS_TAG(world);
    follows = component((recs_component_desc){.exclusive = true, .pooled_pairs = true});
    for (size_t i = 0; i < UNITS; i++) units[i] = (unit){.entity = spawn_with(a, (int)i)};
    for (int era = 0; era < 6; era++) play_an_era(first_seed % 2 != 0);
}

/* RECS_SEEDS sets the length of the run. */
TEST(the_world_agrees_with_plain_arrays) {
    const char *seeds = getenv("RECS_SEEDS");
    for (uint64_t i = seeds ? strtoull(seeds, NULL, 10) : 4; i > 0; i--) {
        replace_world((recs_world_desc){.allocator = counting_allocator(&counter)});
        play(i);
    }
    assert_in_range(counter.failures, 10, SIZE_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {RUN(the_world_agrees_with_plain_arrays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
