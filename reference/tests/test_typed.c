#include <recs/typed.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct point {
    float x, y;
} point;

static recs_component_desc game_describe_heat(void) {
    return (recs_component_desc){.mode = RECS_TRANSIENT};
}

#define GAME_TYPES(X, w)                                                                           \
    X(w, component, point, position)                                                               \
    X(w, resource, int, score)                                                                     \
    X(w, pool, int, burning)                                                                       \
    X(w, tag, void, player)                                                                        \
    X(w, described, double, heat)
RECS_TYPED_WORLD(game, GAME_TYPES)

#define MENU_TYPES(X, w)                                                                           \
    X(w, tag, void, player)                                                                        \
    X(w, component, int, position)
RECS_TYPED_WORLD(menu, MENU_TYPES)

// clang-format off
#define EIGHT(X, w, p) \
    X(w, component, int, p##0) X(w, component, int, p##1) X(w, component, int, p##2) \
    X(w, component, int, p##3) X(w, component, int, p##4) X(w, component, int, p##5) \
    X(w, component, int, p##6) X(w, component, int, p##7)
#define WIDE_TYPES(X, w) \
    EIGHT(X, w, a) EIGHT(X, w, b) EIGHT(X, w, c) EIGHT(X, w, d) EIGHT(X, w, e) \
    EIGHT(X, w, f) EIGHT(X, w, g) EIGHT(X, w, h) EIGHT(X, w, i)
// clang-format on
RECS_TYPED_WORLD(wide, WIDE_TYPES)

_Static_assert(RECS_FLAG(game, burning) == 2, "a resource takes no flag");
_Static_assert(RECS_FLAG(wide, h7) == UINT64_C(1) << 63, "flags are 64 bits wide");

static void accessors_reach_every_kind_of_storage(void **state) {
    (void)state;
    game g;
    if (game_init(&g, NULL) != RECS_OK) abort();
    assert_int_equal(g.score, 0);
    recs_entity e;
    assert_int_equal(game_spawn(&g, RECS_FLAG(game, position) | RECS_FLAG(game, player), 1, &e),
                     RECS_OK);
    assert_true(game_has_player(&g, e));
    assert_null(game_get_burning(&g, e));
    assert_false(game_has(&g, e, RECS_FLAG(game, position) | RECS_FLAG(game, burning)));

    assert_int_equal(game_set_burning(&g, e, 3), RECS_OK);
    assert_int_equal(game_add_heat(&g, e), RECS_OK);
    game_get_mut_position(&g, e)->y = 2;
    assert_int_equal(game_remove_player(&g, e), RECS_OK);
    assert_true(game_has(&g, e, RECS_FLAG(game, heat) | RECS_FLAG(game, burning)));
    assert_int_equal(*game_get_burning(&g, e), 3);
    assert_true(game_get_position(&g, e)->y == 2);
    assert_int_equal(recs_component_info(g.world, g.heat)->mode, RECS_TRANSIENT);
    game_fini(&g);
}

static void kinds_of_world_live_side_by_side(void **state) {
    (void)state;
    game g;
    menu m;
    if (game_init(&g, NULL) != RECS_OK) abort();
    if (menu_init(&m, NULL) != RECS_OK) abort();
    recs_entity items[3];
    game_spawn(&g, RECS_FLAG(game, position), 5, NULL);
    menu_spawn(&m, RECS_FLAG(menu, player), 3, items);
    menu_set_position(&m, items[1], 7);

    recs_rows rows = recs_query_rows(menu_query(&m, RECS_FLAG(menu, position)));
    assert_true(recs_rows_next(&rows));
    assert_int_equal(rows.count, 1);
    assert_int_equal(menu_column_position(&m, &rows)[0], 7);
    assert_false(recs_rows_next(&rows));
    assert_int_equal(recs_query_count(game_query(&g, RECS_FLAG(game, position))), 5);
    menu_fini(&m);
    game_fini(&g);
}

static void types_past_the_flags_keep_their_accessors(void **state) {
    (void)state;
    wide w;
    recs_entity e;
    if (wide_init(&w, NULL) != RECS_OK) abort();
    wide_spawn(&w, RECS_FLAG(wide, h7), 1, &e);
    assert_int_equal(wide_set_i0(&w, e, 9), RECS_OK);
    assert_int_equal(*wide_get_i0(&w, e), 9);
    assert_true(wide_has_h7(&w, e));
    assert_false(wide_has(&w, e, RECS_FLAG(wide, a0)));
    wide_fini(&w);
}

static void a_typed_loop_loses_no_update_to_a_transaction(void **state) {
    (void)state;
    game g;
    if (game_init(&g, NULL) != RECS_OK) abort();
    const uint64_t flags = RECS_FLAG(game, position) | RECS_FLAG(game, burning);
    recs_entity e;
    game_spawn(&g, flags, 1, &e);
    recs_tx *tx;
    assert_int_equal(recs_tx_begin(g.world, &tx), RECS_OK);
    for (recs_rows rows = recs_query_rows(game_query(&g, flags)); recs_rows_next(&rows);) {
        game_column_position(&g, &rows)[0].x = 5;
        assert_ptr_equal(recs_column_const(&rows, 0), game_get_position(&g, e));
        assert_ptr_equal(recs_column_mut(&rows, 1), game_get_burning(&g, e));
    }
    point seen = {1, 1};
    assert_int_equal(recs_tx_read(tx, e, g.position, &seen, sizeof seen), RECS_OK);
    assert_true(seen.x == 0 && game_get_position(&g, e)->x == 5);
    assert_int_equal(recs_tx_set(tx, e, g.position, &seen, sizeof seen), RECS_OK);
    assert_int_equal(recs_tx_commit(tx), RECS_CONFLICT);
    game_fini(&g);
}

static int texts_dropped;

static void screen_drop_text(char **text) {
    texts_dropped += *text != NULL;
    free(*text);
}

#define SCREEN_TYPES(X, w) X(w, owner, char *, text) X(w, hierarchy, void, inside)
RECS_TYPED_WORLD(screen, SCREEN_TYPES)

static void listeners_owners_and_hierarchies_are_typed(void **state) {
    (void)state;
    screen s;
    if (screen_init(&s, NULL) != RECS_OK) abort();
    recs_observer *births = screen_observe_text(&s, RECS_ON_ADD);
    recs_tracker *edits = screen_track_text(&s, RECS_TRACK_CHANGED);
    recs_entity panel, label;
    assert_int_equal(screen_spawn(&s, 0, 1, &panel), RECS_OK);
    assert_int_equal(screen_spawn(&s, 0, 1, &label), RECS_OK);
    assert_int_equal(screen_set_text(&s, label, calloc(1, 1)), RECS_OK);
    assert_int_equal(screen_place_inside(&s, label, panel, 0), RECS_OK);

    recs_event event;
    recs_entities list = {0};
    assert_true(recs_observer_next(births, &event));
    assert_int_equal(recs_poll(edits, &list), RECS_OK);
    assert_int_equal(list.count, 1);
    assert_true(recs_entity_equals(screen_parent_inside(&s, label), panel));
    assert_int_equal(screen_children_inside(&s, panel, &list), RECS_OK);
    assert_true(list.count == 1 && recs_entity_equals(list.items[0], label));
    recs_entities_free(s.world, &list);

    assert_int_equal(recs_destroy(s.world, panel), RECS_OK);
    assert_int_equal(texts_dropped, 1);
    screen_fini(&s);
}

static void a_failed_init_leaves_no_world(void **state) {
    (void)state;
    game g;
    recs_world_desc shrinking = {.growth = RECS_GROW_FACTOR, .growth_factor = 0.5};
    assert_int_equal(game_init(&g, &shrinking), RECS_INVALID);
    assert_null(g.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accessors_reach_every_kind_of_storage),
        cmocka_unit_test(kinds_of_world_live_side_by_side),
        cmocka_unit_test(types_past_the_flags_keep_their_accessors),
        cmocka_unit_test(a_typed_loop_loses_no_update_to_a_transaction),
        cmocka_unit_test(listeners_owners_and_hierarchies_are_typed),
        cmocka_unit_test(a_failed_init_leaves_no_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
