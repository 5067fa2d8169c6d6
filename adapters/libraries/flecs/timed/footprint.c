/* Loops that show what a world keeps and reserves. */
#include "timed/loops.h"

static uint64_t stages_passed(const scene *self, ecs_entity_t entity) {
    uint64_t held = 0;
    for (size_t t = 0; t < ECSUITE_TIMED_STAGES; t++)
        held += ecs_has_id(self->world, entity, self->stages[t]);
    return held;
}

void loop_shrink(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    const ecs_entity_t *handles = job->handles;
    const uint32_t count = job->entities;
    for (size_t t = 0; t < ECSUITE_TIMED_STAGES; t++) self->stages[t] = ecs_new_low_id(world);
    self->mark = stages_passed;
    while (job->next(job)) {
        job->start(job);
        scene_fill(self);
        for (size_t t = 0; t < ECSUITE_TIMED_STAGES; t++) {
            for (uint32_t i = 0; i < count; i++) ecs_add_id(world, handles[i], self->stages[t]);
        }
        for (uint32_t k = ECSUITE_TIMED_SURVIVORS; k < count; k++)
            ecs_delete(world, handles[job->order[k]]);
        ecs_shrink(world);
        scene_stop(self, 0);
    }
}

void loop_worlds(scene *self) {
    const ecsuite_job *job = self->job;
    const Position *positions = job->positions;
    const Velocity *velocities = job->velocities;
    const uint32_t all = job->entities, each = ECSUITE_TIMED_WORLD_SIZE;
    const uint32_t count = (all + each - 1) / each;
    scene *scenes = ecs_os_malloc_n(scene, (ecs_size_t)count);
    for (uint32_t w = 0; w < count; w++) scenes[w] = *self; /* their page faults are not flecs's */
    while (job->next(job)) {
        job->start(job);
        for (uint32_t w = 0; w < count; w++) {
            scene_init(&scenes[w], job);
            ecs_world_t *world = scenes[w].world;
            ecs_table_t *table = scenes[w].tables[0];
            for (uint32_t i = w * each; i < all && i < (w + 1) * each; i++) {
                scene_spawn(world, table, &positions[i], &velocities[i]);
            }
        }
        const bool shown = job->stop(job, 0);
        for (uint32_t w = 0; w < count; w++) {
            if (shown) scene_show(&scenes[w]);
            ecs_fini(scenes[w].world);
        }
    }
    ecs_os_free(scenes);
}
