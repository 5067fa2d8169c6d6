#include "query/iterations.h"

#include "query/cache.h"
#include "storage/rows.h"
#include <recs/holders.h>
#include <recs/observer.h>

static void publish(recs_world *world) {
    const recs_iterations *open = &world->iterations;
    uint64_t newest = open->count != 0 ? recs_iteration_at(world, open->count - 1)->serial : 0;
    world->core.newest_iteration = world->frozen ? open->freeze_serial : newest;
    world->core.step_key = recs_step_key(world, world->core.newest_iteration);
    recs_world_update_bounds(world);
}

recs_status recs_iterations_open(recs_world *world, recs_iteration iteration, uint64_t *serial) {
    recs_iterations *open = &world->iterations;
    /* A frozen world is held already, and must not be written to. */
    if (world->frozen) {
        *serial = open->freeze_serial;
        return RECS_OK;
    }
    if (open->count >= RECS_INLINE_ITERATIONS) {
        open->more.count = open->count - RECS_INLINE_ITERATIONS;
        RECS_TRY(recs_array_reserve(world, &open->more, 1, sizeof iteration));
    }
    if (open->count == 0) open->watched_count = 0;
    *serial = iteration.serial = ++open->last_serial;
    *recs_iteration_at(world, open->count++) = iteration;
    publish(world);
    return RECS_OK;
}

recs_status recs_iterations_open_on_tables(recs_world *world, recs_iteration iteration,
                                           uint64_t *serial) {
    for (size_t i = 0; world->pin_count != 0 && i < world->tables.count; i++) {
        RECS_TRY(recs_rows_unpin(world, world->core.tables[i]));
    }
    return recs_iterations_open(world, iteration, serial);
}

static bool find(const recs_world *world, uint64_t serial, size_t *position) {
    for (*position = world->iterations.count; (*position)-- > 0;) {
        if (recs_iteration_at(world, *position)->serial == serial) return true;
    }
    return false;
}

void recs_detail_end_iteration(recs_world *world, uint64_t serial) {
    size_t position;
    if (!find(world, serial, &position)) return;
    const recs_query *query = recs_iteration_at(world, position)->query;
    for (world->iterations.count--; position < world->iterations.count; position++) {
        *recs_iteration_at(world, position) = *recs_iteration_at(world, position + 1);
    }
    publish(world);
    if (query && query->free_when_unused && !recs_iterations_use(world, query)) {
        recs_query_destroy((recs_query *)query);
    }
    if (RECS_UNLIKELY(world->noticing.next_to_react)) recs_react(world);
}

void recs_detail_require_iteration(const recs_world *world, uint64_t serial) {
    size_t position;
    if (serial == world->iterations.freeze_serial || find(world, serial, &position)) return;
    recs_stop("an iteration was continued after a copy of it had ended, or after recs_thaw: "
              "pass recs_rows and recs_holders by address");
}

void recs_detail_stop_for_failed_start(const char *step, recs_status status) {
    const char *advice = "check its `status` before the loop";
    if (status == RECS_BUSY) advice = "a shared world is iterated by recs_tx_scan";
    recs_stop("%s on an iteration that could not start (%s): %s", step, recs_status_name(status),
              advice);
}

bool recs_iterations_use(const recs_world *world, const recs_query *query) {
    for (size_t i = 0; i < world->iterations.count; i++) {
        if (recs_iteration_at(world, i)->query == query) return true;
    }
    return false;
}

void recs_iterations_freeze(recs_world *world, bool frozen) {
    world->frozen = frozen;
    recs_world_update_latch(world);
    world->iterations.freeze_serial = frozen ? ++world->iterations.last_serial : 0;
    publish(world);
    if (frozen) return;
    recs_queries_destroy_unused(world);
    recs_react(world);
}

const char *recs_iteration_site(const recs_world *world) {
    return world->iterations.count != 0 ? recs_iteration_at(world, 0)->site : NULL;
}
