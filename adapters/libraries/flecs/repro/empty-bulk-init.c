/* With assertions, a bulk of no entities aborts. */
#include <flecs.h>

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t tag = ecs_new(world);

    fputs("spawning\n", stderr);
    ecs_bulk_init(world, &(ecs_bulk_desc_t){.count = 0, .ids = {tag}});
    fputs("finished\n", stderr);
    return ecs_fini(world);
}
