/* A game, as its file describes it (docs/games.md). */
#ifndef ECSUITE_GAME_GAME_H
#define ECSUITE_GAME_GAME_H

#include <ecsuite/game.h>

#include "bench/trace/trace.h"

/* In place of the position of a kind or a component. */
#define GAME_NONE UINT32_MAX

typedef ARRAY(uint32_t) number_array;

/* One type, or a group of types that are alike. */
typedef struct game_component {
    char *name;
    uint32_t size; /* as it was asked for */
    uint32_t first_type, count;
    bool churns, disables;
} game_component;

typedef struct game_holding {
    uint32_t component;
    double share; /* of the kind's entities */
} game_holding;

typedef struct game_brood {
    uint32_t kind, fewest, most;
} game_brood;

typedef struct game_kind {
    char *name;
    ARRAY(game_holding) has;
    ARRAY(game_brood) children;
    trace live;        /* of those with no parent. It repeats, and may be empty */
    uint32_t lifetime; /* in frames; 0 for none */
} game_kind;

typedef struct game_relation {
    char *name;
    uint32_t from, to; /* kinds */
    double retargeted;
} game_relation;

/* Its numbers are those of components, not of types. */
typedef struct game_system {
    uint32_t reads;
    number_array with, without;
} game_system;

/* A toggle, or a lookup. */
typedef struct game_chore {
    uint32_t component; /* GAME_NONE for Position */
    uint32_t kind;      /* GAME_NONE for all */
    double share;
} game_chore;

typedef ARRAY(game_chore) chore_array;

typedef struct game {
    char *name;
    uint32_t frames, age, type_count;
    bool only_spawns; /* nothing moves */
    ARRAY(game_component) components;
    ARRAY(game_kind) kinds;
    ARRAY(game_relation) relations;
    ARRAY(game_system) systems;
    chore_array toggles, lookups;
    double reparented;
    string_array notes; /* sentences on how it was read */
} game;

typedef ARRAY(game) game_array;

/* The size that every library gives a type. */
uint32_t game_size_class(uint32_t size);
/* Adds a note, if that is not the size of every component. */
void game_note_sizes(game *self);

/* What the kind's trace asks for. The frames of ageing have numbers below 0. */
lab_frame game_demand(const game_kind *kind, int64_t frame);

/* How many systems this one stands for: one for each type of a group that it asks for. */
uint64_t game_system_copies(const game *self, const game_system *system);

/* What a game comes to on average, whatever the seed. It must have no cycle of children. */
typedef struct game_extent {
    double peak, entity_frames, program_bytes;
} game_extent;

game_extent game_measure(const game *self);
bool game_has_links(const game *self); /* children or relations */

/* A new string: "600 frames, up to 19,000 entities, 142 types, 2 systems". */
char *game_summary(const game *self);
/* Changes with whatever changes the work, and not with names or comments. */
uint64_t game_digest(const game *self);

void game_free(game *self);

#endif
