/* The steps of games. Statuses are not looked at: a call that fails leaves a tally that the suite
 * rejects. */
#include "scene.h"
#include "timed.h"

#include <stdlib.h>

enum { SHORT_RUN = 8 };

typedef struct stage {
    const ecsuite_game *game;
    recs_world *world;
    recs_entity *handles;
    recs_id position, velocity, child_of, *types, relations[ECSUITE_GAME_MOST_RELATIONS];
    recs_query *moving, **systems;
    bool *has_short_runs;    /* by system */
    recs_archetype **shapes; /* made at their first use */
    recs_data *values;       /* of the shape that is being spawned */
    uint32_t words[ECSUITE_GAME_LARGEST_TYPE / sizeof(uint32_t)];
} stage;

static uint32_t size_of(const stage *self, uint64_t type) {
    return self->game->types[type].size;
}

static bool is_pooled(const stage *self, uint64_t type) {
    return self->game->types[type].flags & ECSUITE_GAME_CHURNS;
}

/* A tag has no enabled bit. */
static bool is_switched(const stage *self, uint64_t type) {
    return self->game->types[type].flags & ECSUITE_GAME_SWITCHED && size_of(self, type);
}

static recs_query *query_for(const stage *self, const ecsuite_game_system *system) {
    recs_query_desc desc = {.all = {self->position, self->types[system->reads]}};
    size_t enabled = 0;
    if (is_switched(self, system->reads)) desc.enabled[enabled++] = desc.all[1];
    for (size_t i = 0; i < system->with.count; i++) {
        desc.all[2 + i] = self->types[system->with.items[i]];
        if (is_switched(self, system->with.items[i])) desc.enabled[enabled++] = desc.all[2 + i];
    }
    for (size_t i = 0; i < system->without.count; i++)
        desc.none[i] = self->types[system->without.items[i]];
    return recs_query_new(self->world, &desc);
}

static const char *open_world(const ecsuite_game *game, void **opened) {
    stage *self = *opened = zeroed_array(1, sizeof *self);
    recs_world *world = self->world = recs_world_new(NULL);
    if (!world) abort();
    self->game = game;
    self->handles = (recs_entity *)game->handles;
    self->position = RECS_COMPONENT(world, ecsuite_vec3);
    self->velocity = RECS_COMPONENT(world, ecsuite_vec3);
    self->types = zeroed_array(game->type_count + 1, sizeof *self->types);
    for (uint32_t i = 0; i < game->type_count; i++) {
        self->types[i] =
            recs_component_sized(world, size_of(self, i), 0,
                                 is_pooled(self, i) ? RECS_STORAGE_POOL : RECS_STORAGE_TABLE);
    }
    /* Most holders have a target of their own, for which the manual advises pooled pairs. */
    recs_component_desc relation = {.exclusive = true, .pooled_pairs = true};
    for (uint32_t i = 0; i < game->relations; i++)
        self->relations[i] = recs_component_new(world, &relation);
    relation.cascade = true;
    if (game->depth) self->child_of = recs_component_new(world, &relation);

    self->moving =
        recs_query_new(world, &(recs_query_desc){.all = {self->position, self->velocity}});
    self->systems = zeroed_array(game->system_count + 1, sizeof *self->systems);
    for (uint32_t i = 0; i < game->system_count; i++)
        self->systems[i] = query_for(self, &game->systems[i]);
    self->has_short_runs = zeroed_array(game->system_count + 1, sizeof(bool));
    self->shapes = zeroed_array(game->shape_count + 1, sizeof *self->shapes);
    self->values = zeroed_array(game->type_count + 2, sizeof *self->values);
    return NULL;
}

