#include "bench/game/basics.h"

#include "common/random.h"

/* A slow runtime would take seconds over the passes that a plug-in's loop is given. */
enum { MOST_PASSES = 20 };

typedef struct basics {
    const workload *work;
    program *program;
    uint32_t entities, moves;
    ecsuite_game_birth *births;
    uint32_t *in_turn, *in_order; /* 0 to N-1; shuffled or not, as the workload says */
    bool counting;
} basics;

static void end_region(basics *self, unsigned region) {
    const bool timed = self->counting && self->work->counted & region;
    program_mark(self->program, timed ? PHASE_SYSTEMS : PHASE_UNTIMED, "a pass");
}

static void fill(basics *self) {
    const uint32_t archetypes = self->work->archetypes ? self->work->archetypes : 1;
    ARRAY(ecsuite_game_birth) batch = {0};
    for (uint32_t tags = 0; tags < archetypes; tags++) {
        uint32_t types[ECSUITE_TIMED_TAGS], count = 0;
        for (uint32_t tag = 0; tag < ECSUITE_TIMED_TAGS; tag++)
            if (tags >> tag & 1) types[count++] = tag;
        batch.count = 0;
        for (uint32_t i = tags; i < self->entities; i += archetypes)
            array_push(&batch, self->births[i]);
        program_batch(self->program, STEP_SPAWN,
                      program_shape_number(self->program, types, count, 0), batch.items,
                      batch.count);
    }
    array_free(&batch);
    program_step(self->program, STEP_END_FRAME, 0);
}

static void look_up(basics *self) {
    uint64_t tally = 0;
    for (uint32_t i = 0; i < self->entities; i++)
        tally += ecsuite_game_sum(&self->births[i].position) +
                 self->moves * ecsuite_game_sum(&self->births[i].velocity);
    program_batch(self->program, STEP_LOOK_UP, 0, self->in_order, self->entities);
    program_expect(self->program, tally);
}

static void move(basics *self, uint32_t alive) {
    program_step(self->program, STEP_MOVE, 0);
    program_expect(self->program, alive);
    self->moves += alive > 0;
}

/* The pass that does not count also checks the state between its regions. */
static void spawn_destroy(basics *self) {
    fill(self);
    end_region(self, REGION_1);
    if (!self->counting) look_up(self);
    program_batch(self->program, STEP_DESTROY, 0, self->in_order, self->entities);
    program_step(self->program, STEP_END_FRAME, 0);
    end_region(self, REGION_2);
    move(self, 0);
    end_region(self, 0);
}

static void check_health(basics *self, bool held) {
    program_batch(self->program, STEP_READ, 0, self->in_turn, self->entities);
    program_expect(self->program, held ? (uint64_t)self->entities * (self->entities + 1) / 2 : 0);
}

static void add_remove(basics *self) {
    ecsuite_game_change *gains = xcalloc(self->entities, sizeof *gains);
    for (uint32_t i = 0; i < self->entities; i++) gains[i] = (ecsuite_game_change){i, i + 1};
    program_batch(self->program, STEP_ADD, 0, gains, self->entities);
    program_step(self->program, STEP_END_FRAME, 0);
    free(gains);
    if (!self->counting) check_health(self, true);
    program_batch(self->program, STEP_REMOVE, 0, self->in_turn, self->entities);
    program_step(self->program, STEP_END_FRAME, 0);
    if (!self->counting) check_health(self, false);
    end_region(self, REGION_1);
}

static void get_random(basics *self) {
    look_up(self);
    end_region(self, REGION_1);
}

static void iterate(basics *self) {
    move(self, self->entities);
    end_region(self, REGION_1);
}

typedef void pass_writer(basics *self);

static pass_writer *writer_of(const workload *work) {
    static const struct {
        const char *loop;
        pass_writer *write;
    } writers[] = {{"spawn_destroy", spawn_destroy},
                   {"add_remove", add_remove},
                   {"get_random", get_random},
                   {"iterate", iterate}};
    for (size_t i = 0; i < COUNT_OF(writers); i++)
        if (strcmp(work->loop->name, writers[i].loop) == 0) return writers[i].write;
    return NULL;
}

/* A workload of one pass measures a cold start, or memory, which in a server are its runtime's. */
bool basics_include(const workload *work) {
    return work->effort && writer_of(work);
}

static void make_inputs(basics *self, uint64_t seed) {
    rng random = rng_seeded(seed);
    self->births = xcalloc(self->entities, sizeof *self->births);
    self->in_turn = xcalloc(self->entities, sizeof *self->in_turn);
    for (uint32_t i = 0; i < self->entities; i++) {
        const float place = (float)rng_below(&random, 1 << 20), speed = (float)(1 + i % 16);
        self->births[i] =
            (ecsuite_game_birth){i, 0, 1, {place, (float)(i % 4096), 1}, {speed, 2, 3}};
        self->in_turn[i] = i;
    }
    self->in_order = xmemdup(self->in_turn, self->entities * sizeof *self->in_turn);
    if (self->work->shuffled)
        rng_shuffle(&random, self->in_order, self->entities, sizeof *self->in_order);
}

program *basics_compile(const workload *work, uint32_t entities, uint64_t seed) {
    basics self = {.work = work, .program = program_new(), .entities = entities};
    program *written = self.program;
    pass_writer *write_pass = writer_of(work);
    make_inputs(&self, seed);
    written->entities = entities;
    if (write_pass == add_remove)
        array_push(&written->types, (ecsuite_game_type){sizeof(uint32_t), ECSUITE_GAME_TOGGLED |
                                                                              ECSUITE_GAME_CHURNS});
    for (uint32_t tag = 0; 1U << tag < work->archetypes; tag++)
        array_push(&written->types, (ecsuite_game_type){0});

    if (write_pass != spawn_destroy) fill(&self);
    write_pass(&self);
    self.counting = true;
    const uint32_t passes = workload_counted_passes(work, entities);
    for (uint32_t pass = 0; pass < passes && pass < MOST_PASSES; pass++) {
        write_pass(&self);
        program_count_frame(written, entities);
    }
    if (write_pass != spawn_destroy) look_up(&self);
    if (write_pass == add_remove) check_health(&self, false);
    program_mark(written, PHASE_UNTIMED, "a value");

    program_finish(written);
    free(self.births);
    free(self.in_turn);
    free(self.in_order);
    return written;
}
