/* A program of steps, with the results that they must give (docs/game-steps.md). */
#ifndef ECSUITE_GAME_PROGRAM_H
#define ECSUITE_GAME_PROGRAM_H

#include "bench/game/game.h"
#include "common/map.h"

/* Servers know these numbers. */
typedef enum step {
    STEP_CLOCK,
    STEP_SPAWN,
    STEP_DESTROY,
    STEP_ADD,
    STEP_REMOVE,
    STEP_MOVE,
    STEP_RUN_SYSTEM,
    STEP_LOOK_UP,
    STEP_READ,
    STEP_REPARENT,
    STEP_PROPAGATE,
    STEP_RETARGET,
    STEP_FOLLOW,
    STEP_END_FRAME,
    STEP_RESERVE,
} step;

enum { STEP_HEADER_WORDS = 3 };

static inline size_t step_item_words(step which) {
    if (which == STEP_SPAWN) return sizeof(ecsuite_game_birth) / sizeof(uint32_t);
    return which == STEP_ADD || which == STEP_REPARENT || which == STEP_RETARGET ? 2 : 1;
}

static inline uint32_t digest_after(uint32_t digest, uint64_t tally) {
    return digest * 31 + (uint32_t)tally;
}

typedef enum phase {
    PHASE_SPAWNING,
    PHASE_SYSTEMS,
    PHASE_TOGGLES,
    PHASE_LOOKUPS,
    PHASE_HIERARCHY,
    PHASE_UNTIMED
} phase;

enum { PHASE_COUNT = PHASE_UNTIMED };

const char *phase_name(phase which);

/* A clock step, and what came since the last. */
typedef struct mark {
    phase phase;
    uint32_t frame, digest;
    const char *check; /* what an untimed stretch checks; may be null */
} mark;

/* A stretch of `members`. */
typedef struct type_span {
    uint32_t first, count;
} type_span;

static inline ecsuite_game_types types_in(const uint32_t *members, type_span span) {
    return (ecsuite_game_types){span.count ? members + span.first : NULL, span.count};
}

typedef struct program_shape {
    type_span types;
    uint32_t depth;
} program_shape;

typedef struct program_system {
    type_span with, without;
    uint32_t reads;
} program_system;

/* A reserve step, at each new height of the population. It does nothing until it is given a
 * capacity. */
typedef struct reserve_point {
    uint64_t word; /* of its argument */
    uint32_t needed;
    uint32_t frames_done;
} reserve_point;

typedef struct program {
    int file; /* of the steps */
    uint64_t word_count;
    ARRAY(mark) marks;
    ARRAY(reserve_point) reserves;
    number_array live; /* at the end of each frame that counts */

    /* For ecsuite_game. */
    uint32_t entities, depth, relations, capacity;
    ARRAY(ecsuite_game_type) types;
    ARRAY(program_shape) shapes;
    ARRAY(program_system) systems;
    number_array members;

    /* While it is being written. */
    number_array unwritten;
    number_map shape_numbers;
    uint64_t words_at_mark;
    uint32_t digest;
} program;

program *program_new(void);
void program_free(program *self);

type_span program_span(program *self, const uint32_t *types, size_t count);
/* The same types, in the same order and at the same depth, give the same number. */
uint32_t program_shape_number(program *self, const uint32_t *types, size_t count, uint32_t depth);

void program_step(program *self, step which, uint32_t argument);
/* Nothing, if there are no items. */
void program_batch(program *self, step which, uint32_t argument, const void *items, size_t count);
/* The tally of the last step. */
void program_expect(program *self, uint64_t tally);
void program_reserve(program *self, uint32_t needed);
/* Ends a stretch, unless it is empty. A timed one belongs to the frame that is under way. */
void program_mark(program *self, phase which, const char *check);
void program_count_frame(program *self, uint32_t live);
void program_finish(program *self);

/* The most entities that are alive at once. */
uint32_t program_peak(const program *self);
void program_set_capacity(const program *self, const reserve_point *point, uint32_t capacity);

#endif
