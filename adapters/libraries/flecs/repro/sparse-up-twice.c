/* An up term of a DontFragment component yields an entity once for each ancestor that holds it. */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t p = ecs_new_w_id(world, EcsDontFragment);
    const ecs_entity_t parent = ecs_new_w_pair(world, EcsChildOf, ecs_new_w_id(world, p));
    ecs_add_id(world, parent, p);
    const ecs_entity_t child = ecs_new_w_pair(world, EcsChildOf, parent);

    ecs_query_t *query = ecs_query(world, {.terms = {{.id = p, .src.id = EcsUp}}});

    printf("expected 1 match, got %d\n", matches(query, child));
    return ecs_fini(world);
}
