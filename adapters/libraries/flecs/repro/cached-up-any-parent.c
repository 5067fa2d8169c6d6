/* A cached up term of (ChildOf, _) misses a table that is made after it. */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t parent = ecs_new_w_pair(world, EcsChildOf, ecs_new(world));
    ecs_query_t *query =
        ecs_query(world, {.terms = {{.id = ecs_pair(EcsChildOf, EcsAny), .src.id = EcsUp}},
                          .cache_kind = EcsQueryCacheAuto});

    const ecs_entity_t child = ecs_new_w_pair(world, EcsChildOf, parent);

    printf("expected 1 match, got %d\n", matches(query, child));
    return ecs_fini(world);
}
