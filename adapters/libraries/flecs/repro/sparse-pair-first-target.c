/* (R, _) as the first term looks at one target only, if R is DontFragment. */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t likes = ecs_new_w_id(world, EcsDontFragment);
    const ecs_entity_t p = ecs_new(world), q = ecs_new(world);
    const ecs_entity_t entity = ecs_new_w_pair(world, likes, p);
    ecs_delete(world, ecs_new_w_pair(world, likes, q));
    ecs_query_t *query = ecs_query(world, {.terms = {{.id = ecs_pair(likes, EcsAny)}}});

    printf("expected 1 match, got %d\n", matches(query, entity));
    ecs_query_fini(query);
    return ecs_fini(world);
}
