/* Loops that spawn, destroy, add and remove. */
#include "loops.h"
#include "scene.h"

void time_spawn_destroy(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    const size_t n = job->entities;
    while (job->next(job)) {
        job->start(job);
        scene_fill(s, job);
        scene_stop(s, job, 0);

        const recs_entity *victims = scene_order_handles(s, job);
        job->start(job);
        for (size_t k = 0; k < n; k++) recs_destroy(world, victims[k]);
        scene_stop(s, job, 0);
    }
}

void time_spawn_bulk(scene *s, const ecsuite_job *job) {
    const size_t size = sizeof(ecsuite_vec3);
    const recs_value values[] = {{s->position, job->positions, size, size},
                                 {s->velocity, job->velocities, size, size}};
    while (job->next(job)) {
        job->start(job);
        recs_spawn_many(s->world, job->entities, values, 2, NULL);
        scene_stop(s, job, 0);
        recs_destroy_matching(s->world, recs_query_terms(s->moving));
    }
}

void time_spawn_worst(scene *s, const ecsuite_job *job) {
    while (job->next(job)) {
        job->start(job);
        for (size_t i = 0; i < job->entities; i++) {
            s->handles[i] = spawn_mover(s->mover, &job->positions[i], &job->velocities[i]);
            job->tick(job);
        }
        scene_stop(s, job, 0);
    }
}

void add_and_remove_health(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    const recs_entity *handles = s->handles;
    const recs_id health = s->health;
    const uint32_t n = job->entities;
    while (job->next(job)) {
        job->start(job);
        for (uint32_t i = 0; i < n; i++)
            recs_set(world, handles[i], health, &(uint32_t){i + 1}, sizeof(uint32_t));
        scene_stop(s, job, 0);

        job->start(job);
        for (uint32_t i = 0; i < n; i++) recs_remove(world, handles[i], health);
        scene_stop(s, job, 0);
    }
}

void time_add_remove(scene *s, const ecsuite_job *job) {
    scene_fill(s, job);
    add_and_remove_health(s, job);
}

void time_add_remove_table(scene *s, const ecsuite_job *job) {
    time_add_remove(s, job);
}
