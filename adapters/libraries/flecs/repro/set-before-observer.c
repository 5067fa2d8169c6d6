/* A deferred set gives no OnSet event to an observer that is made before the merge. */
#include "events.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t a = ecs_component(world, {.type = {.size = 4, .alignment = 4}});
    ecs_world_t *stage = ecs_stage_new(world);
    ecs_set_id(stage, ecs_new(world), a, sizeof(int), &(int){1});
    int events = 0;
    count_events(world, EcsOnSet, a, &events);

    ecs_merge(stage);

    printf("expected 1 event, got %d\n", events);
    ecs_stage_free(stage);
    return ecs_fini(world);
}
