/* An OnRemove observer that sets the component again leaves it with another value. */
#include <flecs.h>

#include <stdio.h>

static void restore(ecs_iter_t *rows) {
    ecs_set_id(rows->world, rows->entities[0], ecs_field_id(rows, 0), sizeof(int), &(int){3});
}

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t a = ecs_component(world, {.type = {.size = 4, .alignment = 4}});
    const ecs_entity_t first = ecs_new(world), second = ecs_new(world);
    ecs_set_id(world, first, a, sizeof(int), &(int){1});
    ecs_set_id(world, second, a, sizeof(int), &(int){2});
    const ecs_entity_t observer = ecs_observer(
        world, {.query.terms = {{.id = a}}, .events = {EcsOnRemove}, .callback = restore});

    ecs_remove_id(world, first, a);

    printf("expected 3, got %d\n", *(const int *)ecs_get_id(world, first, a));
    ecs_delete(world, observer);
    return ecs_fini(world);
}
