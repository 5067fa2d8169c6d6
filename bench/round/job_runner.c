#include "bench/round/job_runner.h"

#include <inttypes.h>

#include "bench/child.h"
#include "bench/gauges.h"
#include "bench/pages.h"
#include "bench/round/expected.h"
#include "bench/round/inputs.h"
#include "bench/round/thread_pool.h"
#include "bench/statistics.h"
#include "common/clock.h"

/* Counts hardly vary from pass to pass, and callgrind is slow. */
enum { PASSES_FOR_COUNTS = 2 };

typedef struct job_runner {
    ecsuite_job job; /* first, so that the job leads back here */
    shared_round *shared;
    const workload *work;
    frame_dealer dealer;
    thread_pool threads;
    allocation_gauge *allocations;

    uint32_t warm_up, passes, last_region;
    uint32_t passes_begun, regions_done;
    bool in_region, counting, showing;

    uint64_t clock_cost, started, last_tick, longest_tick, ticks;
    uint64_t bytes_before, allocations_before, allocations_counted;
    double figures[WORKLOAD_MAX_PASSES + 1]; /* the sum over each pass's counted regions */
    observations observed, expected;
} job_runner;

static job_runner *job_runner_of(const ecsuite_job *job) {
    return (job_runner *)job;
}

static void require(const job_runner *runner, bool in_order, const char *misstep) {
    if (!in_order) round_end(&runner->shared->reply, VERDICT_FAIL, "the loop %s", misstep);
}

static void judge_tallies(const job_runner *runner) {
    for (uint32_t pass = 0; pass < runner->passes; pass++)
        for (uint32_t region = 0; region <= runner->last_region; region++) {
            const uint64_t got = runner->observed.tallies[pass][region];
            const uint64_t wanted = runner->expected.tallies[pass][region];
            if (got == wanted) continue;
            round_end(&runner->shared->reply, VERDICT_FAIL,
                      "wrong tally in pass %u, region %u: expected %" PRIu64 ", got %" PRIu64,
                      pass + 1, region + 1, wanted, got);
        }
}

static void judge_states(const job_runner *runner) {
    for (uint32_t region = 0; region <= runner->last_region; region++) {
        const census got = runner->observed.states[region],
                     wanted = runner->expected.states[region];
        if (got.entities != wanted.entities)
            round_end(&runner->shared->reply, VERDICT_FAIL,
                      "wrong state after region %u: expected %" PRIu64 " entities, got %" PRIu64,
                      region + 1, wanted.entities, got.entities);
        if (got.checksum != wanted.checksum)
            round_end(&runner->shared->reply, VERDICT_FAIL,
                      "wrong checksum after region %u: a position, velocity or mark differs",
                      region + 1);
    }
}

static double figure_of(job_runner *runner, uint32_t counted, uint64_t operations) {
    switch (runner->work->quantity) {
    case QUANTITY_LONGEST_TICK: return (double)runner->longest_tick / 1000;
    case QUANTITY_KEPT: return runner->figures[runner->passes - 1] / (double)operations;
    default: return median(runner->figures + runner->warm_up, counted) / (double)operations;
    }
}

static _Noreturn void conclude(job_runner *runner) {
    const bool ticked = runner->work->quantity == QUANTITY_LONGEST_TICK;
    require(runner, !ticked || runner->ticks == runner->job.entities,
            "did not tick once for each entity");
    expected_observations(&runner->shared->request, &runner->job, runner->passes,
                          &runner->expected);
    judge_tallies(runner);
    judge_states(runner);

    const uint32_t counted = runner->passes - runner->warm_up;
    const uint64_t operations = workload_operations(runner->work, runner->job.entities);
    round_reply *reply = &runner->shared->reply;
    reply->figure = figure_of(runner, counted, operations);
    reply->operations = operations * counted;
    reply->allocations = (double)runner->allocations_counted / counted;
    round_end(&runner->shared->reply, VERDICT_PASS, "%s", "");
}

static void conclude_if_complete(job_runner *runner) {
    runner->showing = false;
    if (runner->passes_begun == runner->passes && runner->regions_done > runner->last_region)
        conclude(runner);
}

static bool next_pass(const ecsuite_job *job) {
    job_runner *runner = job_runner_of(job);
    require(runner, !runner->in_region, "called next inside a region");
    conclude_if_complete(runner);
    require(runner,
            runner->passes_begun == 0 || runner->regions_done == runner->work->loop->regions,
            "left out a region");
    if (runner->work->loop->plays_frames) frame_deal(&runner->dealer);
    runner->passes_begun++;
    runner->regions_done = 0;
    return true;
}

static bool counts_instructions(const job_runner *runner) {
    return runner->counting && runner->shared->request.metric == METRIC_INSTRUCTIONS;
}

static uint64_t bytes_now(const job_runner *runner) {
    return runner->work->quantity == QUANTITY_RESERVED ? gauge_reserved_bytes()
                                                       : gauge_resident_bytes();
}

