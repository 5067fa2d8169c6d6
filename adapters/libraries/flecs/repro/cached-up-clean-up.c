/* A cached up term of (R, _) still matches when the ancestor has lost the pair with its target. */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t likes = ecs_new(world), target = ecs_new(world);
    const ecs_entity_t child =
        ecs_new_w_pair(world, EcsChildOf, ecs_new_w_pair(world, likes, target));
    ecs_query_t *query =
        ecs_query(world, {.terms = {{.id = ecs_pair(likes, EcsAny), .src.id = EcsUp}},
                          .cache_kind = EcsQueryCacheAuto});
    matches(query, child);

    ecs_delete(world, target);

    printf("expected 0 matches, got %d\n", matches(query, child));
    return ecs_fini(world);
}
