/* In a table that has a parent, adding a held DontFragment tag gives an OnAdd event. */
#include "events.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t p = ecs_new_w_id(world, EcsDontFragment);
    const ecs_entity_t parent = ecs_new(world), entity = ecs_new_w_id(world, p);
    ecs_new_w_pair(world, EcsChildOf, parent);
    int events = 0;
    count_events(world, EcsOnAdd, p, &events);

    ecs_add_id(world, entity, p);

    printf("expected 0 events, got %d\n", events);
    return ecs_fini(world);
}
