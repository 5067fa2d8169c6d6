/* Loops with observers, change detection or a cascade term. */
#include "timed/loops.h"

static void count_events(ecs_iter_t *rows) {
    *(uint64_t *)rows->ctx += (uint64_t)rows->count;
}

void loop_observed(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    uint64_t events = 0;
    const ecs_entity_t observer = ecs_observer(world, {.query.terms = {{.id = self->position}},
                                                       .events = {EcsOnAdd, EcsOnRemove},
                                                       .callback = count_events,
                                                       .ctx = &events});
    while (job->next(job)) {
        events = 0;
        job->start(job);
        scene_fill(self);
        scene_stop(self, events);

        ecs_entity_t *ordered = scene_handles_in_order(self);
        events = 0;
        job->start(job);
        for (uint32_t k = 0; k < job->entities; k++) ecs_delete(world, ordered[k]);
        scene_stop(self, events);
        ecs_os_free(ordered);
    }
    ecs_delete(world, observer);
}

static void fill_with_health(const scene *self) {
    scene_fill(self);
    for (uint32_t i = 0; i < self->job->entities; i++) {
        ecs_set_id(self->world, self->job->handles[i], self->health, sizeof(Health), &(Health){0});
    }
}

static uint64_t count_fresh(ecs_query_t *tracker, Health pass) {
    uint64_t fresh = 0;
    ecs_iter_t rows = ecs_query_iter(tracker->world, tracker);
    while (ecs_query_next(&rows)) {
        if (!ecs_iter_changed(&rows)) continue;
        const Health *healths = ecs_field(&rows, Health, 0);
        for (int32_t i = 0; i < rows.count; i++) fresh += healths[i] == pass;
    }
    return fresh;
}

void loop_poll(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    const ecs_entity_t health = self->health;
    const uint32_t writes = job->writes;
    fill_with_health(self);
    ecs_entity_t *ordered = scene_handles_in_order(self);
    ecs_query_t *tracker = ecs_query(world, {.terms = {{.id = health, .inout = EcsIn}},
                                             .cache_kind = EcsQueryCacheAuto,
                                             .flags = EcsQueryDetectChanges});
    count_fresh(tracker, 0);
    for (Health pass = 1; job->next(job); pass++) {
        job->start(job);
        for (uint32_t k = 0; k < writes; k++)
            ecs_set_id(world, ordered[k], health, sizeof pass, &pass);
        scene_stop(self, writes);

        job->start(job);
        scene_stop(self, count_fresh(tracker, pass));
    }
    ecs_os_free(ordered);
}

void loop_walk(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    fill_with_health(self);
    ecs_entity_t *nodes = scene_handles_in_order(self);
    for (uint32_t k = 1; k < job->entities; k++) {
        ecs_add_id(world, nodes[k], ecs_childof(nodes[(k - 1) / ECSUITE_TIMED_BRANCHES]));
    }
    ecs_query_t *below =
        ecs_query(world, {.terms = {{.id = self->health, .inout = EcsOut},
                                    {.id = self->health, .src.id = EcsCascade, .inout = EcsIn}},
                          .cache_kind = EcsQueryCacheAuto});
    for (Health pass = 1; job->next(job); pass++) {
        uint64_t visits = 1;
        job->start(job);
        ecs_set_id(world, nodes[0], self->health, sizeof pass, &pass);
        ecs_iter_t rows = ecs_query_iter(world, below);
        while (ecs_query_next(&rows)) {
            Health *healths = ecs_field(&rows, Health, 0);
            const Health above = *ecs_field(&rows, Health, 1);
            for (int32_t i = 0; i < rows.count; i++) healths[i] = above + 1;
            visits += (uint64_t)rows.count;
        }
        scene_stop(self, visits);
    }
    ecs_os_free(nodes);
}
