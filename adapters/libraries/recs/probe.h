/* The extension through which a test chooses a recs world's allocator, and looks inside the world.
 * Like the lab's, it is no part of the adapter ABI and may change. */
#ifndef ADAPTER_RECS_PROBE_H
#define ADAPTER_RECS_PROBE_H

#include <ecsuite/adapter.h>
#include <recs/world.h>

#define RECS_PROBE "recs.probe/1"

typedef struct recs_probe_table {
    ecsuite_status (*world_new)(const ecsuite_world_config *config, recs_allocator allocator,
                                ecsuite_world **world);

    /* As recs_validate, for a world or any view of it. */
    const char *(*validate)(const ecsuite_world *view);

    /* As recs_react. */
    ecsuite_status (*react)(ecsuite_world *view);
} recs_probe_table;

#endif
