/* An OnRemove observer that adds its id to an entity crashes ecs_delete_with. */
#include <flecs.h>

#include <stdio.h>

static void replace(ecs_iter_t *rows) {
    ecs_set_id(rows->world, ecs_new(rows->world), ecs_field_id(rows, 0), sizeof(int), &(int){2});
}

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t a = ecs_component(world, {.type = {.size = 4, .alignment = 4}});
    ecs_new_w_id(world, a);
    const ecs_entity_t observer = ecs_observer(
        world, {.query.terms = {{.id = a}}, .events = {EcsOnRemove}, .callback = replace});

    fputs("deleting\n", stderr);
    ecs_delete_with(world, a);
    fputs("finished\n", stderr);
    ecs_delete(world, observer);
    return ecs_fini(world);
}
