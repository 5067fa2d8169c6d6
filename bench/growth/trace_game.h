/* A trace and its components as a game that only spawns and destroys. */
#ifndef ECSUITE_GROWTH_TRACE_GAME_H
#define ECSUITE_GROWTH_TRACE_GAME_H

#include "bench/game/game.h"

/* Exits with STATUS_BAD_INPUT if it is past the limits of a game. */
game game_of_trace(const trace *played, const lab_game *components);

#endif
