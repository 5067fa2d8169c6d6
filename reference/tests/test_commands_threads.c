/* Buffers on real threads. The ThreadSanitizer build watches these too. */
#include <recs/recs.h>

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

#include <cmocka.h>

enum {
    THREADS = 8,
    RUNS = 200,
    SPAWNS = 12,
    VICTIMS = THREADS * 2,
    ROWS = THREADS * SPAWNS + VICTIMS + 1
};

typedef struct scene {
    recs_world *world;
    recs_command_pool *pool;
    recs_id number, likes;
    recs_entity contested, victims[VICTIMS];
    atomic_int refusals;
    atomic_bool stop;
} scene;

typedef struct job {
    scene *scene;
    int32_t system;
    uint32_t random;
} job;

static void dawdle(job *self) {
    self->random = self->random * 1664525 + 1013904223;
    if (self->random >> 29 == 0)
        nanosleep(&(struct timespec){.tv_nsec = (self->random >> 8) % 50000}, NULL);
}

static void expect_ok(job *self, recs_status status) {
    if (status != RECS_OK) self->scene->refusals++;
    dawdle(self);
}

static void *run_system(void *argument) {
    job *self = argument;
    scene *s = self->scene;
    recs_buffer buffer;
    dawdle(self);
    expect_ok(self, recs_rent(s->pool, self->system, &buffer));
    expect_ok(self, recs_defer_destroy(buffer, s->contested));
    recs_return(s->pool, self->system);

    expect_ok(self, recs_rent(s->pool, self->system, &buffer));
    expect_ok(self, recs_defer_destroy(buffer, s->victims[self->system * 2]));
    recs_entity previous = s->contested;
    for (int i = 0; i < SPAWNS; i++) {
        int number = self->system * 100 + i;
        recs_value values[] = {{s->number, &number, sizeof number, 0},
                               {recs_pair(s->likes, previous), NULL, 0, 0}};
        expect_ok(self, recs_defer_spawn_with(buffer, values, 2, &previous));
        expect_ok(self, recs_defer_set(buffer, s->contested, s->number, &number, sizeof number));
        if (recs_queued_count(s->pool) < 3 || recs_buffer_id(s->pool, self->system) != buffer.id)
            s->refusals++;
    }
    return NULL;
}

static void open_scene(scene *s) {
    s->world = recs_world_new(NULL);
    s->pool = recs_command_pool_new(s->world);
    s->number = RECS_COMPONENT(s->world, int);
    s->likes = RECS_TAG(s->world);
    recs_spawn_many(s->world, VICTIMS, &(recs_value){.id = s->number}, 1, s->victims);
    recs_spawn(s->world, &s->contested);
}

static void close_scene(scene *s) {
    assert_int_equal(s->refusals, 0);
    assert_null(recs_validate(s->world));
    recs_command_pool_free(s->pool);
    recs_world_free(s->world);
}

/* Handle, number and liked entity of every row, in the order of iteration. */
typedef uint64_t portrait[ROWS][3];

static void play(uint32_t seed, portrait drawn) {
    scene s = {0};
    open_scene(&s);
    pthread_t threads[THREADS];
    job jobs[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        jobs[i] = (job){&s, (int32_t)((i + seed) % THREADS), seed * 977 + i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_system, &jobs[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    assert_int_equal(recs_flush_all(s.pool, NULL), RECS_OK);
    assert_int_equal(*(const int *)recs_get(s.world, s.contested, s.number),
                     (THREADS - 1) * 100 + SPAWNS - 1);

    memset(drawn, 0, sizeof(portrait));
    size_t row = 0;
    recs_query_desc numbered = {.all = {s.number}};
    for (recs_rows rows = recs_matching_rows(s.world, &numbered); recs_rows_next(&rows);) {
        const int *numbers = recs_column(&rows, 0);
        for (size_t i = 0; i < rows.count; i++, row++) {
            drawn[row][0] = rows.entities[i].bits;
            drawn[row][1] = (uint64_t)numbers[i];
            drawn[row][2] = recs_target(s.world, rows.entities[i], s.likes).bits;
        }
    }
    assert_int_equal(row, ROWS - THREADS);
    close_scene(&s);
}

static void thread_timing_never_changes_the_world(void **state) {
    (void)state;
    portrait first, later;
    play(0, first);
    for (uint32_t run = 1; run < RUNS; run++) {
        play(run, later);
        assert_memory_equal(first, later, sizeof first);
    }
}

static void *record_until_stopped(void *argument) {
    job *self = argument;
    scene *s = self->scene;
    while (!s->stop) {
        recs_buffer buffer;
        expect_ok(self, recs_rent(s->pool, self->system, &buffer));
        recs_status status = RECS_OK;
        for (int i = 0; i < 1000 && status == RECS_OK; i++) status = recs_defer_spawn(buffer, NULL);
        if (status != RECS_OK && status != RECS_NOT_RENTED) s->refusals++;
        recs_return(s->pool, self->system);
    }
    return NULL;
}

static void clearing_is_safe_beside_recording(void **state) {
    (void)state;
    scene s = {0};
    open_scene(&s);
    pthread_t threads[THREADS];
    job jobs[THREADS], clearer = {&s, 0, 1};
    for (uint32_t i = 0; i < THREADS; i++) {
        jobs[i] = (job){&s, (int32_t)i, i};
        assert_int_equal(pthread_create(&threads[i], NULL, record_until_stopped, &jobs[i]), 0);
    }
    for (int i = 0; i < 500; i++) {
        recs_command_pool_clear(s.pool);
        dawdle(&clearer);
    }
    s.stop = true;
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    assert_int_equal(recs_rented_count(s.pool), 0);
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thread_timing_never_changes_the_world),
        cmocka_unit_test(clearing_is_safe_beside_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
