/* Registers a game's types and relations, each in the storage that played the games fastest. */
#include "game/play.h"

enum {
    /* From here on, the mixes of churning types make more tables than are worth keeping. */
    MANY_CHURNING_TYPES = 10,
    /* With DontFragment, a death looks at every target, and each target has an index of all ids. */
    MOST_ENTITIES_FOR_SPARSE_PAIRS = 1 << 15
};

static ecs_entity_t new_component(ecs_world_t *world, uint32_t size) {
    if (size == 0) return ecs_new_low_id(world);
    return ecs_component(world,
                         {.type.size = (ecs_size_t)size, .type.alignment = _Alignof(uint32_t)});
}

static bool churns(const ecsuite_game_type *type) {
    return type->flags == (ECSUITE_GAME_TOGGLED | ECSUITE_GAME_CHURNS);
}

/* Tables are quicker unless toggles keep making new ones, as they also do where most entities are
 * parents, each with tables for its children. */
static bool churn_makes_tables(const ecsuite_game *game) {
    uint32_t churning = 0;
    for (uint32_t i = 0; i < game->type_count; i++) churning += churns(&game->types[i]);
    return churning >= MANY_CHURNING_TYPES || game->depth > 1;
}

static void describe_types(play *self) {
    const ecsuite_game *game = self->game;
    const bool avoid_tables = churn_makes_tables(game);
    for (uint32_t i = 0; i < game->type_count; i++) {
        const ecsuite_game_type *type = &game->types[i];
        self->types[i] = (play_type){.size = type->size,
                                     .switched = (type->flags & ECSUITE_GAME_SWITCHED) != 0,
                                     .sparse = avoid_tables && churns(type)};
    }
    /* A Not term on a sparse type is slow, and at first wrong (repro/not-unused-sparse.c). */
    for (uint32_t i = 0; i < game->system_count; i++) {
        const ecsuite_game_types *without = &game->systems[i].without;
        for (uint64_t k = 0; k < without->count; k++) self->types[without->items[k]].sparse = false;
    }
}

static void register_types(play *self, bool toggled) {
    for (uint32_t i = 0; i < self->game->type_count; i++) {
        if (((self->game->types[i].flags & ECSUITE_GAME_TOGGLED) != 0) != toggled) continue;
        play_type *type = &self->types[i];
        type->id = new_component(self->world, type->size);
        if (type->switched) ecs_add_id(self->world, type->id, EcsCanToggle);
        if (type->sparse) ecs_add_id(self->world, type->id, EcsDontFragment);
    }
}

static void register_relations(play *self) {
    /* A sparse pair outlives a target that dies with its parent
     * (repro/sparse-pair-outlives-target.c). */
    const bool sparse =
        self->game->depth == 0 && self->game->entities <= MOST_ENTITIES_FOR_SPARSE_PAIRS;
    for (uint32_t i = 0; i < self->game->relations; i++) {
        self->relations[i] = ecs_new_low_id(self->world);
        ecs_add_id(self->world, self->relations[i], EcsExclusive);
        if (sparse) ecs_add_id(self->world, self->relations[i], EcsDontFragment);
    }
}

void play_register(play *self) {
    self->position = new_component(self->world, sizeof(Position));
    self->velocity = new_component(self->world, sizeof(Velocity));
    register_relations(self);
    describe_types(self);
    /* Ids below FLECS_HI_COMPONENT_ID are quicker to add and remove, and may run out. */
    register_types(self, true);
    register_types(self, false);
}
