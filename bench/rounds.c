#include "bench/rounds.h"

#include <string.h>

#include "bench/launch.h"
#include "common/interrupt.h"
#include "common/limits.h"
#include "common/machine.h"
#include "common/numbers.h"
#include "common/random.h"
#include "common/terminal.h"

enum { CALLGRIND_SLOWDOWN = 10 };

static isolate_caps caps_for(const bench_arguments *arguments, const contest *current) {
    isolate_caps caps = {.seconds = arguments->timeout, .resident_bytes = arguments->memory};
    if (caps.seconds == 0) {
        caps.seconds = 60 + 60 * (current->entities / 1e6);
        if (current->metric == METRIC_INSTRUCTIONS) caps.seconds *= CALLGRIND_SLOWDOWN;
    }
    if (caps.resident_bytes == 0) {
        const uint64_t ample = 2 * GIB + 4 * KIB * current->entities, most = machine_usable_bytes();
        caps.resident_bytes = ample < most ? ample : most;
    }
    return caps;
}

static round_reply launch_or_exit(const round_request *request, isolate_caps caps) {
    const round_reply answer = launch_round(request, caps);
    exit_if_interrupted("no result was written");
    return answer;
}

void rounds_require_tools(const bench_arguments *arguments) {
    const isolate_caps caps = {.seconds = LIMIT_LOAD_SECONDS, .resident_bytes = LIMIT_LOAD_BYTES};
    for (size_t i = 0; i < arguments->allocators.count; i++) {
        const char *allocator = arguments->allocators.items[i];
        round_request probe = {.metric = METRIC_TIME};
        snprintf(probe.allocator, sizeof probe.allocator, "%s", allocator);
        round_reply answer = launch_or_exit(&probe, caps);
        if (answer.verdict != VERDICT_PASS)
            fatal_input("cannot measure with %s: %s. %s", allocator, answer.message,
                        strcmp(allocator, "jemalloc") == 0
                            ? "Install it (libjemalloc2 on Debian), or set ECSUITE_JEMALLOC to it"
                            : "Is another allocator in LD_PRELOAD?");
        probe.metric = arguments->metric;
        if (probe.metric != METRIC_TIME) answer = launch_or_exit(&probe, caps);
        if (answer.verdict != VERDICT_PASS)
            fatal_input("cannot count %s: %s", metric_name(probe.metric), answer.message);
    }
}

static void run_entry(const bench_arguments *arguments, const contest *current, entry *player,
                      uint64_t input_seed) {
    round_request request = {
        .workload = (uint32_t)(current->work - workloads),
        .entities = current->entities,
        .seed = input_seed,
        .settings = arguments->settings,
        .metric = current->metric,
    };
    snprintf(request.plugin, sizeof request.plugin, "%s", player->library->location);
    snprintf(request.allocator, sizeof request.allocator, "%s", current->allocator);
    const round_reply answer = launch_or_exit(&request, caps_for(arguments, current));
    entry_record(player, &answer);
}

/* The libraries run back to back, so a slow spell of the machine falls on them all. */
static void run_contest_once(const bench_arguments *arguments, contest *current,
                             uint64_t input_seed, rng *turns) {
    ARRAY(entry *) queue = {0};
    for (size_t e = 0; e < current->entries.count; e++)
        if (current->entries.items[e].verdict == VERDICT_PASS)
            array_push(&queue, &current->entries.items[e]);
    rng_shuffle(turns, queue.items, queue.count, sizeof *queue.items);
    for (size_t i = 0; i < queue.count; i++)
        run_entry(arguments, current, queue.items[i], input_seed);
    array_free(&queue);
}

/* Rounds are the outer loop, so that an entry's samples are spread over the whole run. */
void rounds_run(const bench_arguments *arguments, contest_array *contests) {
    for (uint32_t round = 0; round < arguments->rounds; round++) {
        rng turns = rng_stream(arguments->seed, round);
        const uint64_t input_seed = rng_next(&turns);
        for (size_t c = 0; c < contests->count; c++) {
            contest *current = &contests->items[c];
            if (round >= current->rounds) continue;
            progress_show("round %u of %u, %zu of %zu: %s at %s", round + 1, arguments->rounds,
                          c + 1, contests->count, current->work->name,
                          format_count(current->entities).text);
            run_contest_once(arguments, current, input_seed, &turns);
        }
    }
    progress_clear();
}
