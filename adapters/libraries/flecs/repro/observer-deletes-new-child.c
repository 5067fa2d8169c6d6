/* ecs_entity_init with a parent crashes if an observer deletes the new entity. */
#include <flecs.h>

#include <stdio.h>

static void reject(ecs_iter_t *rows) {
    ecs_delete(rows->world, rows->entities[0]);
}

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t parent = ecs_new(world);
    ecs_observer(
        world,
        {.query.terms = {{.id = ecs_childof(parent)}}, .events = {EcsOnAdd}, .callback = reject});

    fputs("spawning\n", stderr);
    ecs_entity(world, {.parent = parent, .set = (ecs_value_t[]){{0}}});
    fputs("finished\n", stderr);
    return ecs_fini(world);
}
