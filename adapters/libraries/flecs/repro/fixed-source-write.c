/* A write through a term with a fixed source marks the wrong column if the table has a tag before
 * it. */
#include "matches.h"

#include <stdio.h>

int main(void) {
    ecs_world_t *world = ecs_mini();
    const ecs_entity_t tag = ecs_new_low_id(world);
    const ecs_entity_t a = ecs_component(world, {.type = {.size = 4, .alignment = 4}});
    const ecs_entity_t b = ecs_component(world, {.type = {.size = 4, .alignment = 4}});
    const ecs_entity_t entity = ecs_entity(world, {.add = ecs_ids(tag, a, b)});
    ecs_query_t *reader = ecs_query(world, {.terms = {{.id = b, .inout = EcsIn}},
                                            .cache_kind = EcsQueryCacheAuto,
                                            .flags = EcsQueryDetectChanges});
    ecs_query_changed(reader);
    matches(reader, entity);

    ecs_query_t *writer =
        ecs_query(world, {.terms = {{.id = b, .src.id = entity, .inout = EcsOut}}});
    for (ecs_iter_t rows = ecs_query_iter(world, writer); ecs_query_next(&rows);)
        *ecs_field(&rows, int, 0) = 3;

    printf("expected a change, got %s\n", ecs_query_changed(reader) ? "one" : "none");
    return ecs_fini(world);
}
