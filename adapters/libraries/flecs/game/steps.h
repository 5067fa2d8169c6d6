/* The steps, which <ecsuite/game.h> describes. `world` is a play, and `number` is that of a
 * shape, a type or a system. */
#ifndef ADAPTERS_FLECS_GAME_STEPS_H
#define ADAPTERS_FLECS_GAME_STEPS_H

#include "game/play.h"

/* changes.c */
void step_spawn(void *world, uint32_t number, const ecsuite_game_birth *births, uint32_t count);
void step_destroy(void *world, bool parents, const uint32_t *entities, uint32_t count);
void step_add(void *world, uint32_t number, const ecsuite_game_change *values, uint32_t count);
void step_remove(void *world, uint32_t number, const uint32_t *entities, uint32_t count);
void step_end_frame(void *world);
void step_reserve(void *world, uint32_t capacity);

/* reads.c */
uint64_t step_move(void *world);
uint64_t step_run_system(void *world, uint32_t number);
uint64_t step_look_up(void *world, const uint32_t *entities, uint32_t count);
uint64_t step_read(void *world, uint32_t number, const uint32_t *entities, uint32_t count);

/* links.c */
void step_reparent(void *world, const ecsuite_game_change *parents, uint32_t count);
uint64_t step_propagate(void *world);
void step_retarget(void *world, uint32_t relation, const ecsuite_game_change *targets,
                   uint32_t count);
uint64_t step_follow(void *world, uint32_t relation, const uint32_t *entities, uint32_t count);

#endif
