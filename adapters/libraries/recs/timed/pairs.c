/* Loops over relations. */
#include "loops.h"
#include "scene.h"

static uint64_t target_number(const scene *s, recs_entity entity) {
    const recs_entity target = recs_target(s->world, entity, s->likes);
    for (int t = 0; t < ECSUITE_TIMED_TARGETS; t++)
        if (recs_entity_equals(target, s->targets[t])) return 1 + t;
    return 0;
}

static void fill_with_targets(scene *s, const ecsuite_job *job) {
    s->mark = target_number;
    s->likes = RECS_TAG(s->world);
    recs_spawn_many(s->world, ECSUITE_TIMED_TARGETS, NULL, 0, s->targets);
    scene_fill(s, job);
}

static recs_id nth_pair(const scene *s, size_t n) {
    return recs_pair(s->likes, s->targets[n % ECSUITE_TIMED_TARGETS]);
}

static void add_pairs(const scene *s, size_t count) {
    for (size_t i = 0; i < count; i++) recs_add(s->world, s->handles[i], nth_pair(s, i));
}

void time_pair_add(scene *s, const ecsuite_job *job) {
    fill_with_targets(s, job);
    const size_t n = job->entities;
    while (job->next(job)) {
        job->start(job);
        add_pairs(s, n);
        scene_stop(s, job, 0);

        job->start(job);
        for (size_t i = 0; i < n; i++) recs_remove(s->world, s->handles[i], nth_pair(s, i));
        scene_stop(s, job, 0);
    }
}

void time_pair_has(scene *s, const ecsuite_job *job) {
    const size_t n = job->entities;
    fill_with_targets(s, job);
    add_pairs(s, n);
    const recs_world *world = s->world;
    const recs_entity *entities = scene_order_handles(s, job), *targets = s->targets;
    const recs_id likes = s->likes;
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (size_t k = 0; k < n; k++) {
            const recs_id pair = recs_pair(likes, targets[k % ECSUITE_TIMED_TARGETS]);
            tally += recs_has(world, entities[k], pair);
        }
        scene_stop(s, job, tally);
    }
}

void time_wildcard_query(scene *s, const ecsuite_job *job) {
    fill_with_targets(s, job);
    add_pairs(s, job->entities);
    const recs_query *fans = recs_query_new(
        s->world,
        &(recs_query_desc){.all = {s->position, s->velocity, recs_pair(s->likes, RECS_ANY)}});
    while (job->next(job)) {
        job->start(job);
        scene_stop(s, job, move_matches(fans));
    }
}

static uint64_t healths_of_targets(const scene *s, recs_entity entity) {
    return scene_health(s, recs_target(s->world, entity, s->attacks)) << 32 |
           scene_health(s, recs_target(s->world, entity, s->follows));
}

void time_retarget(scene *s, const ecsuite_job *job) {
    recs_world *world = s->world;
    const recs_entity *units = s->handles;
    const uint32_t n = job->entities;
    s->attacks = recs_component_new(world, &(recs_component_desc){.exclusive = true});
    s->follows = recs_component_new(world, &(recs_component_desc){.exclusive = true});
    s->mark = healths_of_targets;
    scene_fill(s, job);
    for (uint32_t i = 0; i < n; i++)
        recs_set(world, units[i], s->health, &(uint32_t){i + 1}, sizeof i);
    for (uint32_t pass = 1; job->next(job); pass++) {
        job->start(job);
        for (uint32_t i = 0; i < n; i++) {
            recs_add(world, units[i], recs_pair(s->attacks, units[ecsuite_target(job, i, pass)]));
            recs_add(world, units[i],
                     recs_pair(s->follows, units[ecsuite_target(job, i, 3 * pass)]));
        }
        scene_stop(s, job, 0);

        job->start(job);
        scene_stop(s, job, move_matches(s->moving));
    }
}
