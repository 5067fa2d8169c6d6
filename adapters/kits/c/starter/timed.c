/* The loops that `ecsuite bench` times. They call the library directly, as a game would, and the
 * suite checks what they did. Its docs/workloads.md defines every loop. */
#include <ecsuite/timed.h>
#include <stdlib.h>

#include "toy.h"

/* The order in which new_world registers them. */
enum { POSITION, VELOCITY };

static toy_world *new_world(void) {
    toy_world *world = toy_new();
    toy_register(world, sizeof(ecsuite_vec3));
    toy_register(world, sizeof(ecsuite_vec3));
    return world;
}

static void fill(toy_world *world, const ecsuite_job *job) {
    for (uint32_t i = 0, count = job->entities; i < count; i++) {
        toy_entity entity = job->handles[i] = toy_spawn(world);
        *(ecsuite_vec3 *)toy_add(world, entity, POSITION) = job->positions[i];
        *(ecsuite_vec3 *)toy_add(world, entity, VELOCITY) = job->velocities[i];
    }
}

static void show(const toy_world *world, const ecsuite_job *job) {
    const toy_filter movers = {.all = {POSITION, VELOCITY}, .all_count = 2};
    size_t cursor = 0;
    for (toy_entity entity; (entity = toy_next(world, &movers, &cursor));)
        job->show(job, toy_get(world, entity, POSITION), toy_get(world, entity, VELOCITY), 0);
}

static const char *get_random(const ecsuite_job *job) {
    const uint32_t count = job->entities;
    toy_entity *shuffled = calloc(count, sizeof *shuffled);
    if (!shuffled) return "out of memory";
    toy_world *world = new_world();
    fill(world, job);
    for (uint32_t k = 0; k < count; k++) shuffled[k] = job->handles[job->order[k]];

    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (uint32_t k = 0; k < count; k++) {
            if (!toy_alive(world, shuffled[k])) continue;
            const ecsuite_vec3 *position = toy_get(world, shuffled[k], POSITION);
            if (position) tally += ecsuite_bits(position->x);
        }
        if (job->stop(job, tally)) show(world, job);
    }
    toy_free(world);
    free(shuffled);
    return NULL;
}

static const char *run(const ecsuite_job *job) {
    if (strcmp(job->loop, "get_random") == 0) return get_random(job);
    return "the adapter has no such loop";
}

const ecsuite_timed timed_loops = {sizeof timed_loops, run};
