/* A DontFragment pair stays when its target dies in the clean-up of another entity. */
#include <flecs.h>

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t likes = ecs_new_w_id(world, EcsDontFragment), parent = ecs_new(world);
    const ecs_entity_t child = ecs_new_w_pair(world, EcsChildOf, parent);
    const ecs_entity_t entity = ecs_new_w_pair(world, likes, child);

    ecs_delete(world, parent);

    printf("expected no target, got %s\n",
           ecs_get_target(world, entity, likes, 0) ? "one" : "none");
    return ecs_fini(world);
}
