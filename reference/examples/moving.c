/* Components, spawning, and a system that runs over columns. */
#include <recs/recs.h>
#include <stdio.h>

typedef struct Position {
    float x, y;
} Position;

typedef struct Velocity {
    float x, y;
} Velocity;

int main(void) {
    recs_world *world = recs_world_new(NULL);
    if (!world) return 1;
    recs_id position = RECS_COMPONENT(world, Position);
    recs_id velocity = RECS_COMPONENT(world, Velocity);

    recs_entity ball = RECS_NULL;
    recs_spawn(world, &ball);
    recs_add(world, ball, position);
    recs_set(world, ball, velocity, &(Velocity){2, 1}, sizeof(Velocity));

    recs_query *moving = recs_query_new(world, &(recs_query_desc){.all = {position, velocity}});
    if (!moving) return 1;
    for (recs_rows rows = recs_query_rows(moving); recs_rows_next(&rows);) {
        Position *p = recs_column(&rows, 0);
        const Velocity *v = recs_column(&rows, 1);
        for (size_t i = 0; i < rows.count; i++) {
            p[i].x += v[i].x;
            p[i].y += v[i].y;
        }
    }

    Position now = {0};
    recs_status status = recs_read(world, ball, position, &now, sizeof now);
    printf("%s: the ball is at %g, %g\n", recs_status_name(status), now.x, now.y);
    recs_world_free(world);
    return now.x == 2 && now.y == 1 ? 0 : 1;
}
