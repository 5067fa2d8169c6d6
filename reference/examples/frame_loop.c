/* A frame loop whose systems run on threads, in batches, each with its own command buffer. The
 * world comes out the same whichever thread is first. */
#include <recs/recs.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRE, AGE, TRAIL, SYSTEM_COUNT };
enum { TURRETS = 3, BULLET_FRAMES = 4, FRAMES = 20 };

typedef struct Game {
    recs_world *world;
    recs_command_pool *pool;
    recs_id turret, frames_left, child_of;
    recs_query *turrets, *bullets;
    recs_entity fired[TURRETS]; /* pending until the frame's flush */
} Game;

static void require(recs_status status) {
    if (status == RECS_OK) return;
    fprintf(stderr, "recs: %s\n", recs_status_name(status));
    abort();
}

static void fire(Game *game, recs_buffer buffer) {
    int frames = BULLET_FRAMES;
    recs_value bullet = {game->frames_left, &frames, sizeof frames, 0};
    size_t fired = 0;
    for (recs_rows rows = recs_query_rows(game->turrets); recs_rows_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++)
            require(recs_defer_spawn_with(buffer, &bullet, 1, &game->fired[fired++]));
    }
}

/* Writes its own column in place, and defers what is structural. */
static void age(Game *game, recs_buffer buffer) {
    for (recs_rows rows = recs_query_rows(game->bullets); recs_rows_next(&rows);) {
        int *frames_left = recs_column(&rows, 0);
        for (size_t i = 0; i < rows.count; i++) {
            if (--frames_left[i] == 0) require(recs_defer_destroy(buffer, rows.entities[i]));
        }
    }
}

/* Gives a child to each bullet of the earlier batch, which does not exist yet. */
static void trail(Game *game, recs_buffer buffer) {
    for (size_t i = 0; i < TURRETS; i++) {
        recs_value parent = {.id = recs_pair(game->child_of, game->fired[i])};
        require(recs_defer_spawn_with(buffer, &parent, 1, NULL));
    }
}

typedef struct Job {
    Game *game;
    int32_t system;
} Job;

static void *run_system(void *argument) {
    static void (*const systems[])(Game *,
                                   recs_buffer) = {[FIRE] = fire, [AGE] = age, [TRAIL] = trail};
    const Job *job = argument;
    recs_buffer buffer;
    require(recs_rent(job->game->pool, job->system, &buffer));
    systems[job->system](job->game, buffer);
    return NULL;
}

static void run_batch(Game *game, recs_batch batch) {
    pthread_t threads[SYSTEM_COUNT];
    Job jobs[SYSTEM_COUNT];
    for (size_t i = 0; i < batch.count; i++) {
        jobs[i] = (Job){game, batch.systems[i]};
        if (pthread_create(&threads[i], NULL, run_system, &jobs[i]) != 0) abort();
    }
    for (size_t i = 0; i < batch.count; i++) pthread_join(threads[i], NULL);
}

static void run_frame(Game *game) {
    static const int32_t first[] = {FIRE, AGE}, second[] = {TRAIL};
    static const recs_batch batches[] = {{first, 2}, {second, 1}};
    require(recs_freeze(game->world));
    run_batch(game, batches[0]);
    run_batch(game, batches[1]);
    recs_thaw(game->world);
    require(recs_flush_batches(game->pool, batches, 2, NULL));
}

int main(void) {
    Game game = {0};
    require(recs_world_create(NULL, &game.world));
    recs_world *world = game.world;
    require(recs_command_pool_create(world, &game.pool));
    game.turret = RECS_TAG(world);
    game.frames_left = RECS_COMPONENT(world, int);
    game.child_of = recs_component_new(world, &(recs_component_desc){.cascade = true});
    require(recs_query_create(world, &(recs_query_desc){.all = {game.turret}}, &game.turrets));
    require(recs_query_create(world, &(recs_query_desc){.all = {game.frames_left}}, &game.bullets));
    require(recs_spawn_many(world, TURRETS, &(recs_value){.id = game.turret}, 1, NULL));

    for (int frame = 0; frame < FRAMES; frame++) run_frame(&game);

    size_t bullets = recs_query_count(game.bullets);
    size_t trails = recs_count(world, recs_pair(game.child_of, RECS_ANY));
    printf("%zu bullets are in flight, with %zu trails\n", bullets, trails);
    recs_command_pool_free(game.pool);
    recs_world_free(world);
    return bullets == TURRETS * BULLET_FRAMES && trails == bullets ? EXIT_SUCCESS : EXIT_FAILURE;
}
