/* One function for each loop of docs/workloads.md. */
#ifndef ECSUITE_RECS_TIMED_LOOPS_H
#define ECSUITE_RECS_TIMED_LOOPS_H

#include <ecsuite/timed.h>

/* name, and whether Health is kept in a pool */
#define TIMED_LOOPS(X)                                                                             \
    X(spawn_destroy, false)                                                                        \
    X(spawn_bulk, false)                                                                           \
    X(spawn_worst, false)                                                                          \
    X(add_remove, true)                                                                            \
    X(add_remove_table, false)                                                                     \
    X(get_random, false)                                                                           \
    X(get_batch, false)                                                                            \
    X(has, true)                                                                                   \
    X(iterate, false)                                                                              \
    X(layout_columns, false)                                                                       \
    X(layout_structs, false)                                                                       \
    X(commands, false)                                                                             \
    X(commands_parallel, false)                                                                    \
    X(pair_add, false)                                                                             \
    X(pair_has, false)                                                                             \
    X(wildcard_query, false)                                                                       \
    X(cascade, false)                                                                              \
    X(frame, true)                                                                                 \
    X(observed, false)                                                                             \
    X(poll, false)                                                                                 \
    X(walk, false)                                                                                 \
    X(owned_move, false)                                                                           \
    X(children, false)                                                                             \
    X(retarget, false)                                                                             \
    X(family, false)                                                                               \
    X(brood, false)                                                                                \
    X(brood_heap, false)                                                                           \
    X(shrink, false)                                                                               \
    X(worlds, false)                                                                               \
    X(tx_read, false)                                                                              \
    X(tx_write, false)                                                                             \
    X(tx_accessor, false)                                                                          \
    X(tx_access, false)                                                                            \
    X(tx_commit, false)                                                                            \
    X(tx_scan, false)                                                                              \
    X(tx_threads, false)                                                                           \
    X(tx_children, false)                                                                          \
    X(tx_overlap, false)                                                                           \
    X(tx_iterate, false)

struct scene;
#define DECLARE_LOOP(name, pooled) void time_##name(struct scene *s, const ecsuite_job *job);
TIMED_LOOPS(DECLARE_LOOP)
#undef DECLARE_LOOP

/* The passes of `add_remove`, in a world that is filled. */
void add_and_remove_health(struct scene *s, const ecsuite_job *job);

#endif
