/* The basic workloads as programs, for adapters that have the steps of games and no loops. */
#ifndef ECSUITE_GAME_BASICS_H
#define ECSUITE_GAME_BASICS_H

#include "bench/game/program.h"
#include "bench/workload.h"

bool basics_include(const workload *work);
/* Each pass that counts is a frame. */
program *basics_compile(const workload *work, uint32_t entities, uint64_t seed);

#endif
