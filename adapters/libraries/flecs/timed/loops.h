/* The loops of docs/workloads.md. Each starts from a scene with no entities. */
#ifndef ADAPTERS_FLECS_TIMED_LOOPS_H
#define ADAPTERS_FLECS_TIMED_LOOPS_H

#include "timed/scene.h"

void loop_spawn_destroy(scene *self);
void loop_spawn_bulk(scene *self);
void loop_spawn_worst(scene *self);

void loop_add_remove(scene *self);
void loop_owned_move(scene *self);
void loop_commands(scene *self);
void loop_commands_parallel(scene *self);

void loop_get_random(scene *self);
void loop_has(scene *self);

void loop_iterate(scene *self);
void loop_layout_columns(scene *self);
void loop_layout_structs(scene *self);

void loop_pair_add(scene *self);
void loop_pair_has(scene *self);
void loop_wildcard_query(scene *self);
void loop_retarget(scene *self);

void loop_cascade(scene *self);
void loop_brood(scene *self);
void loop_family(scene *self);
void loop_children(scene *self);

void loop_shrink(scene *self);
void loop_worlds(scene *self);

void loop_observed(scene *self);
void loop_poll(scene *self);
void loop_walk(scene *self);

void loop_frame(scene *self);

#endif
