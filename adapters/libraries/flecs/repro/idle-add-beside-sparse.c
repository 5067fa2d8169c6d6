/* Adding a held tag gives an OnAdd event, if its holder also has a DontFragment id. */
#include "events.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t p = ecs_new_w_id(world, EcsDontFragment);
    const ecs_entity_t tag = ecs_new(world), entity = ecs_new_w_id(world, tag);
    ecs_add_id(world, entity, p);
    ecs_add_id(world, entity, tag);
    int events = 0;
    count_events(world, EcsOnAdd, tag, &events);

    ecs_add_id(world, entity, tag);

    printf("expected 0 events, got %d\n", events);
    return ecs_fini(world);
}
