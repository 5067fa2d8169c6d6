#include "bench/workload.h"

#include <string.h>

#define LOOP(id, ...) static const loop id = {.name = #id, __VA_ARGS__}
#define ONE_REGION(rule, state) .regions = 1, .tally = (rule), .states = {(state)}
#define TWO_REGIONS(first, second) .regions = 2, .states = {(first), (second)}

LOOP(spawn_destroy, TWO_REGIONS(STATE_FILLED, STATE_EMPTY));
LOOP(spawn_bulk, ONE_REGION(TALLY_ZERO, STATE_FILLED));
LOOP(spawn_worst, ONE_REGION(TALLY_ZERO, STATE_FILLED));
LOOP(add_remove, TWO_REGIONS(STATE_ALL_HEALTH, STATE_FILLED));
LOOP(add_remove_table, TWO_REGIONS(STATE_ALL_HEALTH, STATE_FILLED));
LOOP(get_random, ONE_REGION(TALLY_VALUES, STATE_FILLED));
LOOP(get_batch, ONE_REGION(TALLY_VALUES, STATE_FILLED));
LOOP(has, ONE_REGION(TALLY_ODD_ENTITIES, STATE_ODD_HEALTH));
LOOP(iterate, ONE_REGION(TALLY_VISITS, STATE_MOVED));
LOOP(layout_columns, ONE_REGION(TALLY_VISITS, STATE_NUDGED));
LOOP(layout_structs, ONE_REGION(TALLY_VISITS, STATE_NUDGED));
LOOP(commands, TWO_REGIONS(STATE_ALL_HEALTH, STATE_FILLED));
LOOP(commands_parallel, TWO_REGIONS(STATE_ALL_HEALTH, STATE_FILLED), .threaded = true);
LOOP(pair_add, TWO_REGIONS(STATE_PAIRED, STATE_FILLED));
LOOP(pair_has, ONE_REGION(TALLY_PAIR_HITS, STATE_PAIRED));
LOOP(wildcard_query, ONE_REGION(TALLY_VISITS, STATE_PAIRED_AND_MOVED));
LOOP(cascade, TWO_REGIONS(STATE_FILLED, STATE_EMPTY));
LOOP(frame, ONE_REGION(TALLY_FRAME, STATE_FRAME), .plays_frames = true);
LOOP(observed, TWO_REGIONS(STATE_FILLED, STATE_EMPTY), .tally = TALLY_VISITS);
LOOP(poll, TWO_REGIONS(STATE_POLLED, STATE_POLLED), .tally = TALLY_WRITES);
LOOP(walk, ONE_REGION(TALLY_VISITS, STATE_WALKED));
LOOP(owned_move, TWO_REGIONS(STATE_OWNING_ALL_HEALTH, STATE_OWNING));
LOOP(children, ONE_REGION(TALLY_ALL_BUT_ROOT, STATE_FILLED));
LOOP(retarget, TWO_REGIONS(STATE_RETARGETED, STATE_RETARGETED_AND_MOVED),
     .tally = TALLY_VISITS_IN_REGION_2);
LOOP(family, ONE_REGION(TALLY_VALUES, STATE_EMPTY));
LOOP(brood, TWO_REGIONS(STATE_FILLED, STATE_EMPTY));
LOOP(brood_heap, TWO_REGIONS(STATE_FILLED, STATE_EMPTY));
LOOP(shrink, ONE_REGION(TALLY_ZERO, STATE_SURVIVORS));
LOOP(worlds, ONE_REGION(TALLY_ZERO, STATE_FILLED));
LOOP(tx_read, ONE_REGION(TALLY_VALUES, STATE_FILLED));
LOOP(tx_write, TWO_REGIONS(STATE_WRITE_PENDING, STATE_WRITTEN));
LOOP(tx_accessor, ONE_REGION(TALLY_VALUES, STATE_FILLED));
LOOP(tx_access, ONE_REGION(TALLY_VALUES, STATE_FILLED));
LOOP(tx_commit, ONE_REGION(TALLY_ZERO, STATE_WRITTEN));
LOOP(tx_scan, ONE_REGION(TALLY_BOTH_COMPONENTS, STATE_FILLED));
LOOP(tx_threads, ONE_REGION(TALLY_ZERO, STATE_WRITTEN), .threaded = true);
LOOP(tx_children, ONE_REGION(TALLY_CHILDREN, STATE_WRITTEN));
LOOP(tx_overlap, ONE_REGION(TALLY_FIRST_VALUE, STATE_FIRST_WRITTEN));
LOOP(tx_iterate, ONE_REGION(TALLY_VISITS, STATE_MOVED));

