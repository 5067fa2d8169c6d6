#include "timed/loops.h"

static uint64_t health_and_age(const scene *self, ecs_entity_t entity) {
    const uint32_t *words = ecs_get_id(self->world, entity, self->payload);
    return scene_health(self, entity) + ((uint64_t)words[0] << 32);
}

/* Adds 1 to the first word of each value in the query's first field. */
static inline uint64_t increment(ecs_world_t *world, ecs_query_t *query, size_t size) {
    uint64_t visits = 0;
    for (ecs_iter_t rows = ecs_query_iter(world, query); ecs_query_next(&rows);) {
        uint32_t *words = ecs_field_w_size(&rows, size, 0);
        const size_t count = (size_t)rows.count;
        for (size_t i = 0; i < count; i++) words[i * (size / sizeof *words)]++;
        visits += count;
    }
    return visits;
}

static uint64_t look_up(const scene *self, ecsuite_picks picks) {
    const ecs_world_t *world = self->world;
    const ecs_entity_t *handles = self->job->handles;
    uint64_t tally = 0;
    for (uint64_t k = 0; k < picks.count; k++) {
        const ecs_entity_t entity = handles[picks.numbers[k]];
        if (!ecs_is_alive(world, entity)) continue;
        const Position *position = ecs_get_id(world, entity, self->position);
        const uint32_t *words = ecs_get_id(world, entity, self->payload);
        if (position && words) tally += (uint64_t)ecsuite_bits(position->x) + words[0];
    }
    return tally;
}

static void toggle_health(const scene *self, ecsuite_picks picks) {
    for (uint64_t k = 0; k < picks.count; k++) {
        const ecs_entity_t entity = self->job->handles[picks.numbers[k]];
        if (ecs_has_id(self->world, entity, self->health)) {
            ecs_remove_id(self->world, entity, self->health);
        } else {
            ecs_set_id(self->world, entity, self->health, sizeof(Health), &(Health){1});
        }
    }
}

static void replace(const scene *self, ecsuite_picks picks) {
    for (uint64_t k = 0; k < picks.count; k++) {
        ecs_delete(self->world, self->job->handles[picks.numbers[k]]);
    }
    for (uint64_t k = 0; k < picks.count; k++) scene_spawn_number(self, picks.numbers[k]);
}

void loop_frame(scene *self) {
    const ecsuite_job *job = self->job;
    ecs_world_t *world = self->world;
    self->mark = health_and_age;
    scene_fill(self);
    ecs_query_t *movers = scene_movers(self, 0);
    ecs_query_t *ageing =
        ecs_query(world, {.terms = {{.id = self->payload}, {.id = self->tags[0], .oper = EcsNot}},
                          .cache_kind = EcsQueryCacheAuto});
    ecs_query_t *healing =
        ecs_query(world, {.terms = {{.id = self->health}}, .cache_kind = EcsQueryCacheAuto});
    while (job->next(job)) {
        job->start(job);
        uint64_t tally = scene_move(world, movers);
        tally += increment(world, ageing, job->component_size);
        tally += increment(world, healing, sizeof(Health));
        tally += look_up(self, job->frame->lookups);
        toggle_health(self, job->frame->toggles);
        replace(self, job->frame->deaths);
        scene_stop(self, tally);
    }
}
