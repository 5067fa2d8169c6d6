/* When ecs_delete_with kills its own pair's target, other pairs to that give no OnRemove event. */
#include "events.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t eats = ecs_new(world), likes = ecs_new(world), first = ecs_new(world);
    ecs_add_pair(world, first, eats, first);
    ecs_new_w_pair(world, likes, first);
    int events = 0;
    count_events(world, EcsOnRemove, ecs_pair(likes, EcsWildcard), &events);

    ecs_delete_with(world, ecs_pair(eats, first));

    printf("expected 1 event, got %d\n", events);
    return ecs_fini(world);
}