/* Efforts that give each kind of work some milliseconds in a round. */
enum { CHANGES = 400000, LOOKUPS = 1500000, FRAMES = 3000000, SCANS = 10000000 };

#define WORKLOAD(title, its_loop, regions, ...)                                                    \
    { .name = (title), .loop = &(its_loop), .counted = (regions), __VA_ARGS__ }

#define POLLING(title, regions, share)                                                             \
    WORKLOAD(title, poll, regions, .effort = CHANGES, .warm = true, .shuffled = true,              \
             .writes = (share))

/* Transactions have a size of their own, at which two plain workloads are their yardsticks. */
enum { TRANSACTION_ENTITIES = 50000 };
#define TRANSACTIONAL(...) WORKLOAD(__VA_ARGS__, .own_entities = TRANSACTION_ENTITIES)
#define YARDSTICK(...) WORKLOAD(__VA_ARGS__, .also_entities = TRANSACTION_ENTITIES)

/* A situation strains one thing, at a size that is part of its definition. */
#define SITUATION(entities, ...)                                                                   \
    WORKLOAD(__VA_ARGS__, .own_entities = (entities), .stays_small = true)
#define RETARGETING(title, regions, what)                                                          \
    SITUATION(1000, title, retarget, regions, .effort = 100000, .slow = true, .quantity = (what))

const workload workloads[] = {
    WORKLOAD("spawn", spawn_destroy, REGION_1, .effort = CHANGES, .warm = true,
             .size_matters = true),
    WORKLOAD("spawn_cold", spawn_destroy, REGION_1, .size_matters = true),
    WORKLOAD("spawn_bulk", spawn_bulk, REGION_1, .effort = LOOKUPS, .warm = true),
    WORKLOAD("spawn_worst", spawn_worst, REGION_1, .quantity = QUANTITY_LONGEST_TICK,
             .size_matters = true),
    WORKLOAD("destroy", spawn_destroy, REGION_2, .effort = CHANGES, .warm = true),
    WORKLOAD("destroy_random", spawn_destroy, REGION_2, .effort = CHANGES, .shuffled = true,
             .size_matters = true),
    WORKLOAD("add_remove", add_remove, REGION_1 | REGION_2, .effort = CHANGES, .warm = true),
    WORKLOAD("add_remove_table", add_remove_table, REGION_1 | REGION_2, .effort = CHANGES,
             .warm = true),
    YARDSTICK("get_random", get_random, REGION_1, .effort = LOOKUPS, .shuffled = true,
              .size_matters = true),
    WORKLOAD("get_batch", get_batch, REGION_1, .effort = LOOKUPS, .shuffled = true,
             .size_matters = true),
    WORKLOAD("has", has, REGION_1, .effort = FRAMES, .shuffled = true, .size_matters = true),
    YARDSTICK("iterate", iterate, REGION_1, .effort = SCANS, .size_matters = true),
    WORKLOAD("iterate_26", iterate, REGION_1, .effort = SCANS, .archetypes = 26),
    WORKLOAD("iterate_1024", iterate, REGION_1, .effort = SCANS, .archetypes = 1024,
             .size_matters = true),
    WORKLOAD("layout", layout_columns, REGION_1, .effort = SCANS),
    WORKLOAD("layout_structs", layout_structs, REGION_1, .effort = FRAMES, .comes_with = "layout"),
    WORKLOAD("commands", commands, REGION_1 | REGION_2, .effort = CHANGES, .warm = true),
    WORKLOAD("commands_parallel", commands_parallel, REGION_1 | REGION_2, .effort = CHANGES,
             .warm = true),
    WORKLOAD("pair_add", pair_add, REGION_1, .effort = CHANGES, .warm = true),
    WORKLOAD("pair_has", pair_has, REGION_1, .effort = LOOKUPS, .shuffled = true,
             .size_matters = true),
    WORKLOAD("wildcard_query", wildcard_query, REGION_1, .effort = SCANS),
    WORKLOAD("cascade", cascade, REGION_2, .effort = CHANGES),
    WORKLOAD("memory", spawn_destroy, REGION_1, .quantity = QUANTITY_RESIDENT,
             .size_matters = true),
    WORKLOAD("frame", frame, REGION_1, .effort = FRAMES, .warm = true, .size_matters = true),
    WORKLOAD("observed_spawn", observed, REGION_1, .effort = CHANGES / 2, .warm = true),
    WORKLOAD("observed_destroy", observed, REGION_2, .effort = CHANGES / 2, .warm = true),
    POLLING("poll_none", REGION_2, WRITES_NONE),
    POLLING("poll_one", REGION_2, WRITES_ONE),
    POLLING("poll_half", REGION_2, WRITES_HALF),
    POLLING("poll_all", REGION_2, WRITES_ALL),
    POLLING("tracked_write", REGION_1, WRITES_ALL),
    WORKLOAD("walk", walk, REGION_1, .effort = CHANGES, .warm = true, .shuffled = true),
    WORKLOAD("owned_move", owned_move, REGION_1 | REGION_2, .effort = CHANGES, .warm = true),
    SITUATION(100000, "children", children, REGION_1, .effort = LOOKUPS, .shuffled = true),
    RETARGETING("retarget", REGION_1, QUANTITY_TIME),
    RETARGETING("retarget_iterate", REGION_2, QUANTITY_TIME),
    RETARGETING("retarget_memory", REGION_2, QUANTITY_KEPT),
    SITUATION(1000, "family", family, REGION_1, .effort = 20000),
    SITUATION(1000, "family_queries", family, REGION_1, .effort = 20000, .queries = 1000),
    SITUATION(5000, "brood", brood, REGION_1 | REGION_2, .effort = CHANGES),
    SITUATION(5000, "brood_heap", brood_heap, REGION_1 | REGION_2, .effort = CHANGES),
    SITUATION(200000, "shrink", shrink, REGION_1, .shuffled = true, .slow = true,
              .quantity = QUANTITY_KEPT),
    SITUATION(500000, "worlds", worlds, REGION_1, .slow = true),
    SITUATION(500000, "worlds_reserved", worlds, REGION_1, .slow = true,
              .quantity = QUANTITY_RESERVED),
    TRANSACTIONAL("tx_read", tx_read, REGION_1, .effort = LOOKUPS),
    TRANSACTIONAL("tx_read_64", tx_read, REGION_1, .effort = CHANGES, .component_size = 64),
    TRANSACTIONAL("tx_read_512", tx_read, REGION_1, .effort = CHANGES, .component_size = 512),
    TRANSACTIONAL("tx_write", tx_write, REGION_1, .effort = CHANGES, .warm = true),
    TRANSACTIONAL("tx_write_64", tx_write, REGION_1, .effort = CHANGES, .warm = true,
                  .component_size = 64),
    TRANSACTIONAL("tx_write_512", tx_write, REGION_1, .effort = CHANGES / 4, .warm = true,
                  .component_size = 512),
    TRANSACTIONAL("tx_accessor", tx_accessor, REGION_1, .effort = LOOKUPS),
    TRANSACTIONAL("tx_access", tx_access, REGION_1, .effort = LOOKUPS),
    TRANSACTIONAL("tx_commit", tx_commit, REGION_1, .effort = CHANGES / 2, .warm = true),
    TRANSACTIONAL("tx_scan", tx_scan, REGION_1, .effort = SCANS),
    TRANSACTIONAL("tx_threads", tx_threads, REGION_1, .effort = CHANGES / 2, .warm = true),
    TRANSACTIONAL("tx_children", tx_children, REGION_1),
    TRANSACTIONAL("tx_overlap", tx_overlap, REGION_1, .warm = true),
    TRANSACTIONAL("tx_iterate", tx_iterate, REGION_1, .effort = SCANS),
};
const size_t workload_count = sizeof workloads / sizeof *workloads;

