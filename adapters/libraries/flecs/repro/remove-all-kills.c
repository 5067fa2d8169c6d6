/* ecs_remove_all of (*, t) deletes the holders of a cascading DontFragment pair to t. */
#include <flecs.h>

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t part_of = ecs_new_w_id(world, EcsDontFragment), whole = ecs_new(world);
    ecs_add_id(world, part_of, EcsExclusive);
    ecs_add_pair(world, part_of, EcsOnDeleteTarget, EcsDelete);
    const ecs_entity_t part = ecs_new_w_pair(world, part_of, whole);

    ecs_remove_all(world, ecs_pair(EcsWildcard, whole));

    printf("expected it alive, got %s\n", ecs_is_alive(world, part) ? "alive" : "dead");
    return ecs_fini(world);
}
