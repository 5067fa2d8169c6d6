#include "game/steps.h"

#include "extensions.h"

const ecsuite_game_steps game_extension = {
    .size = sizeof(ecsuite_game_steps),
    .open = play_open,
    .spawn = step_spawn,
    .destroy = step_destroy,
    .add = step_add,
    .remove = step_remove,
    .move = step_move,
    .run_system = step_run_system,
    .look_up = step_look_up,
    .read = step_read,
    .reparent = step_reparent,
    .propagate = step_propagate,
    .retarget = step_retarget,
    .follow = step_follow,
    .end_frame = step_end_frame,
    .reserve = step_reserve,
    .reserve_code = "ecs_dim(world, capacity);",
    .language = "c",
};
