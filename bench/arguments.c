#include "bench/arguments.h"

#include <string.h>

#include "adapters/host/library.h"
#include "bench/allocator.h"
#include "bench/game/named.h"
#include "common/limits.h"
#include "common/machine.h"
#include "common/random.h"
#include "common/results.h"

enum { USUAL_ROUNDS = 7, FEWEST_ENTITIES = 100, MOST_ARCHETYPES = 1024 };

#define NO_SEED UINT64_MAX

static const char help[] =
    "Usage: ecsuite bench [ADAPTER...] [OPTION...]\n"
    "\n"
    "Times libraries on the same work, and checks what they compute. With no ADAPTER, it takes\n"
    "all that are built. Smaller is better in every unit.\n"
    "\n" ADAPTER_HELP "\n"
    "  --game FILE|NAME     play a game of your own, or a bundled one (repeatable): bullets,\n"
    "                       colony, scene, server, strategy or all. With no option that chooses\n"
    "                       workloads, sizes or a metric, all are played\n"
    "  --workload A,B       these workloads only; --list-workloads names them all\n"
    "  --entities 10k,1M    world sizes, from 100 (default 10k,1M; some workloads have their own)\n"
    "  --rounds N           fresh processes for each figure (default 7; 4 from 1M entities, and\n"
    "                       for servers and the slowest workloads)\n"
    "  --full               every workload at 1M; otherwise, unless they are named, those whose\n"
    "                       cost does not depend on the size run at 10k only\n"
    "  --quick              4 rounds at 10k and 100k\n"
    "  --allocator A,B      glibc (default), jemalloc\n"
    "  --metric NAME        time (default), instructions (needs valgrind) or allocations.\n"
    "                       Counts default to one round at 10k, with seed 1\n"
    "  --seed N             fixes the inputs and the order of the rounds\n"
    "  --json FILE          also write a result file\n"
    "  --timeout SECONDS    cap on one round (default 60, and more for a large world)\n"
    "  --memory SIZE        cap on its resident memory (default 2GiB, and 4KiB an entity; for a\n"
    "                       game, what the machine has)\n"
    "  --threads N          for commands_parallel and tx_threads (default 2; 1 on one core)\n"
    "\n"
    "For the workload 'frame':\n"
    "  --component-size N   16, 64 (default), 256 or 512 bytes\n"
    "  --archetypes N       1 to 1024 (default 16)\n"
    "  --churn PERCENT      entities replaced in each frame (default 1)\n"
    "\n"
    "Exit status: 0 all is well; 1 a library gave a wrong result, crashed or hung, or none\n"
    "supports a workload or game that was named; 2 bad usage or input; 3 the suite itself broke.\n";

static metric read_metric(const option_reader *options) {
    for (metric each = METRIC_TIME; each <= METRIC_ALLOCATIONS; each++)
        if (strcmp(options->value, metric_name(each)) == 0) return each;
    options_refuse(options, "unknown metric '%s': choose time, instructions or allocations",
                   options->value);
}

static uint32_t read_component_size(const option_reader *options) {
    const uint64_t size = option_size(options, 0, UINT64_MAX);
    if (size != 16 && size != 64 && size != 256 && size != 512)
        options_refuse(options, "--component-size must be 16, 64, 256 or 512, not '%s'",
                       options->value);
    return (uint32_t)size;
}

static _Noreturn void list_workloads(void) {
    for (size_t i = 0; i < workload_count; i++) puts(workloads[i].name);
    exit(finish_output(STATUS_OK));
}

static bool read_setting(option_reader *options, workload_settings *settings) {
    if (option_takes(options, "--component-size"))
        settings->component_size = read_component_size(options);
    else if (option_takes(options, "--archetypes"))
        settings->archetypes = (uint32_t)option_count(options, 1, MOST_ARCHETYPES);
    else if (option_takes(options, "--churn"))
        settings->churn = option_real(options, 0, 100);
    else if (option_takes(options, "--threads"))
        settings->threads = (uint32_t)option_count(options, 1, LIMIT_JOBS);
    else
        return false;
    return true;
}

static void add_game(bench_arguments *chosen, const char *name) {
    games_add(&chosen->games, name);
    chosen->games_named = true;
}

