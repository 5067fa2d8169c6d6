/* The workloads of docs/workloads.md, as data. */
#ifndef ECSUITE_BENCH_WORKLOAD_H
#define ECSUITE_BENCH_WORKLOAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LOOP_MAX_REGIONS = 2, WORKLOAD_MAX_PASSES = 1000 };

/* What a region's tally must be. */
typedef enum tally_rule {
    TALLY_ZERO,
    TALLY_VISITS,
    TALLY_VALUES,
    TALLY_BOTH_COMPONENTS,
    TALLY_ODD_ENTITIES,
    TALLY_PAIR_HITS,
    TALLY_FRAME,
    TALLY_WRITES,
    TALLY_CHILDREN,
    TALLY_FIRST_VALUE,
    TALLY_ALL_BUT_ROOT,
    TALLY_VISITS_IN_REGION_2,
} tally_rule;

/* What the world must hold after a region. */
typedef enum state_rule {
    STATE_EMPTY,
    STATE_FILLED,
    STATE_ALL_HEALTH,
    STATE_ODD_HEALTH,
    STATE_MOVED,
    STATE_NUDGED,
    STATE_PAIRED,
    STATE_PAIRED_AND_MOVED,
    STATE_WRITE_PENDING,
    STATE_WRITTEN,
    STATE_FIRST_WRITTEN,
    STATE_FRAME,
    STATE_POLLED,
    STATE_WALKED,
    STATE_OWNING,
    STATE_OWNING_ALL_HEALTH,
    STATE_RETARGETED,
    STATE_RETARGETED_AND_MOVED,
    STATE_SURVIVORS,
} state_rule;

typedef struct loop {
    const char *name;
    uint32_t regions;
    tally_rule tally;
    state_rule states[LOOP_MAX_REGIONS];
    bool threaded;
    bool plays_frames; /* each pass is a frame, which the suite deals */
} loop;

typedef enum quantity {
    QUANTITY_TIME,
    QUANTITY_LONGEST_TICK,
    QUANTITY_RESIDENT, /* growth over the region */
    QUANTITY_RESERVED, /* the same, of address space */
    QUANTITY_KEPT,     /* resident after the last pass, and not before the world was made */
} quantity;

typedef enum write_share { WRITES_NONE, WRITES_ONE, WRITES_HALF, WRITES_ALL } write_share;

enum { REGION_1 = 1, REGION_2 = 2 };

typedef struct workload {
    const char *name;
    const loop *loop;
    unsigned counted; /* REGION_ bits */
    /* Entities to get through in one round's counted passes; 0 for a single pass. */
    uint32_t effort;
    bool warm; /* the first pass never counts */
    bool shuffled;
    bool size_matters;      /* so the usual run, which has no time for all, takes it at 1M too */
    uint32_t own_entities;  /* the one size that the usual run takes it at; 0 for the usual ones */
    bool stays_small;       /* it runs above own_entities only if both it and the size are named */
    bool slow;              /* so it gets the fewer rounds of a large world */
    uint32_t also_entities; /* a further size in the usual run, to judge other workloads by */
    const char *comes_with; /* it is chosen whenever that workload is; may be null */
    quantity quantity;
    uint32_t archetypes;     /* 0 for one */
    uint32_t component_size; /* of Payload */
    write_share writes;
    uint32_t queries; /* that stand by */
    /* Raise this with any change that moves the figures: history starts a new line there. */
    int revision;
} workload;

/* The settings that users choose. */
typedef struct workload_settings {
    uint32_t component_size, archetypes; /* of `frame` */
    double churn;                        /* of `frame`, in percent */
    uint32_t threads;
} workload_settings;

extern const workload workloads[];
extern const size_t workload_count;

const workload *workload_named(const char *name);
int workload_definition(const workload *work);
bool workload_is_in_bytes(const workload *work);

/* Both depend on nothing but the size, so that every library does the same work. */
uint32_t workload_counted_passes(const workload *work, uint32_t entities);
uint32_t workload_warm_up_passes(const workload *work, uint32_t entities);

uint32_t workload_writes(const workload *work, uint32_t entities);

/* Operations in the counted regions of one pass. */
uint64_t workload_operations(const workload *work, uint32_t entities);

#endif
