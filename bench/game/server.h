/* Plays a program on a server, which times itself (docs/game-steps.md). */
#ifndef ECSUITE_GAME_SERVER_H
#define ECSUITE_GAME_SERVER_H

#include "adapters/host/library.h"
#include "bench/game/shared_play.h"

/* Call it in an isolated function. It fills in what game-player would. */
void server_play(const library *server, const program *played, shared_play *shared);

#endif