/* A bundled game may go by the name that it has in results. */
static void read_workloads(const option_reader *options, bench_arguments *chosen) {
    string_array *names = &chosen->workloads;
    option_list(options, names);
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        char *name = names->items[i];
        if (!starts_with(name, GAME_PREFIX)) {
            names->items[kept++] = name;
            continue;
        }
        add_game(chosen, name + strlen(GAME_PREFIX));
        free(name);
    }
    names->count = kept;
}

static void read_argument(option_reader *options, bench_arguments *chosen) {
    if (option_takes(options, "--workload"))
        read_workloads(options, chosen);
    else if (option_takes(options, "--game"))
        add_game(chosen, options->value);
    else if (option_takes(options, "--entities"))
        option_counts(options, FEWEST_ENTITIES, LIMIT_ENTITIES, &chosen->sizes);
    else if (option_takes(options, "--rounds"))
        chosen->rounds = (uint32_t)option_count(options, 1, LIMIT_ROUNDS);
    else if (option_takes(options, "--allocator"))
        option_list(options, &chosen->allocators);
    else if (option_takes(options, "--metric"))
        chosen->metric = read_metric(options);
    else if (option_takes(options, "--seed"))
        chosen->seed = option_count(options, 0, LARGEST_SEED);
    else if (option_takes(options, "--json"))
        chosen->json = options->value;
    else if (option_takes(options, "--timeout"))
        chosen->timeout = option_real(options, 0.01, LIMIT_SECONDS);
    else if (option_takes(options, "--memory"))
        chosen->memory = option_size(options, MIB, UINT64_MAX);
    else if (option_is(options, "--full"))
        chosen->full = true;
    else if (option_is(options, "--list-workloads"))
        list_workloads();
    else if (!read_setting(options, &chosen->settings))
        array_push(&chosen->adapters, xstrdup(option_operand(options)));
}

static void check_names(const option_reader *options, const bench_arguments *chosen) {
    for (size_t i = 0; i < chosen->workloads.count; i++) {
        const char *name = chosen->workloads.items[i];
        const workload *work = workload_named(name);
        if (!work)
            options_refuse(options, "unknown workload '%s': --list-workloads names them", name);
        if (work->quantity == QUANTITY_LONGEST_TICK && chosen->metric != METRIC_TIME)
            options_refuse(options, "%s can only be measured by time", name);
    }
    for (size_t i = 0; i < chosen->allocators.count; i++)
        if (!allocator_is_known(chosen->allocators.items[i]))
            options_refuse(options, "unknown allocator '%s': choose glibc or jemalloc",
                           chosen->allocators.items[i]);
}

static void fill_in_defaults(bench_arguments *chosen, bool quick) {
    const bool timing = chosen->metric == METRIC_TIME;
    chosen->sizes_named = chosen->sizes.count > 0;
    if (!chosen->sizes_named) {
        chosen->usual_sizes = timing && !quick;
        array_push(&chosen->sizes, 10000);
        if (timing) array_push(&chosen->sizes, quick ? 100000 : 1000000);
    }
    if (timing && !chosen->sizes_named && chosen->workloads.count == 0 && !chosen->games_named)
        games_add(&chosen->games, "all");
    if (chosen->allocators.count == 0) array_push(&chosen->allocators, xstrdup("glibc"));
    chosen->rounds_if_slow = chosen->rounds;
    if (chosen->rounds == 0) {
        chosen->rounds_if_slow = timing ? FEWEST_ROUNDS_TO_TELL : 1;
        chosen->rounds = timing && !quick ? USUAL_ROUNDS : chosen->rounds_if_slow;
    }
    /* Counts from two runs are comparable only if their inputs were the same. */
    if (chosen->seed == NO_SEED) chosen->seed = timing ? fresh_seed() : 1;
}

bench_arguments arguments_read(int argc, char **argv) {
    bench_arguments chosen = {
        .settings = {.component_size = 64,
                     .archetypes = 16,
                     .churn = 1,
                     .threads = machine_cores() > 1 ? 2 : 1},
        .seed = NO_SEED,
    };
    bool quick = false;
    option_reader options = options_start("bench", help, argc, argv);
    while (options_next(&options)) {
        if (option_is(&options, "--quick"))
            quick = true;
        else
            read_argument(&options, &chosen);
    }
    check_names(&options, &chosen);
    fill_in_defaults(&chosen, quick);
    return chosen;
}

void arguments_free(bench_arguments *arguments) {
    string_array_free(&arguments->adapters);
    string_array_free(&arguments->allocators);
    string_array_free(&arguments->workloads);
    array_free(&arguments->sizes);
    games_free(&arguments->games);
}
