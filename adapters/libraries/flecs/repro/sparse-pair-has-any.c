/* ecs_has_pair of two wildcards passes over DontFragment pairs. */
#include <flecs.h>

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t likes = ecs_new_w_id(world, EcsDontFragment), target = ecs_new(world);
    const ecs_entity_t entity = ecs_new_w_pair(world, likes, target);

    printf("expected a pair, got %s\n",
           ecs_has_pair(world, entity, EcsWildcard, EcsWildcard) ? "one" : "none");
    return ecs_fini(world);
}
