/* A tracker: redraw only the health bars that have changed. */
#include <recs/recs.h>
#include <stdio.h>

int main(void) {
    recs_world *world = recs_world_new(NULL);
    if (!world) return 1;
    recs_id health = RECS_COMPONENT(world, int);
    recs_entity party[4] = {0};
    for (int i = 0; i < 4; i++) {
        recs_spawn(world, &party[i]);
        recs_set(world, party[i], health, &(int){100}, sizeof(int));
    }

    recs_tracker *hurt = recs_track(world, RECS_TRACK_CHANGED, health);
    if (!hurt) return 1;
    recs_set(world, party[2], health, &(int){70}, sizeof(int));
    recs_set(world, party[2], health, &(int){40}, sizeof(int));

    recs_entities changed = {0};
    if (recs_poll(hurt, &changed) != RECS_OK) return 1;
    for (size_t i = 0; i < changed.count; i++)
        printf("redraw at %d\n", *(const int *)recs_get(world, changed.items[i], health));

    bool right = changed.count == 1 && recs_entity_equals(changed.items[0], party[2]);
    recs_entities_free(world, &changed);
    recs_world_free(world);
    return right ? 0 : 1;
}
