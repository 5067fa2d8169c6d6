/* An up term of a DontFragment component finds the children of its holder, and no grandchild. */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t p = ecs_component(world, {.type = {.size = 4, .alignment = 4}});
    ecs_add_id(world, p, EcsDontFragment);
    const ecs_entity_t child = ecs_new_w_pair(world, EcsChildOf, ecs_new_w_id(world, p));
    const ecs_entity_t grandchild = ecs_new_w_pair(world, EcsChildOf, child);
    const ecs_entity_t tag = ecs_new(world);
    ecs_add_id(world, ecs_get_parent(world, child), tag);

    ecs_query_t *query =
        ecs_query(world, {.terms = {{.id = tag, .src.id = EcsUp}, {.id = p, .src.id = EcsUp}}});

    printf("expected 1 match, got %d\n", matches(query, grandchild));
    return ecs_fini(world);
}
