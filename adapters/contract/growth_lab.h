/* The extension through which the growth lab drives a library. Only bundled adapters have it, so
 * unlike the adapter ABI it may change. */
#ifndef ECSUITE_CONTRACT_GROWTH_LAB_H
#define ECSUITE_CONTRACT_GROWTH_LAB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GROWTH_LAB "growth-lab/1"

enum {
    LAB_MAX_COMPONENTS = 512,
    LAB_PATTERN = 1000 /* the mix of components repeats after this many spawns */
};

typedef enum lab_growth {
    LAB_DOUBLING,
    LAB_STEP,
    LAB_FACTOR,
    LAB_CALLBACK,
    LAB_RESERVE,
    LAB_OWN /* what the library does unasked */
} lab_growth;

typedef struct lab_policy {
    lab_growth growth;
    uint64_t initial; /* slots; for LAB_RESERVE, the entities to make room for */
    uint64_t step;    /* for LAB_CALLBACK, the most that one doubling adds */
    double factor;
} lab_policy;

typedef struct lab_component {
    uint32_t size;
    uint32_t holders; /* of each LAB_PATTERN entities */
    bool pooled;
} lab_component;

typedef struct lab_game {
    lab_component components[LAB_MAX_COMPONENTS];
    uint32_t component_count;
    bool shrink_on_reset;
} lab_game;

/* A frame resets the world if it says so, then destroys the oldest entities, then spawns. */
typedef struct lab_frame {
    uint32_t live;     /* at its end */
    uint32_t replaced; /* die, and are spawned anew, beyond what the change in `live` asks for */
    bool reset;
} lab_frame;

typedef struct lab_reading {
    uint64_t entities, slots, capacity;
    uint64_t bytes, peak_bytes, bytes_moved, allocations;
} lab_reading;

/* Watches a run that is not timed. */
typedef struct lab_observer {
    void *context;
    void (*resized)(void *context, uint64_t capacity);

    /* If set, the world takes all of its memory from these. */
    void *(*allocate)(void *context, size_t size, size_t alignment);
    void (*release)(void *context, void *block, size_t size, size_t alignment);
} lab_observer;

typedef struct lab_plan {
    lab_policy policy;
    const lab_game *game;
    bool mapped;
    const lab_observer *observer; /* may be null */
    uint64_t *handles;            /* room for the most entities that are ever alive */
    size_t handle_count;
} lab_plan;

typedef struct lab_world lab_world;

/* A function that returns text gives null for success, else the name of the refusal. */
typedef struct growth_lab {
    /* The plan must outlast the world. */
    const char *(*open)(const lab_plan *plan, lab_world **world);
    const char *(*play)(lab_world *world, const lab_frame *frame);
    lab_reading (*read)(const lab_world *world);
    void (*close)(lab_world *world);

    /* The library's estimate of the bytes of such a world with this many entities; 0 if it has
     * none. */
    uint64_t (*estimate)(const lab_plan *plan, uint64_t entities);
} growth_lab;

#endif
