/* Makes the world, and prepares its shapes and queries. */
#include "game/play.h"

static int by_id(const void *left, const void *right) {
    const ecs_entity_t first = (*(const play_type *const *)left)->id;
    const ecs_entity_t second = (*(const play_type *const *)right)->id;
    return (first > second) - (first < second);
}

static play_shape new_shape(const play *self, const ecsuite_game_shape *shape) {
    const uint32_t count = (uint32_t)shape->types.count;
    const play_type **types = ecs_os_malloc_n(const play_type *, (ecs_size_t)count + 1);
    for (uint32_t i = 0; i < count; i++) types[i] = &self->types[shape->types.items[i]];
    qsort(types, count, sizeof *types, by_id);
    return (play_shape){.types = types, .type_count = count, .has_parent = shape->depth != 0};
}

/* A cache hears of each new table that has its first term, so that is not Position. */
static play_system new_system(const play *self, const ecsuite_game_system *system) {
    const play_type *reads = &self->types[system->reads];
    /* A cache would have every entity of its tables tested for a sparse type. */
    ecs_query_desc_t query = {.cache_kind = reads->sparse ? EcsQueryCacheNone : EcsQueryCacheAuto};
    query.terms[READS_FIELD] =
        (ecs_term_t){.id = reads->id, .inout = reads->size ? EcsIn : EcsInOutNone};
    query.terms[POSITION_FIELD].id = self->position;
    ecs_term_t *term = &query.terms[POSITION_FIELD + 1];
    for (uint64_t i = 0; i < system->with.count; i++) {
        *term++ = (ecs_term_t){.id = self->types[system->with.items[i]].id, .inout = EcsInOutNone};
    }
    for (uint64_t i = 0; i < system->without.count; i++) {
        *term++ = (ecs_term_t){.id = self->types[system->without.items[i]].id, .oper = EcsNot};
    }
    return (play_system){ecs_query_init(self->world, &query), *reads};
}

static uint64_t depth_of(ecs_world_t *world, ecs_table_t *table, ecs_id_t relation, void *context) {
    (void)context;
    return (uint64_t)ecs_table_get_depth(world, table, relation);
}

static ecs_query_t *new_children(const play *self) {
    ecs_query_desc_t query = {.cache_kind = EcsQueryCacheAuto};
    query.terms[POSITION_FIELD].id = self->position;
    query.terms[VELOCITY_FIELD] = (ecs_term_t){.id = self->velocity, .inout = EcsIn};
    if (play_cascades(self)) {
        query.terms[PARENT_FIELD] =
            (ecs_term_t){.id = self->position, .src.id = EcsCascade, .inout = EcsIn};
    } else {
        query.terms[PARENT_FIELD].id = ecs_childof(EcsWildcard);
        query.group_by = EcsChildOf;
        query.group_by_callback = depth_of;
#ifdef EcsQueryGroupByOrdered /* later versions sort groups only on request */
        query.flags = EcsQueryGroupByOrdered;
#endif
    }
    return ecs_query_init(self->world, &query);
}

const char *play_open(const ecsuite_game *game, void **world) {
    ecs_world_t *ecs = ecs_mini();
    play *self = *world = ecs_os_malloc_t(play);
    *self = (play){
        .game = game,
        .world = ecs,
        .handles = game->handles,
        .types = ecs_os_malloc_n(play_type, (ecs_size_t)game->type_count + 1),
        .shapes = ecs_os_malloc_n(play_shape, (ecs_size_t)game->shape_count + 1),
        .systems = ecs_os_malloc_n(play_system, (ecs_size_t)game->system_count + 1),
        .table_ids = ecs_os_malloc_n(ecs_id_t, (ecs_size_t)game->type_count + 3),
    };
    play_register(self);
    for (uint32_t i = 0; i < game->shape_count; i++)
        self->shapes[i] = new_shape(self, &game->shapes[i]);
    for (uint32_t i = 0; i < game->system_count; i++)
        self->systems[i] = new_system(self, &game->systems[i]);
    self->movers =
        ecs_query(ecs, {.terms = {{.id = self->position}, {.id = self->velocity, .inout = EcsIn}},
                        .cache_kind = EcsQueryCacheAuto});
    if (game->depth != 0) self->children = new_children(self);
    return NULL;
}
