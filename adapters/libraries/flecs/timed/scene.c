#include "timed/scene.h"

ecs_entity_t scene_component(const scene *self, size_t size, size_t alignment) {
    return ecs_component(self->world,
                         {.type.size = (ecs_size_t)size, .type.alignment = (ecs_size_t)alignment});
}

static ecs_table_t *table_with_tags(const scene *self, uint32_t bits) {
    ecs_table_t *table = ecs_table_add_id(self->world, NULL, self->position);
    table = ecs_table_add_id(self->world, table, self->velocity);
    if (self->payload) table = ecs_table_add_id(self->world, table, self->payload);
    for (uint32_t bit = 0; bit < ECSUITE_TIMED_TAGS; bit++) {
        if (bits >> bit & 1) table = ecs_table_add_id(self->world, table, self->tags[bit]);
    }
    return table;
}

void scene_init(scene *self, const ecsuite_job *job) {
    *self = (scene){.job = job, .world = ecs_mini(), .mark = scene_health};
    self->position = scene_component(self, sizeof(Position), _Alignof(Position));
    self->velocity = scene_component(self, sizeof(Velocity), _Alignof(Velocity));
    if (job->component_size) {
        self->payload = scene_component(self, job->component_size, _Alignof(uint32_t));
    }
    self->health = scene_component(self, sizeof(Health), _Alignof(Health));
    /* Low ids, which components get too, are looked up in arrays and not in hash maps. */
    for (uint32_t bit = 0; bit < ECSUITE_TIMED_TAGS; bit++) {
        self->tags[bit] = ecs_new_low_id(self->world);
    }
    for (uint32_t bits = 0; bits < job->archetypes; bits++) {
        self->tables[bits] = table_with_tags(self, bits);
    }
}

uint64_t scene_health(const scene *self, ecs_entity_t entity) {
    const Health *health = ecs_get_id(self->world, entity, self->health);
    return health ? *health : 0;
}

void scene_spawn_number(const scene *self, uint32_t number) {
    const ecsuite_job *job = self->job;
    const ecs_entity_t entity = scene_spawn(self->world, self->tables[number % job->archetypes],
                                            &job->positions[number], &job->velocities[number]);
    job->handles[number] = entity;
    if (!self->payload) return;
    const size_t size = job->component_size;
    uint32_t *words =
        ecs_record_get_by_column(ecs_record_find(self->world, entity), PAYLOAD_COLUMN, size);
    for (size_t word = 0; word < size / sizeof *words; word++) words[word] = number;
}

void scene_fill(const scene *self) {
    for (uint32_t i = 0; i < self->job->entities; i++) scene_spawn_number(self, i);
}

ecs_entity_t *scene_handles_in_order(const scene *self) {
    const ecsuite_job *job = self->job;
    ecs_entity_t *ordered = ecs_os_malloc_n(ecs_entity_t, (ecs_size_t)job->entities);
    for (uint32_t k = 0; k < job->entities; k++) ordered[k] = job->handles[job->order[k]];
    return ordered;
}

ecs_query_t *scene_movers(const scene *self, ecs_id_t also) {
    return ecs_query(
        self->world,
        {.terms = {{.id = self->position}, {.id = self->velocity, .inout = EcsIn}, {.id = also}},
         .cache_kind = EcsQueryCacheAuto});
}

uint64_t scene_move(ecs_world_t *world, ecs_query_t *movers) {
    uint64_t visits = 0;
    ecs_iter_t rows = ecs_query_iter(world, movers);
    while (ecs_query_next(&rows)) {
        Position *restrict positions = ecs_field(&rows, Position, 0);
        const Velocity *restrict velocities = ecs_field(&rows, Velocity, 1);
        const int32_t count = rows.count;
        for (int32_t i = 0; i < count; i++) {
            positions[i].x += velocities[i].x;
            positions[i].y += velocities[i].y;
            positions[i].z += velocities[i].z;
        }
        visits += (uint64_t)count;
    }
    return visits;
}

void scene_show(const scene *self) {
    ecs_query_t *query =
        ecs_query(self->world, {.terms = {{.id = self->position}, {.id = self->velocity}}});
    ecs_iter_t rows = ecs_query_iter(self->world, query);
    while (ecs_query_next(&rows)) {
        const Position *positions = ecs_field(&rows, Position, 0);
        const Velocity *velocities = ecs_field(&rows, Velocity, 1);
        for (int32_t i = 0; i < rows.count; i++) {
            const uint64_t mark = self->mark(self, rows.entities[i]);
            self->job->show(self->job, &positions[i], &velocities[i], mark);
        }
    }
    ecs_query_fini(query);
}

void scene_stop(const scene *self, uint64_t tally) {
    if (self->job->stop(self->job, tally)) scene_show(self);
}
