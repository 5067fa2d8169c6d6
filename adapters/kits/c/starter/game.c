/* The steps that `ecsuite bench --game` and `ecsuite growth` play. include/ecsuite/game.h describes
 * each one. */
#include <ecsuite/game.h>

#include "toy.h"

/* The toy's components, in the order in which open_game registers them. After the game's types come
 * a Target for each relation, and a Parent for each depth. Both hold a toy_entity. */
enum { POSITION, VELOCITY, FIRST_TYPE };

typedef struct play {
    const ecsuite_game *game;
    toy_world *toy;
    toy_entity *handles;
    unsigned first_target, first_parent, component_count;
} play;

static const char *open_game(const ecsuite_game *game, void **world) {
    /* A process plays one game. */
    static play self;
    self = (play){.game = game, .handles = game->handles};
    self.first_target = FIRST_TYPE + game->type_count;
    self.first_parent = self.first_target + game->relations;
    self.component_count = self.first_parent + game->depth;
    if (self.component_count > TOY_MOST_COMPONENTS) return "the toy has room for 1,024 components";

    self.toy = toy_new();
    toy_register(self.toy, sizeof(ecsuite_vec3));
    toy_register(self.toy, sizeof(ecsuite_vec3));
    for (uint32_t i = 0; i < game->type_count; i++) toy_register(self.toy, game->types[i].size);
    for (unsigned i = self.first_target; i < self.component_count; i++)
        toy_register(self.toy, sizeof(toy_entity));
    *world = &self;
    return NULL;
}

static void reserve(void *world, uint32_t capacity) {
    toy_reserve(((play *)world)->toy, capacity);
}

static ecsuite_vec3 *position_of(const play *self, toy_entity entity) {
    return toy_get(self->toy, entity, POSITION);
}

static uint32_t sum_of_position(const play *self, toy_entity entity) {
    return toy_alive(self->toy, entity) ? ecsuite_game_sum(position_of(self, entity)) : 0;
}

static void give(const play *self, toy_entity entity, uint32_t type, uint32_t value) {
    uint32_t *words = toy_add(self->toy, entity, FIRST_TYPE + type);
    if (self->game->types[type].size) words[0] = value;
}

static uint32_t value_of(const play *self, toy_entity entity, uint32_t type) {
    const uint32_t *words = toy_get(self->toy, entity, FIRST_TYPE + type);
    if (!words) return 0;
    return self->game->types[type].size ? words[0] : 1;
}

static void set_link(const play *self, toy_entity entity, unsigned link, uint32_t other) {
    *(toy_entity *)toy_add(self->toy, entity, link) = self->handles[other];
}

static toy_entity get_link(const play *self, toy_entity entity, unsigned link) {
    return *(toy_entity *)toy_get(self->toy, entity, link);
}

static void spawn(void *world, uint32_t number, const ecsuite_game_birth *births, uint32_t count) {
    const play *self = world;
    const ecsuite_game_shape *shape = &self->game->shapes[number];
    for (const ecsuite_game_birth *birth = births; birth < births + count; birth++) {
        toy_entity entity = self->handles[birth->entity] = toy_spawn(self->toy);
        *(ecsuite_vec3 *)toy_add(self->toy, entity, POSITION) = birth->position;
        *(ecsuite_vec3 *)toy_add(self->toy, entity, VELOCITY) = birth->velocity;
        for (uint64_t i = 0; i < shape->types.count; i++)
            give(self, entity, shape->types.items[i], birth->value);
        if (shape->depth)
            set_link(self, entity, self->first_parent + (unsigned)shape->depth - 1, birth->parent);
    }
}

/* Visits the children of roots, then their children, and so on. Gives their number. */
static uint64_t descend(const play *self,
                        void (*visit)(const play *self, toy_entity child, toy_entity parent)) {
    uint64_t children = 0;
    for (unsigned parent = self->first_parent; parent < self->component_count; parent++) {
        const toy_filter level = {.all = {parent}, .all_count = 1};
        size_t cursor = 0;
        for (toy_entity child; (child = toy_next(self->toy, &level, &cursor)); children++)
            visit(self, child, get_link(self, child, parent));
    }
    return children;
}

static void destroy_if_orphan(const play *self, toy_entity child, toy_entity parent) {
    if (!toy_alive(self->toy, parent)) toy_destroy(self->toy, child);
}

