#include "timed/loops.h"

static uint64_t target_number(const scene *self, ecs_entity_t entity) {
    const ecs_entity_t target = ecs_get_target(self->world, entity, self->likes, 0);
    for (uint64_t number = 0; number < ECSUITE_TIMED_TARGETS; number++) {
        if (self->targets[number] == target) return number + 1;
    }
    return 0;
}

static void fill_with_targets(scene *self) {
    self->mark = target_number;
    self->likes = ecs_new_low_id(self->world);
    for (size_t i = 0; i < ECSUITE_TIMED_TARGETS; i++) self->targets[i] = ecs_new(self->world);
    scene_fill(self);
}

static inline ecs_id_t pair_of(const scene *self, uint32_t number) {
    return ecs_pair(self->likes, self->targets[number % ECSUITE_TIMED_TARGETS]);
}

static void add_pairs(const scene *self) {
    ecs_world_t *world = self->world;
    const ecs_entity_t *handles = self->job->handles;
    const uint32_t count = self->job->entities;
    for (uint32_t i = 0; i < count; i++) ecs_add_id(world, handles[i], pair_of(self, i));
}

void loop_pair_add(scene *self) {
    const ecsuite_job *job = self->job;
    fill_with_targets(self);
    while (job->next(job)) {
        job->start(job);
        add_pairs(self);
        scene_stop(self, 0);

        job->start(job);
        for (uint32_t i = 0; i < job->entities; i++) {
            ecs_remove_id(self->world, job->handles[i], pair_of(self, i));
        }
        scene_stop(self, 0);
    }
}

void loop_pair_has(scene *self) {
    const ecsuite_job *job = self->job;
    const ecs_world_t *world = self->world;
    const uint32_t count = job->entities;
    fill_with_targets(self);
    add_pairs(self);
    ecs_entity_t *ordered = scene_handles_in_order(self);
    while (job->next(job)) {
        uint64_t tally = 0;
        job->start(job);
        for (uint32_t k = 0; k < count; k++)
            tally += ecs_has_id(world, ordered[k], pair_of(self, k));
        scene_stop(self, tally);
    }
    ecs_os_free(ordered);
}

void loop_wildcard_query(scene *self) {
    const ecsuite_job *job = self->job;
    fill_with_targets(self);
    add_pairs(self);
    ecs_query_t *movers = scene_movers(self, ecs_pair(self->likes, EcsWildcard));
    while (job->next(job)) {
        job->start(job);
        scene_stop(self, scene_move(self->world, movers));
    }
}

static uint64_t healths_of_targets(const scene *self, ecs_entity_t entity) {
    return scene_health(self, ecs_get_target(self->world, entity, self->attacks, 0)) << 32 |
           scene_health(self, ecs_get_target(self->world, entity, self->follows, 0));
}

static ecs_entity_t exclusive_relation(ecs_world_t *world) {
    const ecs_entity_t relation = ecs_new_low_id(world);
    ecs_add_id(world, relation, EcsExclusive);
    return relation;
}

/* flecs leaves this to the program. A table goes the second time that it is found empty. */
static void delete_empty_tables(ecs_world_t *world) {
    for (int sweep = 0; sweep < 2; sweep++) {
        ecs_delete_empty_tables(world, &(ecs_delete_empty_tables_desc_t){.delete_generation = 1});
    }
}

void loop_retarget(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    const ecs_entity_t *units = job->handles;
    const uint32_t count = job->entities;
    self->attacks = exclusive_relation(world);
    self->follows = exclusive_relation(world);
    self->mark = healths_of_targets;
    scene_fill(self);
    for (uint32_t i = 0; i < count; i++) {
        ecs_set_id(world, units[i], self->health, sizeof(Health), &(Health){i + 1});
    }
    ecs_query_t *movers = scene_movers(self, 0);
    for (uint32_t pass = 1; job->next(job); pass++) {
        job->start(job);
        for (uint32_t i = 0; i < count; i++) {
            ecs_add_pair(world, units[i], self->attacks, units[ecsuite_target(job, i, pass)]);
            ecs_add_pair(world, units[i], self->follows, units[ecsuite_target(job, i, 3 * pass)]);
        }
        scene_stop(self, 0);
        delete_empty_tables(world);

        job->start(job);
        scene_stop(self, scene_move(world, movers));
    }
}
