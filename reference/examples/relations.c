/* Pairs: a hierarchy that cascades, a relation with data, and a wildcard query. */
#include <recs/recs.h>
#include <stdio.h>

int main(void) {
    recs_world *world = recs_world_new(NULL);
    if (!world) return 1;
    recs_id child_of =
        recs_component_new(world, &(recs_component_desc){.exclusive = true, .cascade = true});
    recs_id threat = RECS_COMPONENT(world, int);

    recs_entity ship = RECS_NULL, turret = RECS_NULL, station = RECS_NULL;
    recs_spawn(world, &ship);
    recs_spawn(world, &station);
    recs_spawn_with(world, &(recs_value){.id = recs_pair(child_of, ship)}, 1, &turret);
    recs_set(world, station, recs_pair(threat, turret), &(int){7}, sizeof(int));

    recs_query *threatened =
        recs_query_new(world, &(recs_query_desc){.all = {recs_pair(threat, RECS_ANY)}});
    if (!threatened) return 1;
    size_t before = recs_query_count(threatened);

    /* The turret dies with its ship, and the station's pair goes with the turret. */
    recs_destroy(world, ship);
    size_t after = recs_query_count(threatened);
    bool right = !recs_is_alive(world, turret) && recs_is_alive(world, station);

    printf("threatened: %zu, then %zu\n", before, after);
    recs_world_free(world);
    return right && before == 1 && after == 0 ? 0 : 1;
}
