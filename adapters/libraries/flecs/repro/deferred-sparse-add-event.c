/* Two deferred adds of DontFragment tags to one entity give no OnAdd event. */
#include "events.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t p = ecs_new_w_id(world, EcsDontFragment);
    const ecs_entity_t q = ecs_new_w_id(world, EcsDontFragment);
    const ecs_entity_t entity = ecs_new(world);
    int events = 0;
    count_events(world, EcsOnAdd, p, &events);
    count_events(world, EcsOnAdd, q, &events);

    ecs_defer_begin(world);
    ecs_add_id(world, entity, p);
    ecs_add_id(world, entity, q);
    ecs_defer_end(world);

    printf("expected 2 events, got %d\n", events);
    return ecs_fini(world);
}
