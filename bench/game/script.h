/* What the parts of the compiler share while they turn a game into a program. */
#ifndef ECSUITE_GAME_SCRIPT_H
#define ECSUITE_GAME_SCRIPT_H

#include "bench/game/population.h"
#include "bench/game/program.h"

typedef struct mortal {
    individual who;
    int64_t last_frame;
} mortal;

/* The oldest first. */
typedef struct mortal_queue {
    ARRAY(mortal) entries;
    size_t first;
} mortal_queue;

typedef struct script {
    const game *game;
    program *program;
    population world;
    rng random;
    int64_t frame;
    number_array toggled_types;
    mortal_queue *roots, *children; /* for each kind; children only if it has a lifetime */
    bool inexact;                   /* a position has passed what floats hold */
} script;

/* Destroys and spawns, to the numbers that the frame asks for. */
void script_turn_over(script *plot);
/* After the first spawns, so that those do not all die in one frame. */
void script_stagger_ages(script *self);

#endif
