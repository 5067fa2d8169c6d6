#include "timed/loops.h"

enum { FILLER_SIZE = 104 };

typedef struct Body {
    Position position;
    Velocity velocity;
    char filler[FILLER_SIZE];
} Body;

static uint64_t first_tag(const scene *self, ecs_entity_t entity) {
    return ecs_has_id(self->world, entity, self->tags[0]);
}

void loop_iterate(scene *self) {
    const ecsuite_job *job = self->job;
    self->mark = first_tag;
    scene_fill(self);
    ecs_query_t *movers = scene_movers(self, 0);
    while (job->next(job)) {
        job->start(job);
        scene_stop(self, scene_move(self->world, movers));
    }
}

static ecs_query_t *holders_of(const scene *self, ecs_entity_t component) {
    return ecs_query(self->world, {.terms = {{.id = component}}, .cache_kind = EcsQueryCacheAuto});
}

static inline void nudge(Position *position) {
    position->x += 1;
    position->y += 1;
    position->z += 1;
}

void loop_layout_columns(scene *self) {
    const ecsuite_job *job = self->job;
    const ecs_entity_t filler = scene_component(self, FILLER_SIZE, 1);
    self->tables[0] = ecs_table_add_id(self->world, self->tables[0], filler);
    scene_fill(self);
    for (uint32_t i = 0; i < job->entities; i++) {
        memset(ecs_get_mut_id(self->world, job->handles[i], filler), 0, FILLER_SIZE);
    }
    ecs_query_t *query = holders_of(self, self->position);
    while (job->next(job)) {
        uint64_t visits = 0;
        job->start(job);
        for (ecs_iter_t rows = ecs_query_iter(self->world, query); ecs_query_next(&rows);) {
            Position *positions = ecs_field(&rows, Position, 0);
            for (int32_t i = 0; i < rows.count; i++) nudge(&positions[i]);
            visits += (uint64_t)rows.count;
        }
        scene_stop(self, visits);
    }
}

static void show_bodies(const scene *self, ecs_query_t *query) {
    for (ecs_iter_t rows = ecs_query_iter(self->world, query); ecs_query_next(&rows);) {
        const Body *bodies = ecs_field(&rows, Body, 0);
        for (int32_t i = 0; i < rows.count; i++) {
            self->job->show(self->job, &bodies[i].position, &bodies[i].velocity, 0);
        }
    }
}

void loop_layout_structs(scene *self) {
    const ecsuite_job *job = self->job;
    const ecs_entity_t body = scene_component(self, sizeof(Body), _Alignof(Body));
    for (uint32_t i = 0; i < job->entities; i++) {
        const Body value = {.position = job->positions[i], .velocity = job->velocities[i]};
        ecs_set_id(self->world, ecs_new_w_id(self->world, body), body, sizeof value, &value);
    }
    ecs_query_t *query = holders_of(self, body);
    while (job->next(job)) {
        uint64_t visits = 0;
        job->start(job);
        for (ecs_iter_t rows = ecs_query_iter(self->world, query); ecs_query_next(&rows);) {
            Body *bodies = ecs_field(&rows, Body, 0);
            for (int32_t i = 0; i < rows.count; i++) nudge(&bodies[i].position);
            visits += (uint64_t)rows.count;
        }
        if (job->stop(job, visits)) show_bodies(self, query);
    }
}
