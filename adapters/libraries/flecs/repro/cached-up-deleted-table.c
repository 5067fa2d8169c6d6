/* A cached up term keeps a table that is deleted with its ancestor, and yields the next one made.
 */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t tag = ecs_new(world);
    ecs_query_t *query = ecs_query(
        world, {.terms = {{.id = tag, .src.id = EcsUp}}, .cache_kind = EcsQueryCacheAuto});
    const ecs_entity_t top = ecs_new_w_id(world, tag);
    ecs_new_w_pair(world, EcsChildOf, ecs_new_w_pair(world, EcsChildOf, top));

    ecs_delete(world, top);
    const ecs_entity_t orphan = ecs_new_w_id(world, ecs_new(world));

    printf("expected 0 matches, got %d\n", matches(query, orphan));
    return ecs_fini(world);
}
