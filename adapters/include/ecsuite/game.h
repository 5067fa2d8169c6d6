/* The "game/1" extension: the steps that games are made of (docs/game-steps.md).
 *
 * The suite turns a game file into a program of batches, calls one function for each, reads the
 * clock and checks the tallies. Inside a batch, handle one entity a call.
 *
 * Entities go by numbers below `entities`, and a dead entity's number is used again. Every entity
 * has a Position and a Velocity, three floats each, which only ever hold whole numbers below 2^24.
 * A batch names only living entities, each once. What `spawn`, `destroy`, `add` and `remove` do
 * need not show in any other step before `end_frame` has returned.
 *
 * A process opens one world, on its first thread, and ends without freeing it. The game lasts as
 * long. The game and the table only ever grow at the end, and carry their size. */
#ifndef ECSUITE_GAME_H
#define ECSUITE_GAME_H

#include <ecsuite/timed.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ECSUITE_GAME "game/1"

enum {
    ECSUITE_GAME_LARGEST_TYPE = 4096, /* bytes */
    ECSUITE_GAME_MOST_WITH = 6,       /* terms of a system */
    ECSUITE_GAME_MOST_WITHOUT = 16,
    ECSUITE_GAME_MOST_RELATIONS = 8,
    ECSUITE_GAME_MOST_DEPTH = 32
};

enum {
    ECSUITE_GAME_TOGGLED = 1, /* `add` or `remove` may name it */
    ECSUITE_GAME_CHURNS = 2,  /* a hint: use the best storage for frequent adds and removes */
    /* A library that can disable a component does that for `remove`, and enables it for `add`,
     * whose value is the one that it had. Only entities that were spawned with it are toggled, and
     * no system has it in `without`. While it is disabled it counts as absent. */
    ECSUITE_GAME_SWITCHED = 4
};

/* A component type. A value is size / 4 words of 32 bits: the entity's `value`, then zeros. */
typedef struct ecsuite_game_type {
    uint32_t size; /* 0 for a tag, else a power of two from 4 */
    uint32_t flags;
} ecsuite_game_type;

/* Positions in the game's `types`, each once. */
typedef struct ecsuite_game_types {
    const uint32_t *items;
    uint64_t count;
} ecsuite_game_types;

/* What some entities are spawned with, beside Position and Velocity. */
typedef struct ecsuite_game_shape {
    ecsuite_game_types types;
    uint64_t depth; /* how many ancestors they have, for life */
} ecsuite_game_shape;

/* A query for Position and `reads`. No type is in it twice. */
typedef struct ecsuite_game_system {
    ecsuite_game_types with, without;
    uint64_t reads;
} ecsuite_game_system;

typedef struct ecsuite_game {
    uint32_t size;      /* sizeof(ecsuite_game) in the suite */
    uint32_t entities;  /* for the adapter's own arrays: never make room in the library by it */
    uint32_t depth;     /* the most ancestors that an entity has; 0 if there are no children */
    uint32_t relations; /* how many there are. An entity has at most one target in each */
    uint32_t capacity;  /* see `reserve_code`; 0 leaves it to the library */
    uint32_t type_count, shape_count, system_count;
    const ecsuite_game_type *types;
    const ecsuite_game_shape *shapes;
    const ecsuite_game_system *systems;
    /* Room for a handle of up to 8 bytes for each number. It does not count as memory. */
    uint64_t *handles;
} ecsuite_game;

typedef struct ecsuite_game_birth {
    uint32_t entity;
    uint32_t parent; /* if the shape's depth is not 0 */
    uint32_t value;
    ecsuite_vec3 position, velocity;
} ecsuite_game_birth;

typedef struct ecsuite_game_change {
    uint32_t entity;
    uint32_t to; /* a value, a parent or a target */
} ecsuite_game_change;

/* A function that returns a number returns a tally: the sum over the entities that it handled. */
typedef struct ecsuite_game_steps {
    uint32_t size; /* sizeof(ecsuite_game_steps) in the adapter */

    /* Makes a world, registers every type, and prepares the queries. Returns null, or a clause that
     * says why the library cannot play this game ("it has only 64 types"), which is then
     * `unsupported`. */
    const char *(*open)(const ecsuite_game *game, void **world);

    /* A parent is spawned in an earlier batch than its children. */
    void (*spawn)(void *world, uint32_t shape, const ecsuite_game_birth *births, uint32_t count);
    /* If `parents`, they may have descendants, which die too and are not in the list. */
    void (*destroy)(void *world, bool parents, const uint32_t *entities, uint32_t count);
    /* Each lacks the type; each has it. */
    void (*add)(void *world, uint32_t type, const ecsuite_game_change *values, uint32_t count);
    void (*remove)(void *world, uint32_t type, const uint32_t *entities, uint32_t count);

    /* Position += Velocity, for every entity. Tally: 1. */
    uint64_t (*move)(void *world);
    /* Position.y += the first word of `reads`, or 1 if that is a tag, for each match. Tally: 1. */
    uint64_t (*run_system)(void *world, uint32_t system);

    /* These two use calls that would notice a dead handle. Tally: ecsuite_game_sum(Position). */
    uint64_t (*look_up)(void *world, const uint32_t *entities, uint32_t count);
    /* Tally: the type's first word, 1 for a tag, and 0 where the entity lacks it. */
    uint64_t (*read)(void *world, uint32_t type, const uint32_t *entities, uint32_t count);

    /* Without these two, a game with children is `unsupported`. A new parent has the depth of the
     * old one, and may be the old one. */
    void (*reparent)(void *world, const ecsuite_game_change *parents, uint32_t count);
    /* Parents first, each child's Position.z = its parent's Position.z + its own Velocity.z.
     * Tally: 1 for each child. */
    uint64_t (*propagate)(void *world);

    /* Without these two, a game with relations is `unsupported`. A target replaces any earlier one,
     * which may be the same or dead, and is never the entity itself. Its death kills no other. */
    void (*retarget)(void *world, uint32_t relation, const ecsuite_game_change *targets,
                     uint32_t count);
    /* Each has a living target. Tally: ecsuite_game_sum(the target's Position). */
    uint64_t (*follow)(void *world, uint32_t relation, const uint32_t *entities, uint32_t count);

    /* All that follows may be null. */

    /* What the library's manual tells a game to call once a frame, and any removals that it would
     * put off until its next query. */
    void (*end_frame)(void *world);
    /* Shown beside games with children or relations, after the library's name, if it lacks either:
     * "keeps parents and targets in components". */
    const char *relations_note;

    /* For `ecsuite growth`. Makes room for this many entities in all. */
    void (*reserve)(void *world, uint32_t capacity);
    /* The statements of `reserve` as a user would write them, with a variable `capacity`. A library
     * that takes a capacity only when a world is made has these but no `reserve`, and `open` uses
     * the game's `capacity`. */
    const char *reserve_code;
    const char *language; /* of that code: c, cpp, rust, javascript, python, java or csharp */
} ecsuite_game_steps;

static inline uint32_t ecsuite_game_sum(const ecsuite_vec3 *position) {
    return (uint32_t)(position->x + position->y + position->z);
}

#ifdef __cplusplus
}
#endif

#endif
