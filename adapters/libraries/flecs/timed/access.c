#include "timed/loops.h"

void loop_get_random(scene *self) {
    const ecsuite_job *job = self->job;
    const ecs_world_t *world = self->world;
    const ecs_entity_t position = self->position;
    const uint32_t count = job->entities;
    scene_fill(self);
    ecs_entity_t *ordered = scene_handles_in_order(self);
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (uint32_t k = 0; k < count; k++) {
            if (!ecs_is_alive(world, ordered[k])) continue;
            const Position *value = ecs_get_id(world, ordered[k], position);
            if (value) tally += ecsuite_bits(value->x);
        }
        scene_stop(self, tally);
    }
    ecs_os_free(ordered);
}

void loop_has(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    const ecs_entity_t health = self->health;
    const uint32_t count = job->entities;
    scene_fill(self);
    for (uint32_t i = 1; i < count; i += 2) {
        ecs_set_id(world, job->handles[i], health, sizeof(Health), &(Health){i + 1});
    }
    ecs_entity_t *ordered = scene_handles_in_order(self);
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (uint32_t k = 0; k < count; k++) tally += ecs_has_id(world, ordered[k], health);
        scene_stop(self, tally);
    }
    ecs_os_free(ordered);
}