/* Tags are declared last, as recs_spawn_as likes them. */
static recs_archetype *declare_shape(const stage *self, ecsuite_game_types types) {
    recs_id *ids = zeroed_array(types.count + 2, sizeof *ids);
    size_t count = 0;
    ids[count++] = self->position;
    ids[count++] = self->velocity;
    for (int tags = 0; tags < 2; tags++)
        for (size_t i = 0; i < types.count; i++)
            if ((size_of(self, types.items[i]) == 0) == tags)
                ids[count++] = self->types[types.items[i]];
    recs_archetype *declared = recs_archetype_new(self->world, ids, count);
    free(ids);
    return declared;
}

static void spawn(void *opened, uint32_t shape, const ecsuite_game_birth *births, uint32_t count) {
    stage *self = opened;
    const ecsuite_game_shape *wanted = &self->game->shapes[shape];
    if (!self->shapes[shape]) self->shapes[shape] = declare_shape(self, wanted->types);
    recs_archetype *archetype = self->shapes[shape];
    recs_data *values = self->values;
    size_t value_count = 2;
    for (size_t i = 0; i < wanted->types.count; i++) {
        const size_t size = size_of(self, wanted->types.items[i]);
        if (size) values[value_count++] = (recs_data){self->words, size};
    }
    for (const ecsuite_game_birth *born = births; born < births + count; born++) {
        recs_entity *handle = &self->handles[born->entity];
        values[0] = (recs_data){&born->position, sizeof born->position};
        values[1] = (recs_data){&born->velocity, sizeof born->velocity};
        self->words[0] = born->value;
        recs_spawn_as(archetype, values, value_count, handle);
        if (wanted->depth)
            recs_add(self->world, *handle, recs_pair(self->child_of, self->handles[born->parent]));
    }
}

static void destroy(void *opened, bool parents, const uint32_t *entities, uint32_t count) {
    (void)parents;
    const stage *self = opened;
    for (uint32_t i = 0; i < count; i++) recs_destroy(self->world, self->handles[entities[i]]);
}

static void add(void *opened, uint32_t type, const ecsuite_game_change *values, uint32_t count) {
    stage *self = opened;
    const recs_id id = self->types[type];
    const size_t size = size_of(self, type);
    const bool switched = is_switched(self, type);
    for (uint32_t i = 0; i < count; i++) {
        const recs_entity entity = self->handles[values[i].entity];
        self->words[0] = values[i].to;
        if (switched)
            recs_enable(self->world, entity, id);
        else if (size)
            recs_set(self->world, entity, id, self->words, size);
        else
            recs_add(self->world, entity, id);
    }
}

static void remove_type(void *opened, uint32_t type, const uint32_t *entities, uint32_t count) {
    const stage *self = opened;
    const recs_id id = self->types[type];
    const bool switched = is_switched(self, type);
    for (uint32_t i = 0; i < count; i++) {
        if (switched)
            recs_disable(self->world, self->handles[entities[i]], id);
        else
            recs_remove(self->world, self->handles[entities[i]], id);
    }
}

static uint64_t move(void *opened) {
    return move_matches(((const stage *)opened)->moving);
}

static uint64_t fold_picks(const recs_query *query, bool has_value) {
    uint64_t visits = 0;
    recs_picks picks;
    for (recs_rows rows = recs_query_rows(query); recs_rows_pick(&rows, &picks);) {
        for (size_t i = 0; i < picks.count; i++) {
            ecsuite_vec3 *position = picks.values[0][i];
            position->y += has_value ? (float)*(const uint32_t *)picks.values[1][i] : 1;
        }
        visits += picks.count;
    }
    return visits;
}

/* The manual advises picks where runs are short, which a system learns as a profile would. */
static uint64_t run_system(void *opened, uint32_t system) {
    const stage *self = opened;
    const size_t words = size_of(self, self->game->systems[system].reads) / sizeof(uint32_t);
    if (self->has_short_runs[system]) return fold_picks(self->systems[system], words != 0);
    uint64_t visits = 0, runs = 0;
    for (recs_rows rows = recs_query_rows(self->systems[system]); recs_rows_next(&rows); runs++) {
        ecsuite_vec3 *positions = recs_column(&rows, 0);
        const uint32_t *values = words ? recs_column_const(&rows, 1) : &(const uint32_t){1};
        for (size_t i = 0, count = rows.count; i < count; i++)
            positions[i].y += (float)values[i * words];
        visits += rows.count;
    }
    self->has_short_runs[system] = visits < SHORT_RUN * runs;
    return visits;
}

