/* A typed world: one list gives the struct, its flags, its accessors and its resources. */
#include <recs/typed.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct Vector {
    float x, y;
} Vector;

#define GAME_TYPES(X, w)                                                                           \
    X(w, component, Vector, position)                                                              \
    X(w, component, Vector, velocity)                                                              \
    X(w, tag, void, player)                                                                        \
    X(w, resource, float, elapsed)
RECS_TYPED_WORLD(game, GAME_TYPES)

#define MOVING (RECS_FLAG(game, position) | RECS_FLAG(game, velocity))

static void move(game *g, const recs_query *moving, float seconds) {
    for (recs_rows rows = recs_query_rows(moving); recs_rows_next(&rows);) {
        Vector *position = game_column_position(g, &rows);
        const Vector *velocity = game_column_velocity(g, &rows);
        for (size_t i = 0; i < rows.count; i++) {
            position[i].x += velocity[i].x * seconds;
            position[i].y += velocity[i].y * seconds;
        }
    }
    g->elapsed += seconds;
}

int main(void) {
    game g;
    recs_entity player;
    if (game_init(&g, NULL) != RECS_OK) return EXIT_FAILURE;
    recs_query *moving = game_query(&g, MOVING);
    if (!moving || game_spawn(&g, MOVING | RECS_FLAG(game, player), 1, &player) != RECS_OK)
        return EXIT_FAILURE;
    game_set_velocity(&g, player, (Vector){2, 1});

    for (int frame = 0; frame < 8; frame++) move(&g, moving, 0.25F);

    Vector at = *game_get_position(&g, player);
    printf("after %g s the player is at (%g, %g)\n", g.elapsed, at.x, at.y);
    game_fini(&g);
    return at.x == 4 && at.y == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
