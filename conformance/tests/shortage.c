#include "conformance/tests/shortage.h"

#include <stdatomic.h>
#include <string.h>

#include "adapters/host/dispatch.h"
#include "adapters/libraries/recs/probe.h"

/* Global, since the adapter ABI gives world_new no context. */
static struct shortage {
    shortage_plan plan;
    const recs_probe_table *probe;
    void (*answer)(backend *self, const call *request, reply *result);
    atomic_size_t allocations, refusals, bytes;
    atomic_bool exhausted;
    _Atomic(const char *) complaint;
} now;

/* Whether an allocation has failed in this thread's innermost call. */
static _Thread_local bool refused;

static void complain(const char *rule) {
    const char *none = NULL;
    atomic_compare_exchange_strong(&now.complaint, &none, rule);
}

static void *allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    bool chosen = ++now.allocations == now.plan.at;
    if (chosen && now.plan.kind != SHORT_ONCE) now.exhausted = true;
    if (chosen || now.exhausted) {
        now.refusals++;
        refused = true;
        return NULL;
    }
    void *block;
    if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) != 0)
        return NULL;
    now.bytes += size;
    return memset(block, 0xA5, size);
}

static void release(void *context, void *block, size_t size, size_t alignment) {
    (void)context;
    (void)alignment;
    now.bytes -= size;
    free(block);
}

static ecsuite_status world_new(const ecsuite_world_config *config, ecsuite_world **world) {
    return now.probe->world_new(config, (recs_allocator){allocate, release, NULL}, world);
}

/* A call has succeeded though a reaction to it ran out of memory. False if none was left waiting.
 */
static bool resume_reactions(const call *request) {
    if (request->op == OP_WORLD_NEW || operation_describe(request->op)->frees) return false;
    ecsuite_world *world = (ecsuite_world *)(uintptr_t)request->world;
    bool outer = refused, was_exhausted = now.exhausted;
    /* With no memory at all, a waiting reaction shows by failing again. */
    now.exhausted = true;
    bool was_waiting = now.probe->react(world) == ECSUITE_NO_MEMORY;
    now.exhausted = was_exhausted && now.plan.kind == SHORT_FOR_GOOD;
    if (!now.exhausted && now.probe->react(world) != ECSUITE_OK)
        complain("a reaction did not resume");
    refused = outer;
    return was_waiting;
}

/* True if the call ran out of memory. */
static bool try_call(backend *self, const call *request, reply *result) {
    bool outer = refused;
    refused = false;
    reply_clear(result);
    now.answer(self, request, result);
    bool ran_out = refused;
    refused = outer;

    if (ran_out && result->status == ECSUITE_OK && resume_reactions(request)) return false;
    if (ran_out && result->status != ECSUITE_NO_MEMORY)
        complain("an allocation failed, and the call did not answer no-memory");
    if (ran_out && request->op != OP_WORLD_NEW && request->op != OP_WORLD_FREE &&
        !now.plan.threaded) {
        const char *broken = now.probe->validate((const ecsuite_world *)(uintptr_t)request->world);
        if (broken) complain(broken);
    }
    return ran_out && result->status == ECSUITE_NO_MEMORY;
}

static void answer_and_repeat(backend *self, const call *request, reply *result) {
    if (!try_call(self, request, result) || now.plan.kind == SHORT_FOR_GOOD) return;
    if (now.plan.kind == SHORT_FOR_A_WHILE) {
        bool ran_out_again = try_call(self, request, result);
        now.exhausted = false;
        if (!ran_out_again) return;
    }
    try_call(self, request, result);
}

backend *shortage_begin(const ecsuite_adapter *recs, shortage_plan plan) {
    ecsuite_adapter changed = *recs;
    changed.world_new = world_new;
    backend *target = dispatch_open(&changed);
    now = (struct shortage){
        .plan = plan, .probe = recs->extension(RECS_PROBE), .answer = target->answer};
    /* In place and not as a wrapper, so that calls from inside an iteration come here too. */
    target->answer = answer_and_repeat;
    return target;
}

shortage_report shortage_end(backend *target) {
    target->close(target);
    return (shortage_report){now.allocations, now.refusals, now.bytes, now.complaint};
}
