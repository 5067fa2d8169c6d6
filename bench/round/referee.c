#include "bench/round/referee.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "bench/round/expected.h"
#include "bench/round/gauges.h"
#include "bench/round/inputs.h"
#include "bench/round/team.h"
#include "bench/statistics.h"
#include "common/clock.h"

/* Counts hardly vary from pass to pass, and callgrind is slow. */
enum { PASSES_FOR_COUNTS = 2 };

typedef struct referee {
    ecsuite_job job; /* first, so that the job leads back here */
    round_sheet *sheet;
    const workload *work;
    frame_dealer dealer;
    team threads;
    allocation_gauge *allocations;

    uint32_t warm_up, passes, last_region;
    uint32_t passes_begun, regions_done;
    bool in_region, counting, showing;

    uint64_t clock_cost, started, last_tick, longest_tick, ticks;
    uint64_t resident_before, allocations_before, allocations_counted;
    double figures[WORKLOAD_MAX_PASSES + 1]; /* the sum over each pass's counted regions */
    observations observed, expected;
} referee;

static referee *referee_of(const ecsuite_job *job) {
    return (referee *)job;
}

void round_end(round_sheet *sheet, verdict outcome, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(sheet->reply.message, sizeof sheet->reply.message, format, values);
    va_end(values);
    sheet->reply.verdict = outcome;
    _exit(0);
}

static void require(const referee *ref, bool in_order, const char *misstep) {
    if (!in_order) round_end(ref->sheet, VERDICT_FAIL, "the loop %s", misstep);
}

static void judge_tallies(const referee *ref) {
    for (uint32_t pass = 0; pass < ref->passes; pass++)
        for (uint32_t region = 0; region <= ref->last_region; region++) {
            const uint64_t got = ref->observed.tallies[pass][region];
            const uint64_t wanted = ref->expected.tallies[pass][region];
            if (got == wanted) continue;
            round_end(ref->sheet, VERDICT_FAIL,
                      "wrong tally in pass %u, region %u: expected %" PRIu64 ", got %" PRIu64,
                      pass + 1, region + 1, wanted, got);
        }
}

static void judge_states(const referee *ref) {
    for (uint32_t region = 0; region <= ref->last_region; region++) {
        const census got = ref->observed.states[region], wanted = ref->expected.states[region];
        if (got.entities != wanted.entities)
            round_end(ref->sheet, VERDICT_FAIL,
                      "wrong state after region %u: expected %" PRIu64 " entities, got %" PRIu64,
                      region + 1, wanted.entities, got.entities);
        if (got.checksum != wanted.checksum)
            round_end(ref->sheet, VERDICT_FAIL,
                      "wrong checksum after region %u: a position, velocity or mark differs",
                      region + 1);
    }
}

static _Noreturn void conclude(referee *ref) {
    const bool ticked = ref->work->quantity == QUANTITY_LONGEST_TICK;
    require(ref, !ticked || ref->ticks == ref->job.entities, "did not tick once for each entity");
    expected_observations(&ref->sheet->request, &ref->job, ref->passes, &ref->expected);
    judge_tallies(ref);
    judge_states(ref);

    const uint32_t counted = ref->passes - ref->warm_up;
    const uint64_t operations = workload_operations(ref->work, ref->job.entities);
    round_reply *reply = &ref->sheet->reply;
    reply->figure = ticked ? (double)ref->longest_tick / 1000
                           : median(ref->figures + ref->warm_up, counted) / (double)operations;
    reply->operations = operations * counted;
    reply->allocations = (double)ref->allocations_counted / counted;
    round_end(ref->sheet, VERDICT_PASS, "%s", "");
}

static void conclude_if_complete(referee *ref) {
    ref->showing = false;
    if (ref->passes_begun == ref->passes && ref->regions_done > ref->last_region) conclude(ref);
}

static bool next_pass(const ecsuite_job *job) {
    referee *ref = referee_of(job);
    require(ref, !ref->in_region, "called next inside a region");
    conclude_if_complete(ref);
    require(ref, ref->passes_begun == 0 || ref->regions_done == ref->work->loop->regions,
            "left out a region");
    if (workload_is_frame(ref->work)) frame_deal(&ref->dealer);
    ref->passes_begun++;
    ref->regions_done = 0;
    return true;
}

static bool counts_instructions(const referee *ref) {
    return ref->counting && ref->sheet->request.metric == METRIC_INSTRUCTIONS;
}

