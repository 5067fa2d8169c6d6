/* Loops that show what a world keeps and reserves. */
#include <stdlib.h>

#include "loops.h"
#include "scene.h"

static uint64_t stages_passed(const scene *s, recs_entity entity) {
    uint64_t held = 0;
    for (int t = 0; t < ECSUITE_TIMED_STAGES; t++) held += recs_has(s->world, entity, s->stages[t]);
    return held;
}

void time_shrink(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    const size_t n = job->entities;
    for (int t = 0; t < ECSUITE_TIMED_STAGES; t++) s->stages[t] = RECS_TAG(world);
    s->mark = stages_passed;
    while (job->next(job)) {
        job->start(job);
        scene_fill(s, job);
        for (int t = 0; t < ECSUITE_TIMED_STAGES; t++)
            for (size_t i = 0; i < n; i++) recs_add(world, s->handles[i], s->stages[t]);
        for (size_t k = ECSUITE_TIMED_SURVIVORS; k < n; k++)
            recs_destroy(world, s->handles[job->order[k]]);
        recs_shrink(world);
        scene_stop(s, job, 0);
    }
}

void time_worlds(scene *s, const ecsuite_job *job) {
    (void)s;
    const ecsuite_vec3 *positions = job->positions, *velocities = job->velocities;
    const size_t n = job->entities, each = ECSUITE_TIMED_WORLD_SIZE, count = (n + each - 1) / each;
    scene *scenes = zeroed_array(count, sizeof *scenes);
    while (job->next(job)) {
        job->start(job);
        for (size_t w = 0; w < count; w++) {
            scenes[w] = scene_new(job, RECS_STORAGE_TABLE);
            recs_archetype *mover = scenes[w].mover;
            for (size_t i = w * each; i < n && i < (w + 1) * each; i++)
                spawn_mover(mover, &positions[i], &velocities[i]);
        }
        const bool shown = job->stop(job, 0);
        for (size_t w = 0; w < count; w++) {
            if (shown) scene_show(&scenes[w], job);
            scene_free(&scenes[w]);
        }
    }
    free(scenes);
}
