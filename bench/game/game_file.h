/* Reads game files. */
#ifndef ECSUITE_GAME_GAME_FILE_H
#define ECSUITE_GAME_GAME_FILE_H

#include "bench/game/game.h"

/* Traces are looked for beside the reader's file. After a failure there is nothing to free. */
bool game_read(line_reader *lines, game *read, problem *why);

/* Whether the suite can play a game of that size. */
bool game_fits(const game *self, problem *why);

#endif
