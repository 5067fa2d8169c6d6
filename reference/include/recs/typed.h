/* Typed worlds: a struct and its accessors, generated from one list.
 *
 *     #define GAME_TYPES(X, w)                \
 *         X(w, component, Position, position) \
 *         X(w, pool, Burning, burning)        \
 *         X(w, tag, void, player)             \
 *         X(w, resource, double, elapsed)
 *     RECS_TYPED_WORLD(game, GAME_TYPES)
 *
 * This makes the struct `game`. Its member `world` is an ordinary recs_world, `position`, `burning`
 * and `player` are ids in it, and `elapsed` is the resource itself. With it come:
 *
 *     game_init(&g, desc)    game_spawn(&g, flags, count, entities)    game_query(&g, flags)
 *     game_fini(&g)          game_has(&g, entity, flags)
 *
 *     all but resources      game_add_position    game_remove_position    game_has_position
 *                            game_observe_position(&g, kind)    game_track_position(&g, kind)
 *     those with a value     game_get_position    game_get_mut_position   game_set_position
 *     those in tables        game_column_position(&g, &rows)
 *
 * There are three more kinds:
 *
 *     described   a component whose recs_component_desc (a storage mode, entity fields) comes from
 *                 your function game_describe_NAME(void). Its size and alignment are filled in
 *     owner       a component whose values your function game_drop_NAME(type *) drops
 *     hierarchy   an ordered relation that cascades and splits no tables. Its type is void, and its
 *                 accessors are game_place_NAME, game_parent_NAME and game_children_NAME
 */
#ifndef RECS_TYPED_H
#define RECS_TYPED_H

#include <recs/detail/typed.h>

/* A constant expression. The first 64 types have a flag, and naming a later one does not compile;
 * it still has its id and its accessors. */
#define RECS_FLAG(w, name)                                                                         \
    (UINT64_C(1) << (w##_bit_##name + 0 * sizeof(char[w##_bit_##name < 64 ? 1 : -1])))

/* NOLINTBEGIN(bugprone-macro-parentheses): `w` is a name */
#define RECS_TYPED_WORLD(w, TYPES)                                                                 \
    enum { TYPES(RECS_DETAIL_BIT, w) w##_type_count };                                             \
    typedef struct w {                                                                             \
        recs_world *world;                                                                         \
        TYPES(RECS_DETAIL_MEMBER, w)                                                               \
    } w;                                                                                           \
    TYPES(RECS_DETAIL_DROP, w)                                                                     \
    RECS_DETAIL_GENERATED void w##_fini(struct w *self) {                                          \
        recs_world_free(self->world);                                                              \
        self->world = NULL;                                                                        \
    }                                                                                              \
    /* Resources start as zeros. `desc` may be null. */                                            \
    RECS_DETAIL_GENERATED recs_status w##_init(struct w *self, const recs_world_desc *desc) {      \
        memset(self, 0, sizeof *self);                                                             \
        recs_status status = recs_world_create(desc, &self->world);                                \
        TYPES(RECS_DETAIL_REGISTER, w)                                                             \
        if (status != RECS_OK) w##_fini(self);                                                     \
        return status;                                                                             \
    }                                                                                              \
    RECS_DETAIL_GENERATED recs_status w##_spawn(struct w *self, uint64_t flags, size_t count,      \
                                                recs_entity *entities) {                           \
        recs_mask mask = {{flags}};                                                                \
        return recs_spawn_mask(self->world, &mask, count, entities);                               \
    }                                                                                              \
    RECS_DETAIL_GENERATED bool w##_has(const struct w *self, recs_entity entity, uint64_t flags) { \
        recs_mask mask = {{flags}};                                                                \
        return recs_probe_mask(self->world, entity, &mask) == RECS_OK;                             \
    }                                                                                              \
    /* A cached query, or null. Its columns are the flagged types, in the order of the list. */    \
    RECS_DETAIL_GENERATED recs_query *w##_query(struct w *self, uint64_t flags) {                  \
        recs_query_desc desc;                                                                      \
        memset(&desc, 0, sizeof desc);                                                             \
        desc.mask.words[0] = flags;                                                                \
        TYPES(RECS_DETAIL_TERM, w)                                                                 \
        return recs_query_new(self->world, &desc);                                                 \
    }                                                                                              \
    TYPES(RECS_DETAIL_ACCESSORS, w)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
