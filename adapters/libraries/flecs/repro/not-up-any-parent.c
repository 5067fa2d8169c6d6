/* A query whose only term is Not up (ChildOf, _) crashes. */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t entity = ecs_new(world);
    ecs_query_t *query = ecs_query(
        world, {.terms = {{.id = ecs_pair(EcsChildOf, EcsAny), .oper = EcsNot, .src.id = EcsUp}}});

    fputs("querying\n", stderr);
    matches(query, entity);
    fputs("finished\n", stderr);
    return ecs_fini(world);
}
