/* With assertions, a queued set of a pair whose target has died aborts the merge. */
#include <flecs.h>

#include <stdio.h>

typedef int Owes;

int main(void) {
    ecs_world_t *world = ecs_mini();
    ECS_COMPONENT(world, Owes);
    const ecs_entity_t entity = ecs_new(world), target = ecs_new(world);
    ecs_world_t *stage = ecs_stage_new(world);
    ecs_set_pair(stage, entity, Owes, target, {1});
    ecs_delete(world, target);

    fputs("flushing\n", stderr);
    ecs_merge(stage);
    fputs("finished\n", stderr);
    ecs_stage_free(stage);
    return ecs_fini(world);
}
