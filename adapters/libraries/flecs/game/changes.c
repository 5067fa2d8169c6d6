/* The steps that make and destroy entities, components and tables. */
#include "game/steps.h"

/* The small sizes are cases of their own, so that they are plain stores as a user's struct is. */
static inline void write_value(uint32_t *words, uint32_t size, uint32_t value) {
    switch (size) {
    case 4: break;
    case 8: memset(words, 0, 8); break;
    case 16: memset(words, 0, 16); break;
    case 32: memset(words, 0, 32); break;
    case 64: memset(words, 0, 64); break;
    default: memset(words, 0, size);
    }
    words[0] = value;
}

static inline void give(ecs_world_t *world, ecs_entity_t entity, const play_type *type,
                        uint32_t value) {
    if (type->size) {
        write_value(ecs_ensure_id(world, entity, type->id, type->size), type->size, value);
    } else {
        ecs_add_id(world, entity, type->id);
    }
}

/* `parent` is 0 for none. */
static ecs_table_t *find_table(const play *self, const play_shape *shape, ecs_entity_t parent) {
    ecs_id_t *id = self->table_ids;
    *id++ = self->position;
    *id++ = self->velocity;
    for (uint32_t i = 0; i < shape->type_count; i++) {
        if (!shape->types[i]->sparse) *id++ = shape->types[i]->id;
    }
    if (parent) *id++ = ecs_childof(parent);
    return ecs_table_find(self->world, self->table_ids, (int32_t)(id - self->table_ids));
}

static inline void spawn_in(const play *self, const play_shape *shape, ecs_table_t *table,
                            const ecsuite_game_birth *birth) {
    const ecs_entity_t entity = self->handles[birth->entity] =
        scene_spawn(self->world, table, &birth->position, &birth->velocity);
    const ecs_record_t *record = ecs_record_find(self->world, entity);
    int32_t column = PAYLOAD_COLUMN;
    for (uint32_t i = 0; i < shape->type_count; i++) {
        const play_type *type = shape->types[i];
        if (type->sparse) {
            give(self->world, entity, type, birth->value);
        } else if (type->size) {
            write_value(ecs_record_get_by_column(record, column++, type->size), type->size,
                        birth->value);
        }
    }
}

void step_spawn(void *world, uint32_t number, const ecsuite_game_birth *births, uint32_t count) {
    const play *self = world;
    play_shape *shape = &self->shapes[number];
    if (!shape->has_parent && !shape->table) shape->table = find_table(self, shape, 0);
    ecs_table_t *table = shape->table;
    for (uint32_t k = 0; k < count; k++) {
        if (shape->has_parent && (k == 0 || births[k].parent != births[k - 1].parent)) {
            table = find_table(self, shape, self->handles[births[k].parent]);
        }
        spawn_in(self, shape, table, &births[k]);
    }
}

void step_destroy(void *world, bool parents, const uint32_t *entities, uint32_t count) {
    (void)parents;
    const play *self = world;
    for (uint32_t k = 0; k < count; k++) ecs_delete(self->world, self->handles[entities[k]]);
}

void step_add(void *world, uint32_t number, const ecsuite_game_change *values, uint32_t count) {
    const play *self = world;
    const play_type type = self->types[number];
    for (uint32_t k = 0; k < count; k++) {
        const ecs_entity_t entity = self->handles[values[k].entity];
        if (type.switched) {
            ecs_enable_id(self->world, entity, type.id, true);
        } else {
            give(self->world, entity, &type, values[k].to);
        }
    }
}

void step_remove(void *world, uint32_t number, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    const play_type type = self->types[number];
    for (uint32_t k = 0; k < count; k++) {
        if (type.switched) {
            ecs_enable_id(self->world, self->handles[entities[k]], type.id, false);
        } else {
            ecs_remove_id(self->world, self->handles[entities[k]], type.id);
        }
    }
}

/* Empty tables slow every query, so the manual has them deleted now and then. A sweep visits all
 * tables, and so waits until there are more of them. */
void step_end_frame(void *world) {
    enum { GROWTH_PERCENT = 2, MOST_FRAMES = 60 };
    play *self = world;
    const ecs_world_info_t *info = ecs_get_world_info(self->world);
    const int64_t new_tables = info->table_count - self->tables_after_sweep;
    const bool have_grown = 100 * new_tables >= (int64_t)GROWTH_PERCENT * self->tables_after_sweep;
    if (++self->frames_since_sweep < MOST_FRAMES && !have_grown) return;

    const int32_t deleted = ecs_delete_empty_tables(
        self->world, &(ecs_delete_empty_tables_desc_t){.delete_generation = 1});
    self->frames_since_sweep = 0;
    self->tables_after_sweep = info->table_count;
    if (deleted == 0) return;
    for (uint32_t i = 0; i < self->game->shape_count; i++) self->shapes[i].table = NULL;
}

void step_reserve(void *world, uint32_t capacity) {
    ecs_dim(((play *)world)->world, (int32_t)capacity);
}
