/* With assertions, a new child that is given a DontFragment component aborts. */
#include <flecs.h>

#include <stdio.h>

typedef int P;

int main(void) {
    ecs_world_t *world = ecs_mini();
    ECS_COMPONENT(world, P);
    ecs_add_id(world, ecs_id(P), EcsDontFragment);
    const ecs_entity_t parent = ecs_new(world);

    fputs("spawning\n", stderr);
    ecs_entity(world, {.parent = parent, .add = ecs_ids(ecs_id(P))});
    fputs("finished\n", stderr);
    return ecs_fini(world);
}
