/* The steps for parents and targets. Both are exclusive pairs, so a new one replaces the old. */
#include "game/steps.h"

void step_reparent(void *world, const ecsuite_game_change *parents, uint32_t count) {
    const play *self = world;
    for (uint32_t k = 0; k < count; k++) {
        const ecs_entity_t child = self->handles[parents[k].entity];
        const ecs_id_t pair = ecs_childof(self->handles[parents[k].to]);
        /* Adding the same parent beside a sparse type trips an assertion (repro/sparse-child.c). */
        if (!ecs_has_id(self->world, child, pair)) ecs_add_id(self->world, child, pair);
    }
}

static const Position *position_above(const play *self, const ecs_iter_t *rows) {
    if (play_cascades(self)) return ecs_field(rows, Position, PARENT_FIELD);
    const ecs_entity_t parent = ecs_pair_second(self->world, ecs_field_id(rows, PARENT_FIELD));
    return ecs_get_id(self->world, parent, self->position);
}

uint64_t step_propagate(void *world) {
    const play *self = world;
    if (!self->children) return 0;
    uint64_t children = 0;
    ecs_iter_t rows = ecs_query_iter(self->world, self->children);
    while (ecs_query_next(&rows)) {
        const float above = position_above(self, &rows)->z;
        Position *positions = ecs_field(&rows, Position, POSITION_FIELD);
        const Velocity *velocities = ecs_field(&rows, Velocity, VELOCITY_FIELD);
        for (int32_t i = 0; i < rows.count; i++) positions[i].z = above + velocities[i].z;
        children += (uint64_t)rows.count;
    }
    return children;
}

void step_retarget(void *world, uint32_t relation, const ecsuite_game_change *targets,
                   uint32_t count) {
    const play *self = world;
    for (uint32_t k = 0; k < count; k++) {
        ecs_add_pair(self->world, self->handles[targets[k].entity], self->relations[relation],
                     self->handles[targets[k].to]);
    }
}

uint64_t step_follow(void *world, uint32_t relation, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    uint64_t tally = 0;
    for (uint32_t k = 0; k < count; k++) {
        const ecs_entity_t target =
            ecs_get_target(self->world, self->handles[entities[k]], self->relations[relation], 0);
        if (target) tally += play_position_sum(self, target);
    }
    return tally;
}
