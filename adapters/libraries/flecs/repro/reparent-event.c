/* A change of parent gives no OnRemove event, if a sibling made the same move before the observer
 * was there. */
#include "events.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t from = ecs_new(world), to = ecs_new(world);
    const ecs_entity_t first = ecs_new_w_pair(world, EcsChildOf, from);
    const ecs_entity_t second = ecs_new_w_pair(world, EcsChildOf, from);
    ecs_add_pair(world, first, EcsChildOf, to);
    int events = 0;
    count_events(world, EcsOnRemove, ecs_childof(from), &events);

    ecs_add_pair(world, second, EcsChildOf, to);

    printf("expected 1 event, got %d\n", events);
    return ecs_fini(world);
}
