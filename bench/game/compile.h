/* Turns a game into a program. The same seed gives the same program. */
#ifndef ECSUITE_GAME_COMPILE_H
#define ECSUITE_GAME_COMPILE_H

#include "bench/game/program.h"

/* Exits with STATUS_BAD_INPUT if the game's positions outgrow floats, and ends the process if it is
 * interrupted. */
program *game_compile(const game *played, uint64_t seed);

#endif
