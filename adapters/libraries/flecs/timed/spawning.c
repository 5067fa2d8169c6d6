#include "timed/loops.h"

void loop_spawn_destroy(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    ecs_table_t *table = self->tables[0];
    const Position *positions = job->positions;
    const Velocity *velocities = job->velocities;
    ecs_entity_t *handles = job->handles;
    const uint32_t count = job->entities;
    while (job->next(job)) {
        job->start(job);
        for (uint32_t i = 0; i < count; i++) {
            handles[i] = scene_spawn(world, table, &positions[i], &velocities[i]);
        }
        scene_stop(self, 0);

        ecs_entity_t *ordered = scene_handles_in_order(self);
        job->start(job);
        for (uint32_t k = 0; k < count; k++) ecs_delete(world, ordered[k]);
        scene_stop(self, 0);
        ecs_os_free(ordered);
    }
}

void loop_spawn_bulk(scene *self) {
    const ecsuite_job *job = self->job;
    void *columns[] = {(void *)job->positions, (void *)job->velocities};
    const ecs_bulk_desc_t description = {
        .count = (int32_t)job->entities, .ids = {self->position, self->velocity}, .data = columns};
    while (job->next(job)) {
        job->start(job);
        const ecs_entity_t *made = ecs_bulk_init(self->world, &description);
        scene_stop(self, 0);

        /* One by one, because ecs_delete_with would free the table's columns. */
        memcpy(job->handles, made, job->entities * sizeof *made);
        for (uint32_t i = job->entities; i > 0; i--) ecs_delete(self->world, job->handles[i - 1]);
    }
}

void loop_spawn_worst(scene *self) {
    const ecsuite_job *job = self->job;
    while (job->next(job)) {
        job->start(job);
        for (uint32_t i = 0; i < job->entities; i++) {
            job->handles[i] =
                scene_spawn(self->world, self->tables[0], &job->positions[i], &job->velocities[i]);
            job->tick(job);
        }
        scene_stop(self, 0);
    }
}
