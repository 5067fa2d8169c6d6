#include "conformance/engine/resources.h"

#include <inttypes.h>

#include "adapters/host/isolate.h"
#include "conformance/engine/memory_meter.h"

static void read_ledger(const executor *run, reply *entries) {
    backend_call(run->target, &(call){.op = OP_LEDGER, .world = run->world->object}, entries);
}

void resources_open_ledger(executor *run) {
    if (run->keeps_ledger) return;
    reply stale = {0};
    read_ledger(run, &stale);
    run->keeps_ledger = stale.status == ECSUITE_OK;
    reply_free(&stale);
}

static void enter(executor *run, int64_t entry) {
    uint64_t resource = entry < 0 ? 0 - (uint64_t)entry : (uint64_t)entry;
    if (resource == 0) return;
    const size_t *found = number_map_find(&run->owners, resource);
    size_t owners = found ? *found : 0;
    if (entry > 0)
        number_map_put(&run->owners, resource, owners + 1);
    else if (owners > 1)
        number_map_put(&run->owners, resource, owners - 1);
    else if (owners == 1)
        number_map_remove(&run->owners, resource);
    else
        reply_fault(&run->answer, "a value of %" PRIu64 " was dropped twice", resource);
}

void resources_list(executor *run) {
    resources_open_ledger(run);
    reply *answer = &run->answer;
    read_ledger(run, answer);
    for (size_t i = 0; i < answer->numbers.count; i++) enter(run, answer->numbers.items[i]);
    answer->numbers.count = 0;
    for (size_t i = 0; i < run->owners.capacity; i++)
        if (run->owners.entries[i].key)
            reply_add_number(answer, (int64_t)run->owners.entries[i].key);
    if (answer->numbers.count > 1)
        qsort(answer->numbers.items, answer->numbers.count, sizeof(int64_t), compare_numbers);
}

/* Gives what was lost since the executor was last started. */
static int64_t restart(executor *run) {
    const executor before = *run;
    executor_free(run);
    int64_t lost = memory_held() - before.memory_at_start;
    executor_start(run, before.target, before.library);
    if (before.steps) executor_foresee(run, before.steps);
    return lost;
}

void resources_count_leaks(executor *run, const step *asking) {
    /* What is allocated once, or grows by doubling, is not lost in each of so many runs. */
    enum { REPEATS = 3 };
    int64_t least = restart(run);
    /* The model is not measured. */
    if (!run->steps) return;
    for (int turn = 0; turn < REPEATS && least > 0; turn++) {
        for (const step *next = run->steps->items; next < asking; next++) {
            isolate_heartbeat();
            executor_run(run, next);
        }
        int64_t lost = restart(run);
        if (lost < least) least = lost;
    }
    run->answer.number = least > 0 ? least : 0;
}
