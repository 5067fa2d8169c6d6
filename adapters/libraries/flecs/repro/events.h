#ifndef REPRO_EVENTS_H
#define REPRO_EVENTS_H

#include <flecs.h>

static inline void count_rows(ecs_iter_t *rows) {
    *(int *)rows->ctx += rows->count;
}

static inline void count_events(ecs_world_t *world, ecs_entity_t event, ecs_id_t id, int *count) {
    ecs_observer(
        world,
        {.query.terms = {{.id = id}}, .events = {event}, .callback = count_rows, .ctx = count});
}

#endif