static void destroy(void *world, bool parents, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    for (uint32_t k = 0; k < count; k++) toy_destroy(self->toy, self->handles[entities[k]]);
    if (parents) descend(self, destroy_if_orphan);
}

static void add(void *world, uint32_t type, const ecsuite_game_change *values, uint32_t count) {
    const play *self = world;
    for (uint32_t k = 0; k < count; k++)
        give(self, self->handles[values[k].entity], type, values[k].to);
}

static void take_away(void *world, uint32_t type, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    for (uint32_t k = 0; k < count; k++)
        toy_remove(self->toy, self->handles[entities[k]], FIRST_TYPE + type);
}

static uint64_t move(void *world) {
    const play *self = world;
    const toy_filter movers = {.all = {POSITION, VELOCITY}, .all_count = 2};
    uint64_t moved = 0;
    size_t cursor = 0;
    for (toy_entity entity; (entity = toy_next(self->toy, &movers, &cursor)); moved++) {
        ecsuite_vec3 *position = position_of(self, entity);
        const ecsuite_vec3 *velocity = toy_get(self->toy, entity, VELOCITY);
        position->x += velocity->x;
        position->y += velocity->y;
        position->z += velocity->z;
    }
    return moved;
}

static uint64_t run_system(void *world, uint32_t number) {
    const play *self = world;
    const ecsuite_game_system *system = &self->game->systems[number];
    const uint32_t reads = (uint32_t)system->reads;
    toy_filter filter = {.all = {FIRST_TYPE + reads, POSITION}, .all_count = 2};
    for (uint64_t i = 0; i < system->with.count; i++)
        filter.all[filter.all_count++] = FIRST_TYPE + system->with.items[i];
    for (uint64_t i = 0; i < system->without.count; i++)
        filter.none[filter.none_count++] = FIRST_TYPE + system->without.items[i];

    uint64_t matches = 0;
    size_t cursor = 0;
    for (toy_entity entity; (entity = toy_next(self->toy, &filter, &cursor)); matches++)
        position_of(self, entity)->y += (float)value_of(self, entity, reads);
    return matches;
}

static uint64_t look_up(void *world, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    uint64_t tally = 0;
    for (uint32_t k = 0; k < count; k++) tally += sum_of_position(self, self->handles[entities[k]]);
    return tally;
}

static uint64_t read_type(void *world, uint32_t type, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    uint64_t tally = 0;
    for (uint32_t k = 0; k < count; k++) {
        toy_entity entity = self->handles[entities[k]];
        if (toy_alive(self->toy, entity)) tally += value_of(self, entity, type);
    }
    return tally;
}

static void reparent(void *world, const ecsuite_game_change *parents, uint32_t count) {
    const play *self = world;
    for (uint32_t k = 0; k < count; k++) {
        toy_entity child = self->handles[parents[k].entity];
        unsigned parent = self->first_parent;
        while (!toy_get(self->toy, child, parent)) parent++;
        set_link(self, child, parent, parents[k].to);
    }
}

static void follow_parent(const play *self, toy_entity child, toy_entity parent) {
    const ecsuite_vec3 *velocity = toy_get(self->toy, child, VELOCITY);
    position_of(self, child)->z = position_of(self, parent)->z + velocity->z;
}

static uint64_t propagate(void *world) {
    return descend(world, follow_parent);
}

static void retarget(void *world, uint32_t relation, const ecsuite_game_change *targets,
                     uint32_t count) {
    const play *self = world;
    for (uint32_t k = 0; k < count; k++)
        set_link(self, self->handles[targets[k].entity], self->first_target + relation,
                 targets[k].to);
}

static uint64_t follow(void *world, uint32_t relation, const uint32_t *entities, uint32_t count) {
    const play *self = world;
    uint64_t tally = 0;
    for (uint32_t k = 0; k < count; k++) {
        toy_entity target =
            get_link(self, self->handles[entities[k]], self->first_target + relation);
        tally += sum_of_position(self, target);
    }
    return tally;
}

const ecsuite_game_steps game_steps = {
    .size = sizeof game_steps,
    .open = open_game,
    .spawn = spawn,
    .destroy = destroy,
    .add = add,
    .remove = take_away,
    .move = move,
    .run_system = run_system,
    .look_up = look_up,
    .read = read_type,
    .reparent = reparent,
    .propagate = propagate,
    .retarget = retarget,
    .follow = follow,
    .relations_note = "keeps parents and targets in components",
    .reserve = reserve,
    .reserve_code = "toy_reserve(world, capacity);",
    .language = "c",
};
