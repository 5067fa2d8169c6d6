/* The steps that run queries, and look entities up. */
#include "game/steps.h"

uint64_t step_move(void *world) {
    const play *self = world;
    return scene_move(self->world, self->movers);
}

uint64_t step_run_system(void *world, uint32_t number) {
    const play *self = world;
    const play_type reads = self->systems[number].reads;
    const size_t stride = reads.size / sizeof(uint32_t);
    uint64_t matches = 0;
    ecs_iter_t rows = ecs_query_iter(self->world, self->systems[number].query);
    while (ecs_query_next(&rows)) {
        Position *positions = ecs_field(&rows, Position, POSITION_FIELD);
        const size_t count = (size_t)rows.count;
        if (reads.size == 0) {
            for (size_t i = 0; i < count; i++) positions[i].y += 1;
        } else if (reads.sparse) {
            for (int32_t i = 0; i < rows.count; i++) {
                const uint32_t *words = ecs_field_at_w_size(&rows, reads.size, READS_FIELD, i);
                positions[i].y += (float)words[0];
            }
        } else {
            const uint32_t *words = ecs_field_w_size(&rows, reads.size, READS_FIELD);
            for (size_t i = 0; i < count; i++) positions[i].y += (float)words[i * stride];
        }
        matches += count;
    }
    return matches;
}

uint64_t step_look_up(void *world, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    uint64_t tally = 0;
    for (uint32_t k = 0; k < count; k++) {
        const ecs_entity_t entity = self->handles[entities[k]];
        if (ecs_is_alive(self->world, entity)) tally += play_position_sum(self, entity);
    }
    return tally;
}

static inline uint32_t read_value(const ecs_world_t *world, ecs_entity_t entity, play_type type) {
    const uint32_t *words = NULL;
    const bool held = type.size ? (words = ecs_get_id(world, entity, type.id)) != NULL
                                : ecs_has_id(world, entity, type.id);
    if (!held || (type.switched && !ecs_is_enabled_id(world, entity, type.id))) return 0;
    return words ? words[0] : 1;
}

uint64_t step_read(void *world, uint32_t number, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    const play_type type = self->types[number];
    uint64_t tally = 0;
    for (uint32_t k = 0; k < count; k++) {
        const ecs_entity_t entity = self->handles[entities[k]];
        if (ecs_is_alive(self->world, entity)) tally += read_value(self->world, entity, type);
    }
    return tally;
}