static inline uint64_t sum_of(const recs_lookup *positions, recs_entity entity) {
    const ecsuite_vec3 *position = recs_lookup_get(positions, entity);
    return position ? ecsuite_game_sum(position) : 0;
}

static uint64_t look_up(void *opened, const uint32_t *entities, uint32_t count) {
    const stage *self = opened;
    const recs_lookup positions = recs_lookup_of(self->world, self->position);
    uint64_t tally = 0;
    for (uint32_t i = 0; i < count; i++) tally += sum_of(&positions, self->handles[entities[i]]);
    return tally;
}

static uint64_t read_type(void *opened, uint32_t type, const uint32_t *entities, uint32_t count) {
    const stage *self = opened;
    const recs_id id = self->types[type];
    uint64_t tally = 0;
    if (size_of(self, type) == 0) {
        for (uint32_t i = 0; i < count; i++)
            tally += recs_has(self->world, self->handles[entities[i]], id);
        return tally;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *value = recs_get(self->world, self->handles[entities[i]], id);
        if (value) tally += *value;
    }
    return tally;
}

static void relate(const stage *self, recs_id relation, const ecsuite_game_change *targets,
                   uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        recs_add(self->world, self->handles[targets[i].entity],
                 recs_pair(relation, self->handles[targets[i].to]));
}

static void reparent(void *opened, const ecsuite_game_change *parents, uint32_t count) {
    relate(opened, ((const stage *)opened)->child_of, parents, count);
}

static void take_from_parents(const recs_heirs *heirs, void *tally) {
    for (size_t i = 0, count = heirs->count; i < count; i++) {
        const ecsuite_vec3 *above = heirs->parents[i], *velocity = heirs->locals[i];
        ((ecsuite_vec3 *)heirs->values[i])->z = above->z + velocity->z;
    }
    *(uint64_t *)tally += heirs->count;
}

static uint64_t propagate(void *opened) {
    const stage *self = opened;
    uint64_t children = 0;
    recs_hand_down(self->world,
                   &(recs_hand_down_desc){self->child_of, self->position, self->velocity,
                                          take_from_parents, &children});
    return children;
}

static void retarget(void *opened, uint32_t relation, const ecsuite_game_change *targets,
                     uint32_t count) {
    relate(opened, ((const stage *)opened)->relations[relation], targets, count);
}

static uint64_t follow(void *opened, uint32_t relation, const uint32_t *entities, uint32_t count) {
    const stage *self = opened;
    const recs_lookup positions = recs_lookup_of(self->world, self->position);
    const recs_id id = self->relations[relation];
    uint64_t tally = 0;
    for (uint32_t i = 0; i < count; i++)
        tally += sum_of(&positions, recs_target(self->world, self->handles[entities[i]], id));
    return tally;
}

static void reserve(void *opened, uint32_t capacity) {
    recs_world *world = ((const stage *)opened)->world;
    recs_reserve(world, capacity - recs_world_stats(world).entities);
}

const ecsuite_game_steps recs_game = {
    .size = sizeof recs_game,
    .open = open_world,
    .spawn = spawn,
    .destroy = destroy,
    .add = add,
    .remove = remove_type,
    .move = move,
    .run_system = run_system,
    .look_up = look_up,
    .read = read_type,
    .reparent = reparent,
    .propagate = propagate,
    .retarget = retarget,
    .follow = follow,
    .reserve = reserve,
    .reserve_code = "recs_reserve(world, capacity - recs_world_stats(world).entities);",
    .language = "c",
};