const workload *workload_named(const char *name) {
    for (size_t i = 0; i < workload_count; i++)
        if (strcmp(workloads[i].name, name) == 0) return &workloads[i];
    return NULL;
}

int workload_definition(const workload *work) {
    return 1 + work->revision;
}

bool workload_is_in_bytes(const workload *work) {
    return work->quantity != QUANTITY_TIME && work->quantity != QUANTITY_LONGEST_TICK;
}

uint32_t workload_counted_passes(const workload *work, uint32_t entities) {
    uint32_t passes = work->effort / entities;
    if (passes < 1) return 1;
    return passes < WORKLOAD_MAX_PASSES ? passes : WORKLOAD_MAX_PASSES;
}

uint32_t workload_warm_up_passes(const workload *work, uint32_t entities) {
    return work->warm || workload_counted_passes(work, entities) > 1 ? 1 : 0;
}

uint32_t workload_writes(const workload *work, uint32_t entities) {
    const uint32_t counts[] = {
        [WRITES_NONE] = 0, [WRITES_ONE] = 1, [WRITES_HALF] = entities / 2, [WRITES_ALL] = entities};
    return counts[work->writes];
}

uint64_t workload_operations(const workload *work, uint32_t entities) {
    return (uint64_t)entities * (work->counted == (REGION_1 | REGION_2) ? 2 : 1);
}
