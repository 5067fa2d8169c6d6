/* From what a user calls a game to the game. These exit with STATUS_BAD_INPUT on any mistake. */
#ifndef ECSUITE_GAME_NAMED_H
#define ECSUITE_GAME_NAMED_H

#include "bench/game/game.h"

/* How results and options spell a game: "game:colony". */
#define GAME_PREFIX "game:"

/* Adds a file, a bundled game or, for "all", every bundled one. A game that is there already is
 * passed over. */
void games_add(game_array *games, const char *argument);
void games_free(game_array *games);

#endif
