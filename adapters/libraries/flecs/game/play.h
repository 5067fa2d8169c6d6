/* The world that a game is played in. */
#ifndef ADAPTERS_FLECS_GAME_PLAY_H
#define ADAPTERS_FLECS_GAME_PLAY_H

#include "timed/scene.h"

#include <ecsuite/game.h>

typedef struct play_type {
    ecs_entity_t id;
    uint32_t size;
    bool switched; /* it has CanToggle */
    bool sparse;   /* it has DontFragment */
} play_type;

typedef struct play_shape {
    ecs_table_t *table;      /* null until it is needed, and again after tables have been deleted */
    const play_type **types; /* in the order of their ids, which is that of a table's columns */
    uint32_t type_count;
    bool has_parent;
} play_shape;

typedef struct play_system {
    ecs_query_t *query;
    play_type reads;
} play_system;

/* The fields of a system's query, and of the one for children. */
enum { READS_FIELD, PARENT_FIELD = READS_FIELD, POSITION_FIELD, VELOCITY_FIELD };

typedef struct play {
    const ecsuite_game *game;
    ecs_world_t *world;
    ecs_entity_t *handles;
    ecs_entity_t position, velocity;
    ecs_entity_t relations[ECSUITE_GAME_MOST_RELATIONS];
    play_type *types;
    play_shape *shapes;
    play_system *systems;
    ecs_id_t *table_ids; /* room for the ids of any shape's table */
    ecs_query_t *movers;
    ecs_query_t *children; /* null in a game that has none */
    int32_t frames_since_sweep, tables_after_sweep;
} play;

const char *play_open(const ecsuite_game *game, void **world);
void play_register(play *self);

/* A cascade query is matched anew against every table when a parent is itself reparented. Where
 * that can happen, children are grouped by depth, and each table's parent is looked up. */
static inline bool play_cascades(const play *self) {
    return self->game->depth == 1;
}

static inline uint32_t play_position_sum(const play *self, ecs_entity_t entity) {
    const Position *position = ecs_get_id(self->world, entity, self->position);
    return position ? ecsuite_game_sum(position) : 0;
}

#endif
