/* Loops that give every entity Health and take it away, directly or through commands. */
#include "timed/loops.h"

/* Acts on the entities from `first` up to `end`. `target` is the world or one of its stages. */
typedef void change(const scene *self, ecs_world_t *target, uint32_t first, uint32_t end);

static void give_health(const scene *self, ecs_world_t *target, uint32_t first, uint32_t end) {
    const ecs_entity_t *handles = self->job->handles;
    const ecs_entity_t health = self->health;
    for (uint32_t i = first; i < end; i++) {
        ecs_set_id(target, handles[i], health, sizeof(Health), &(Health){i + 1});
    }
}

static void take_health(const scene *self, ecs_world_t *target, uint32_t first, uint32_t end) {
    const ecs_entity_t *handles = self->job->handles;
    const ecs_entity_t health = self->health;
    for (uint32_t i = first; i < end; i++) ecs_remove_id(target, handles[i], health);
}

static void apply_directly(const scene *self, change *apply) {
    apply(self, self->world, 0, self->job->entities);
}

static void apply_deferred(const scene *self, change *apply) {
    ecs_defer_begin(self->world);
    apply_directly(self, apply);
    ecs_defer_end(self->world);
}

typedef struct parallel_change {
    const scene *self;
    change *apply;
} parallel_change;

static void record_share(void *context, uint32_t thread) {
    const parallel_change *work = context;
    const ecsuite_job *job = work->self->job;
    work->apply(work->self, ecs_get_stage(work->self->world, (int32_t)thread),
                ecsuite_share(job, thread), ecsuite_share(job, thread + 1));
}

static void apply_in_parallel(const scene *self, change *apply) {
    ecs_readonly_begin(self->world, true);
    self->job->parallel(self->job, record_share, &(parallel_change){self, apply});
    ecs_readonly_end(self->world);
}

static void give_and_take(scene *self, void (*run)(const scene *self, change *apply)) {
    const ecsuite_job *job = self->job;
    while (job->next(job)) {
        job->start(job);
        run(self, give_health);
        scene_stop(self, 0);

        job->start(job);
        run(self, take_health);
        scene_stop(self, 0);
    }
}

void loop_add_remove(scene *self) {
    scene_fill(self);
    give_and_take(self, apply_directly);
}

typedef uint32_t *Block;

static void free_blocks(void *values, int32_t count, const ecs_type_info_t *type) {
    (void)type;
    for (int32_t i = 0; i < count; i++) ecs_os_free(((Block *)values)[i]);
}

/* With this hook, a move between tables is one call. */
static void relocate_blocks(void *to, void *from, int32_t count, const ecs_type_info_t *type) {
    (void)type;
    for (int32_t i = 0; i < count; i++) ((Block *)to)[i] = ((Block *)from)[i];
}

static void move_blocks(void *to, void *from, int32_t count, const ecs_type_info_t *type) {
    free_blocks(to, count, type);
    relocate_blocks(to, from, count, type);
    for (int32_t i = 0; i < count; i++) ((Block *)from)[i] = NULL;
}

static uint64_t mark_with_block(const scene *self, ecs_entity_t entity) {
    const Block *block = ecs_get_id(self->world, entity, self->block);
    return (uint64_t) * *block << 32 | scene_health(self, entity);
}

void loop_owned_move(scene *self) {
    self->block = scene_component(self, sizeof(Block), _Alignof(Block));
    ecs_set_hooks_id(self->world, self->block,
                     &(ecs_type_hooks_t){.dtor = free_blocks,
                                         .move = move_blocks,
                                         .ctor_move_dtor = relocate_blocks});
    self->mark = mark_with_block;
    scene_fill(self);
    for (uint32_t i = 0; i < self->job->entities; i++) {
        Block *block =
            ecs_ensure_id(self->world, self->job->handles[i], self->block, sizeof *block);
        *block = ecs_os_malloc_t(uint32_t);
        **block = i;
    }
    give_and_take(self, apply_directly);
}

void loop_commands(scene *self) {
    scene_fill(self);
    give_and_take(self, apply_deferred);
}

void loop_commands_parallel(scene *self) {
    ecs_set_stage_count(self->world, (int32_t)self->job->threads);
    scene_fill(self);
    give_and_take(self, apply_in_parallel);
}
