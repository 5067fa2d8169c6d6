/* Not (R, _) crashes once a DontFragment relation with data has lost its last pair. */
#include "matches.h"

#include <stdio.h>

typedef int Owes;

int main(void) {
    ecs_world_t *world = ecs_mini();
    ECS_COMPONENT(world, Owes);
    ecs_add_id(world, ecs_id(Owes), EcsDontFragment);
    const ecs_entity_t entity = ecs_new(world);
    ecs_add_pair(world, entity, ecs_id(Owes), entity);
    ecs_remove_pair(world, entity, ecs_id(Owes), entity);
    ecs_query_t *query =
        ecs_query(world, {.terms = {{.id = ecs_pair(ecs_id(Owes), EcsAny), .oper = EcsNot}}});

    fputs("querying\n", stderr);
    fprintf(stderr, "finished with %d matches\n", matches(query, entity));
    ecs_query_fini(query);
    return ecs_fini(world);
}
