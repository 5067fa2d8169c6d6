#include "extensions.h"
#include "timed/loops.h"

static const struct {
    const char *name;
    void (*run)(scene *self);
} loops[] = {
    {"spawn_destroy", loop_spawn_destroy},
    {"spawn_bulk", loop_spawn_bulk},
    {"spawn_worst", loop_spawn_worst},
    {"add_remove", loop_add_remove}, /* tables are quicker at this than sparse storage */
    {"add_remove_table", loop_add_remove},
    {"commands", loop_commands},
    {"commands_parallel", loop_commands_parallel},
    {"get_random", loop_get_random},
    {"get_batch", loop_get_random}, /* flecs has no batch get */
    {"has", loop_has},
    {"iterate", loop_iterate},
    {"layout_columns", loop_layout_columns},
    {"layout_structs", loop_layout_structs},
    {"pair_add", loop_pair_add},
    {"pair_has", loop_pair_has},
    {"wildcard_query", loop_wildcard_query},
    {"cascade", loop_cascade},
    {"frame", loop_frame},
    {"observed", loop_observed},
    {"poll", loop_poll},
    {"walk", loop_walk},
    {"owned_move", loop_owned_move},
    {"children", loop_children},
    {"retarget", loop_retarget},
    {"family", loop_family},
    {"brood", loop_brood},
    {"shrink", loop_shrink},
    {"worlds", loop_worlds},
};

static const char *run(const ecsuite_job *job) {
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        if (strcmp(job->loop, loops[i].name) != 0) continue;
        scene self;
        scene_init(&self, job);
        loops[i].run(&self);
        ecs_fini(self.world);
        return NULL;
    }
    return "flecs has no such feature";
}

const ecsuite_timed timed_extension = {.size = sizeof(ecsuite_timed), .run = run};
