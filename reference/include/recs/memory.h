/* Where a world's memory comes from, how much it has, and how much it will need. */
#ifndef RECS_MEMORY_H
#define RECS_MEMORY_H

#include <recs/component.h>
#include <recs/mask.h>
#include <recs/world.h>

typedef struct recs_stats {
    size_t entities;       /* as recs_count_all */
    size_t slots;          /* in use: entities, components, slot 0, retired and pending slots */
    size_t issued_slots;   /* those, and the free ones that were used before */
    size_t retired_slots;  /* out of generations, and never used again */
    size_t capacity;       /* slots that fit */
    size_t buckets;        /* of the map from a type to its storage */
    size_t tables;         /* empty ones too */
    size_t ids;            /* records in the id index, wildcards too */
    size_t bytes;          /* allocated now: from the allocator, or in use in a mapped range */
    size_t peak_bytes;     /* the most so far, counting both blocks during a move */
    size_t reserved_bytes; /* mapped address space beyond `bytes` */
    size_t retained_bytes; /* the part of `bytes` kept for open snapshots */
    size_t allocations;    /* so far */
    size_t resizes;        /* times that `capacity` grew */
    size_t array_resizes;  /* times that a table or a pool grew */
    size_t bytes_moved;    /* copied by all of those */
} recs_stats;

/* Constant time. */
RECS_API recs_stats recs_world_stats(const recs_world *world);

/* Zero until the pool has held something, and for an id that has no pool. */
RECS_API size_t recs_pool_capacity(const recs_world *world, recs_id component);

/* `count` entities that hold the same components. Bit i stands for `components[i]`. */
typedef struct recs_population {
    size_t count;
    recs_mask mask;
} recs_population;

typedef struct recs_estimate_desc {
    const recs_world_desc *world; /* null for the defaults */
    const recs_component_desc *components;
    size_t component_count;
    const recs_population *populations;
    size_t population_count;
} recs_estimate_desc;

/* The `bytes` of such a world once it is filled. A pool is taken to reach the highest slot, and not
 * to be packed. */
RECS_API recs_status recs_estimate(const recs_estimate_desc *desc, size_t *bytes);

#endif
