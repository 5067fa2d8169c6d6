#include "bench/rounds.h"

#include <string.h>

#include "bench/game/basics.h"
#include "bench/game/compile.h"
#include "bench/launch.h"
#include "bench/statistics.h"
#include "common/interrupt.h"
#include "common/limits.h"
#include "common/machine.h"
#include "common/numbers.h"
#include "common/random.h"
#include "common/terminal.h"

enum { CALLGRIND_SLOWDOWN = 10 };

static isolate_caps loop_caps(const contest *current) {
    const uint64_t ample = 2 * GIB + 4 * KIB * current->entities, most = machine_usable_bytes();
    return (isolate_caps){.seconds = 60 + 60 * (current->entities / 1e6),
                          .resident_bytes = ample < most ? ample : most};
}

static isolate_caps caps_for(const bench_arguments *arguments, const contest *current,
                             isolate_caps usual) {
    if (current->metric == METRIC_INSTRUCTIONS) usual.seconds *= CALLGRIND_SLOWDOWN;
    if (arguments->timeout > 0) usual.seconds = arguments->timeout;
    if (arguments->memory) usual.resident_bytes = arguments->memory;
    return usual;
}

static void run_loop(const bench_arguments *arguments, const contest *current, entry *player,
                     uint64_t input_seed) {
    round_request request = {
        .workload = (uint32_t)(current->work - workloads),
        .entities = current->entities,
        .seed = input_seed,
        .settings = arguments->settings,
        .metric = current->metric,
    };
    round_request_name(&request, player->library->location, current->allocator);
    snprintf(request.title, sizeof request.title, "%s", current->name);
    const round_reply answer =
        launch_round(&request, caps_for(arguments, current, loop_caps(current)));
    entry_record(player, &answer);
}

/* A plug-in has the median of its passes, as in its loops. A server has their mean, in which
 * garbage collection counts. */
static round_reply reply_for_workload(const contest *current, const library *player,
                                      const play_result *result) {
    round_reply answer = result->reply;
    if (answer.verdict != VERDICT_PASS || current->metric == METRIC_ALLOCATIONS) return answer;
    if (current->metric == METRIC_TIME && !player->piped) {
        double *passes = xcalloc(result->frames.count, sizeof *passes);
        for (size_t i = 0; i < result->frames.count; i++) passes[i] = result->frames.items[i].ns;
        answer.figure = median(passes, result->frames.count);
        free(passes);
    }
    answer.figure /= (double)workload_operations(current->work, current->entities);
    return answer;
}

static void run_steps(const bench_arguments *arguments, contest *current, entry *player) {
    if (!current->steps)
        current->steps = current->game
                             ? game_compile(current->game, arguments->seed)
                             : basics_compile(current->work, current->entities, arguments->seed);
    const play_settings settings = {
        .title = current->name,
        .allocator = current->allocator,
        .metric = current->metric,
        .caps = caps_for(arguments, current, play_caps(player->library, current->steps))};
    play_result result = play_program(player->library, current->steps, settings);
    if (current->game) {
        entry_record_game(player, current->metric, &result);
    } else {
        const round_reply answer = reply_for_workload(current, player->library, &result);
        entry_record(player, &answer);
    }
    play_result_free(&result);
}

/* The libraries run back to back, so a slow spell of the machine falls on them all. */
static void run_contest_once(const bench_arguments *arguments, contest *current, uint32_t round,
                             uint64_t input_seed, rng *turns) {
    ARRAY(entry *) queue = {0};
    for (size_t e = 0; e < current->entries.count; e++) {
        entry *player = &current->entries.items[e];
        if (player->verdict == VERDICT_PASS && round < player->rounds) array_push(&queue, player);
    }
    rng_shuffle(turns, queue.items, queue.count, sizeof *queue.items);
    for (size_t i = 0; i < queue.count; i++) {
        if (current->work && queue.items[i]->library->has_loops)
            run_loop(arguments, current, queue.items[i], input_seed);
        else
            run_steps(arguments, current, queue.items[i]);
        exit_if_interrupted("no result was written");
    }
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
                          c + 1, contests->count, current->name,
                          format_count(current->entities).text);
            run_contest_once(arguments, current, round, input_seed, &turns);
        }
    }
    progress_clear();
}
