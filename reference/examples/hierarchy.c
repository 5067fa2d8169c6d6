/* A hierarchy: the ordered rows of a menu, and those under a hidden panel. */
#include <recs/recs.h>
#include <stdio.h>

int main(void) {
    recs_world *world = recs_world_new(NULL);
    if (!world) return 1;
    recs_id child_of = recs_component_new(
        world, &(recs_component_desc){.exclusive = true, .cascade = true, .ordered = true});
    recs_id hidden = RECS_TAG(world);
    recs_entity menu = RECS_NULL, quit = RECS_NULL, play = RECS_NULL;
    recs_spawn(world, &menu);
    recs_spawn(world, &quit);
    recs_spawn(world, &play);

    recs_add(world, quit, recs_pair(child_of, menu));
    recs_place(world, play, child_of, menu, 0);
    recs_entities rows = {0};
    if (recs_children(world, child_of, menu, &rows) != RECS_OK) return 1;

    recs_add(world, menu, hidden);
    size_t unseen = 0;
    recs_count_matching(world, &(recs_query_desc){.above = {hidden}, .parent = child_of}, &unseen);

    printf("%zu rows, %zu of them under a hidden panel\n", rows.count, unseen);
    bool right = rows.count == 2 && recs_entity_equals(rows.items[0], play) && unseen == 2;
    recs_entities_free(world, &rows);
    recs_world_free(world);
    return right ? 0 : 1;
}
