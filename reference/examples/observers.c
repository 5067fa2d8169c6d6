/* Observers: a log of deaths, and a reaction that leaves loot behind. */
#include <recs/recs.h>
#include <stdio.h>

static recs_status leave_loot(void *loot, recs_world *world, const recs_event *event) {
    recs_entity pile;
    recs_value gold = {.id = *(recs_id *)loot, .data = event->value, .size = sizeof(int)};
    return recs_spawn_with(world, &gold, 1, &pile);
}

int main(void) {
    recs_world *world = recs_world_new(NULL);
    if (!world) return 1;
    recs_id purse = RECS_COMPONENT(world, int);
    recs_id loot = RECS_COMPONENT(world, int);
    recs_entity orc = RECS_NULL;
    recs_spawn(world, &orc);
    recs_set(world, orc, purse, &(int){12}, sizeof(int));

    recs_observer *looter;
    recs_observer_desc desc = {RECS_ON_REMOVE, purse, leave_loot, &loot};
    if (recs_observer_create(world, &desc, &looter) != RECS_OK) return 1;
    recs_observer *piles = recs_observe(world, RECS_ON_SET, loot);
    if (!piles) return 1;

    recs_destroy(world, orc);
    int dropped = 0;
    for (recs_event event; recs_observer_next(piles, &event);) dropped += *(const int *)event.value;

    printf("%d gold on the floor\n", dropped);
    recs_world_free(world);
    return dropped == 12 ? 0 : 1;
}
