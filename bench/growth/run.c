/* growth-run DESCRIPTOR: plays the trace in that memory once. It is a program of its own so that
 * each run has a fresh heap, under the allocator that was asked for. */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "bench/allocator.h"
#include "bench/child.h"
#include "bench/growth/shared_results.h"
#include "common/clock.h"
#include "common/memory.h"
#include "common/resident.h"

static shared_run *shared;

static _Noreturn void PRINTF_LIKE(1, 2) give_up(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(shared->reply.message, sizeof shared->reply.message, format, values);
    va_end(values);
    _Exit(STATUS_BROKEN);
}

static void require(const char *refusal) {
    if (refusal) give_up("recs answered %s", refusal);
}

/* The allocator that recs's own counts are held against. */
typedef struct ledger {
    uint64_t bytes, peak_bytes, frame_peak_bytes, allocations;
} ledger;

static void *ledger_allocate(void *context, size_t size, size_t alignment) {
    ledger *self = context;
    void *block;
    if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) != 0)
        return NULL;
    self->allocations++;
    self->bytes += size;
    if (self->bytes > self->peak_bytes) self->peak_bytes = self->bytes;
    if (self->bytes > self->frame_peak_bytes) self->frame_peak_bytes = self->bytes;
    return block;
}

static void ledger_release(void *context, void *block, size_t size, size_t alignment) {
    (void)alignment;
    ((ledger *)context)->bytes -= size;
    free(block);
}

static void note_capacity(void *context, uint64_t capacity) {
    (void)context;
    if (shared->reply.capacity_count == MOST_CAPACITIES)
        give_up("it resized over %d times", MOST_CAPACITIES);
    shared->capacities[shared->reply.capacity_count++] = (uint32_t)capacity;
}

static void audit(const lab_reading *said, const ledger *counted) {
    if (said->bytes == counted->bytes && said->peak_bytes == counted->peak_bytes &&
        said->allocations == counted->allocations)
        return;
    give_up("recs counts %" PRIu64 " bytes, a peak of %" PRIu64 " and %" PRIu64
            " allocations, but its allocator %" PRIu64 ", %" PRIu64 " and %" PRIu64,
            said->bytes, said->peak_bytes, said->allocations, counted->bytes, counted->peak_bytes,
            counted->allocations);
}

static void require_population(const lab_reading *reading, const lab_frame *frame) {
    if (reading->entities != frame->live)
        give_up("recs has %" PRIu64 " entities where the trace has %" PRIu32, reading->entities,
                frame->live);
}

static void survey(const growth_lab *lab, lab_plan plan) {
    ledger counted = {0};
    lab_observer observer = {&counted, note_capacity, ledger_allocate, ledger_release};
    /* A world with an allocator never maps, so the mapped backend's counts are recs's word. */
    if (plan.mapped) observer = (lab_observer){.resized = note_capacity};
    plan.observer = &observer;

    lab_world *world;
    require(lab->open(&plan, &world));
    lab_reading now = lab->read(world);
    for (uint32_t i = 0; i < shared->request.frame_count; i++) {
        frame_record *record = &shared->frames[i];
        const uint64_t earlier_peak = now.peak_bytes;
        counted.frame_peak_bytes = now.bytes;
        require(lab->play(world, &record->frame));
        now = lab->read(world);
        require_population(&now, &record->frame);
        if (!plan.mapped) audit(&now, &counted);
        record->slots = now.slots;
        record->capacity = now.capacity;
        record->bytes = now.peak_bytes > earlier_peak ? now.peak_bytes : now.bytes;
        if (counted.frame_peak_bytes > record->bytes) record->bytes = counted.frame_peak_bytes;
    }
    lab->close(world);
    shared->reply.end = now;
    shared->reply.estimated_bytes = lab->estimate(&plan, shared->request.peak);
}

static void time_frames(const growth_lab *lab, const lab_plan *plan) {
    const uint32_t count = shared->request.frame_count;
    /* The lab's own pages are touched first, to keep them out of the times and the resident
     * peak. */
    for (size_t i = 0; i < plan->handle_count; i++) ((volatile uint64_t *)plan->handles)[i] = 0;
    for (uint32_t i = 0; i < count; i++) shared->frames[i].ns = 0;
    const uint64_t apart = resident_of(getpid()).now;

    lab_world *world;
    const uint64_t start = clock_ns();
    require(lab->open(plan, &world));
    uint64_t before = clock_ns();
    for (uint32_t i = 0; i < count; i++) {
        require(lab->play(world, &shared->frames[i].frame));
        const uint64_t after = clock_ns();
        shared->frames[i].ns = (float)(after - before);
        before = after;
    }
    shared->reply.total_ns = (double)(before - start);

    const uint64_t peak = resident_of(getpid()).peak;
    shared->reply.resident_peak_bytes = peak > apart ? peak - apart : 0;
    const lab_reading end = lab->read(world);
    require_population(&end, &shared->frames[count - 1].frame);
    lab->close(world);
}

int main(int argc, char **argv) {
    shared = child_shared_results("growth", sizeof *shared, argc, argv);
    const run_request *request = &shared->request;
    const bool mapped = strcmp(request->allocator, "mapped") == 0;
    const char *heap = mapped ? "glibc" : request->allocator;
    if (!allocator_in_use(heap)) give_up("malloc does not reach %s", heap);

    problem why;
    const growth_lab *lab = child_extension(request->plugin, GROWTH_LAB, &why);
    if (!lab) give_up("%s", why.message);
    const size_t handle_count = (size_t)request->peak + 1;
    uint64_t *handles = xcalloc(handle_count, sizeof *handles);
    lab_plan plan = {request->policy, &request->game, mapped, NULL, handles, handle_count};
    if (request->survey)
        survey(lab, plan);
    else
        time_frames(lab, &plan);
    free(handles);
    shared->reply.finished = true;
    return STATUS_OK;
}
