/* A component that owns memory, which the world frees however the value ends. */
#include <recs/recs.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Path {
    int *steps;
} Path;

static void drop_path(void *value, void *freed) {
    Path *path = value;
    *(int *)freed += path->steps != NULL;
    free(path->steps);
}

static void plan(recs_world *world, recs_entity walker, recs_id path) {
    Path route = {calloc(64, sizeof(int))};
    if (recs_set(world, walker, path, &route, sizeof route) != RECS_OK) free(route.steps);
}

int main(void) {
    recs_world *world = recs_world_new(NULL);
    if (!world) return 1;
    int freed = 0;
    recs_id path = recs_component_new(
        world,
        &(recs_component_desc){.size = sizeof(Path), .drop = drop_path, .drop_context = &freed});

    recs_entity scout = RECS_NULL, guard = RECS_NULL;
    recs_spawn(world, &scout);
    recs_spawn(world, &guard);
    plan(world, scout, path);
    plan(world, scout, path);
    plan(world, guard, path);
    recs_destroy(world, scout);
    int while_playing = freed;

    recs_world_free(world);
    printf("%d paths freed in play, %d in all\n", while_playing, freed);
    return while_playing == 2 && freed == 3 ? 0 : 1;
}