static void start_region(const ecsuite_job *job) {
    job_runner *runner = job_runner_of(job);
    require(runner, runner->passes_begun > 0 && !runner->in_region, "called start out of turn");
    conclude_if_complete(runner);
    require(runner, runner->regions_done < runner->work->loop->regions, "has too many regions");
    runner->in_region = true;
    runner->counting =
        runner->passes_begun > runner->warm_up && runner->work->counted >> runner->regions_done & 1;
    if (workload_is_in_bytes(runner->work) && runner->work->quantity != QUANTITY_KEPT)
        runner->bytes_before = bytes_now(runner);
    if (runner->allocations) runner->allocations_before = runner->allocations();
    if (counts_instructions(runner)) {
        gauge_instructions_prepare();
        gauge_instructions_toggle();
    }
    runner->last_tick = runner->started = clock_ns();
}

static void count_region(job_runner *runner, uint64_t elapsed) {
    double *figure = &runner->figures[runner->passes_begun - 1];
    if (runner->allocations)
        runner->allocations_counted += runner->allocations() - runner->allocations_before;
    if (workload_is_in_bytes(runner->work)) {
        const uint64_t bytes = bytes_now(runner);
        if (bytes > runner->bytes_before) *figure += (double)(bytes - runner->bytes_before);
    } else {
        *figure += elapsed > runner->clock_cost ? (double)(elapsed - runner->clock_cost) : 1;
    }
}

static bool stop_region(const ecsuite_job *job, uint64_t tally) {
    const uint64_t now = clock_ns();
    job_runner *runner = job_runner_of(job);
    if (counts_instructions(runner)) gauge_instructions_toggle();
    require(runner, runner->in_region, "called stop without start");
    if (runner->counting) count_region(runner, now - runner->started);
    runner->in_region = runner->counting = false;
    runner->observed.tallies[runner->passes_begun - 1][runner->regions_done++] = tally;
    /* Only in the last pass, since looking at the world disturbs the caches. */
    runner->showing = runner->passes_begun == runner->passes;
    return runner->showing;
}

static void show_entity(const ecsuite_job *job, const ecsuite_vec3 *position,
                        const ecsuite_vec3 *velocity, uint64_t mark) {
    job_runner *runner = job_runner_of(job);
    require(runner, runner->showing, "called show when stop had not asked for it");
    require(runner, position && velocity, "showed an entity with no position or no velocity");
    census_add(&runner->observed.states[runner->regions_done - 1], position, velocity, mark);
}

static void tick(const ecsuite_job *job) {
    const uint64_t now = clock_ns();
    job_runner *runner = job_runner_of(job);
    if (now - runner->last_tick > runner->longest_tick)
        runner->longest_tick = now - runner->last_tick;
    runner->last_tick = now;
    runner->ticks++;
}

static void run_parallel(const ecsuite_job *job, thread_pool_work *work, void *context) {
    job_runner *runner = job_runner_of(job);
    thread_pool_run(&runner->threads, work, context, counts_instructions(runner));
}

static uint64_t cost_of_clock(void) {
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < 100; i++) {
        const uint64_t before = clock_ns(), cost = clock_ns() - before;
        if (cost < least) least = cost;
    }
    return least;
}

static void plan_passes(job_runner *runner) {
    const round_request *request = &runner->shared->request;
    uint32_t counted = workload_counted_passes(runner->work, request->entities);
    if (request->metric != METRIC_TIME && counted > PASSES_FOR_COUNTS) counted = PASSES_FOR_COUNTS;
    runner->warm_up = workload_warm_up_passes(runner->work, request->entities);
    runner->passes = runner->warm_up + counted;
    runner->last_region = runner->work->counted & REGION_2 ? 1 : 0;
}

void job_runner_run(shared_round *shared, const ecsuite_timed *timed) {
    job_runner *runner = outside_heap(1, sizeof *runner);
    runner->shared = shared;
    runner->work = &workloads[shared->request.workload];
    runner->allocations = gauge_allocations();
    runner->clock_cost = cost_of_clock();
    plan_passes(runner);

    ecsuite_job *job = &runner->job;
    inputs_make(&shared->request, job);
    if (runner->work->loop->plays_frames) runner->dealer = frame_dealer_new(&shared->request);
    job->frame = &runner->dealer.lists;
    job->next = next_pass;
    job->start = start_region;
    job->stop = stop_region;
    job->show = show_entity;
    job->tick = tick;
    job->parallel = run_parallel;
    thread_pool_start(&runner->threads, job->threads);
    if (runner->work->quantity == QUANTITY_KEPT) runner->bytes_before = bytes_now(runner);

    const char *reason = timed->run(job);
    if (reason) round_end(&shared->reply, VERDICT_UNSUPPORTED, "%s", reason);
    conclude_if_complete(runner);
    round_end(&shared->reply, VERDICT_FAIL, "the loop returned before its passes were done");
}