static void start_region(const ecsuite_job *job) {
    referee *ref = referee_of(job);
    require(ref, ref->passes_begun > 0 && !ref->in_region, "called start out of turn");
    conclude_if_complete(ref);
    require(ref, ref->regions_done < ref->work->loop->regions, "has too many regions");
    ref->in_region = true;
    ref->counting = ref->passes_begun > ref->warm_up && ref->work->counted >> ref->regions_done & 1;
    if (ref->work->quantity == QUANTITY_RESIDENT) ref->resident_before = gauge_resident_bytes();
    if (ref->allocations) ref->allocations_before = ref->allocations();
    if (counts_instructions(ref)) {
        gauge_instructions_prepare();
        gauge_instructions_toggle();
    }
    ref->last_tick = ref->started = clock_ns();
}

static void count_region(referee *ref, uint64_t elapsed) {
    double *figure = &ref->figures[ref->passes_begun - 1];
    if (ref->allocations) ref->allocations_counted += ref->allocations() - ref->allocations_before;
    if (ref->work->quantity == QUANTITY_RESIDENT) {
        const uint64_t resident = gauge_resident_bytes();
        if (resident > ref->resident_before) *figure += (double)(resident - ref->resident_before);
    } else {
        *figure += elapsed > ref->clock_cost ? (double)(elapsed - ref->clock_cost) : 1;
    }
}

static bool stop_region(const ecsuite_job *job, uint64_t tally) {
    const uint64_t now = clock_ns();
    referee *ref = referee_of(job);
    if (counts_instructions(ref)) gauge_instructions_toggle();
    require(ref, ref->in_region, "called stop without start");
    if (ref->counting) count_region(ref, now - ref->started);
    ref->in_region = ref->counting = false;
    ref->observed.tallies[ref->passes_begun - 1][ref->regions_done++] = tally;
    /* Only in the last pass, since looking at the world disturbs the caches. */
    ref->showing = ref->passes_begun == ref->passes;
    return ref->showing;
}

static void show_entity(const ecsuite_job *job, const ecsuite_vec3 *position,
                        const ecsuite_vec3 *velocity, uint64_t mark) {
    referee *ref = referee_of(job);
    require(ref, ref->showing, "called show when stop had not asked for it");
    require(ref, position && velocity, "showed an entity with no position or no velocity");
    census_add(&ref->observed.states[ref->regions_done - 1], position, velocity, mark);
}

static void tick(const ecsuite_job *job) {
    const uint64_t now = clock_ns();
    referee *ref = referee_of(job);
    if (now - ref->last_tick > ref->longest_tick) ref->longest_tick = now - ref->last_tick;
    ref->last_tick = now;
    ref->ticks++;
}

static void run_parallel(const ecsuite_job *job, team_work *work, void *context) {
    referee *ref = referee_of(job);
    team_run(&ref->threads, work, context, counts_instructions(ref));
}

static uint64_t cost_of_clock(void) {
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < 100; i++) {
        const uint64_t before = clock_ns(), cost = clock_ns() - before;
        if (cost < least) least = cost;
    }
    return least;
}

static void plan_passes(referee *ref) {
    const round_request *request = &ref->sheet->request;
    uint32_t counted = workload_counted_passes(ref->work, request->entities);
    if (request->metric != METRIC_TIME && counted > PASSES_FOR_COUNTS) counted = PASSES_FOR_COUNTS;
    ref->warm_up = workload_warm_up_passes(ref->work, request->entities);
    ref->passes = ref->warm_up + counted;
    ref->last_region = ref->work->counted & REGION_2 ? 1 : 0;
}

void referee_run(round_sheet *sheet, const ecsuite_timed *timed) {
    referee *ref = outside_heap(1, sizeof *ref);
    ref->sheet = sheet;
    ref->work = &workloads[sheet->request.workload];
    ref->allocations = gauge_allocations();
    ref->clock_cost = cost_of_clock();
    plan_passes(ref);

    ecsuite_job *job = &ref->job;
    inputs_make(&sheet->request, job);
    if (workload_is_frame(ref->work)) ref->dealer = frame_dealer_new(&sheet->request);
    job->frame = &ref->dealer.lists;
    job->next = next_pass;
    job->start = start_region;
    job->stop = stop_region;
    job->show = show_entity;
    job->tick = tick;
    job->parallel = run_parallel;
    team_start(&ref->threads, job->threads);

    const char *reason = timed->run(job);
    if (reason) round_end(sheet, VERDICT_UNSUPPORTED, "%s", reason);
    conclude_if_complete(ref);
    round_end(sheet, VERDICT_FAIL, "the loop returned before its passes were done");
}
