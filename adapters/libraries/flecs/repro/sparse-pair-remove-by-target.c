/* Removing (*, t) leaves the DontFragment pairs to t. */
#include <flecs.h>

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t likes = ecs_new_w_id(world, EcsDontFragment), target = ecs_new(world);
    const ecs_entity_t entity = ecs_new_w_pair(world, likes, target);

    ecs_remove_pair(world, entity, EcsWildcard, target);

    printf("expected the pair to be gone, got %s\n",
           ecs_has_pair(world, entity, likes, target) ? "held" : "gone");
    return ecs_fini(world);
}
