/* A DontFragment pair whose target is deleted gives no OnRemove event. */
#include "events.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t likes = ecs_new_w_id(world, EcsDontFragment);
    const ecs_entity_t target = ecs_new(world);
    ecs_new_w_pair(world, likes, target);
    int events = 0;
    count_events(world, EcsOnRemove, ecs_pair(likes, EcsWildcard), &events);

    ecs_delete(world, target);

    printf("expected 1 event, got %d\n", events);
    return ecs_fini(world);
}
