/* recs's timed loops. They use its public API alone, as a user would. */
#ifndef ECSUITE_RECS_TIMED_H
#define ECSUITE_RECS_TIMED_H

#include <ecsuite/game.h>

extern const ecsuite_timed recs_timed;
extern const ecsuite_game_steps recs_game;

#endif
