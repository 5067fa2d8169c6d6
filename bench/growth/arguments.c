#include "bench/growth/arguments.h"

#include <string.h>

#include "adapters/host/library.h"
#include "bench/allocator.h"
#include "bench/game/named.h"
#include "common/files.h"
#include "common/limits.h"
#include "common/options.h"
#include "common/random.h"
#include "common/results.h"

#define DEFAULT_TRACE "ramp:50000"

static const char help[] =
    "Usage: ecsuite growth [ADAPTER...] [OPTION...]\n"
    "\n"
    "Plays a game, or a trace of live entities, under several growth policies, and recommends one\n"
    "for each library. With no ADAPTER, it takes recs.\n"
    "\n" ADAPTER_HELP "\n"
    "  --game FILE|NAME   a game of your own, or a bundled one (repeatable)\n"
    "  --policy P         NAME[:PARAMETER]@INITIAL_CAPACITY, or a preset (repeatable). With none,\n"
    "                     the presets and one of each kind are run; for recs on a trace, a search "
    "too\n"
    "                       doubling@256  step:64@128  factor:1.5@256\n"
    "                       callback:16384@256   doubles, but by at most 16384 slots\n"
    "                       reserve[@N]          the baseline: room up front for the peak, or N\n"
    "                       own                  what the library does unasked\n"
    "                       small  medium  large  mobile\n"
    "  --trace T          SHAPE:PEAK[:FRAMES], or a CSV file with a row for each frame\n"
    "                     (repeatable; default " DEFAULT_TRACE ")\n"
    "                       ramp  bursts  waves  churn  levels\n"
    "  --column C         the heading or number of the file's column of live entities; or, where\n"
    "                     each row names its counter or type, the name of the rows to read\n"
    "  --component C      SIZE[:pool][:SHARE], such as 64:pool:25%. Repeat it for each of the\n"
    "                     trace's components (default: two of 12 bytes)\n"
    "  --budget SIZE      the most memory, allocated or resident, that the advice may take: 2MiB\n"
    "  --search           search other settings too\n"
    "  --allocator A,B    glibc (default), jemalloc. recs on a trace also has mapped, and takes\n"
    "                     all that are there by default\n"
    "  --reset HOW        whether recs's reset between levels should keep (default) or shrink\n"
    "  --rounds N         timed runs of each setting (default 5)\n"
    "  --timeout SECONDS  cap on one run (default 10 for recs on a trace, else 60; more if large)\n"
    "  --seed N           fixes a game's steps, and the order of the runs\n"
    "  --json FILE        also write a result file\n"
    "\n"
    "Exit status: 0 even if no setting fits; 1 a library gave a wrong result, crashed or cannot\n"
    "play; 2 bad usage or input; 3 the suite itself broke.\n";

static void add_component(growth_arguments *arguments, const option_reader *options,
                          const char *text) {
    lab_game *mix = &arguments->game;
    problem why;
    if (mix->component_count == LAB_MAX_COMPONENTS)
        options_refuse(options, "over the limit of %d components; a --game may have more",
                       LAB_MAX_COMPONENTS);
    if (!component_parse(text, &mix->components[mix->component_count++], &why))
        options_refuse(options, "--component %s: %s", text, why.message);
    array_push(&arguments->component_texts, text);
}

static void add_policy(growth_arguments *arguments, const option_reader *options) {
    policy parsed;
    problem why;
    if (!policy_parse(options->value, &parsed, &why))
        options_refuse(options, "--policy %s: %s", options->value, why.message);
    array_push(&arguments->policies, parsed);
}

static void add_allocators(growth_arguments *arguments, const option_reader *options) {
    option_list(options, &arguments->allocators);
    arguments->allocators_named = true;
    for (size_t i = 0; i < arguments->allocators.count; i++) {
        const char *name = arguments->allocators.items[i];
        if (!allocator_is_known(name) && strcmp(name, "mapped") != 0)
            options_refuse(options, "unknown allocator '%s': there are glibc, jemalloc and mapped",
                           name);
    }
}

static bool read_reset(const option_reader *options) {
    if (strcmp(options->value, "keep") != 0 && strcmp(options->value, "shrink") != 0)
        options_refuse(options, "--reset takes keep or shrink, not '%s'", options->value);
    return strcmp(options->value, "shrink") == 0;
}

static void apply_defaults(growth_arguments *arguments, const option_reader *options) {
    static const char *const allocators[] = {"glibc", "jemalloc", "mapped"};
    arguments->policies_named = arguments->policies.count > 0;
    if (!arguments->policies_named) policies_add_standard(&arguments->policies);
    if (arguments->adapters.count == 0) array_push(&arguments->adapters, xstrdup("recs"));
    if (arguments->games.count && !arguments->traces.count && arguments->game.component_count)
        options_refuse(options, "--component is for a --trace; a game has its own components");
    if (arguments->traces.count == 0 && arguments->games.count == 0)
        array_push(&arguments->traces, (trace){.name = DEFAULT_TRACE});
    if (arguments->game.component_count == 0)
        for (int i = 0; i < 2; i++) add_component(arguments, options, "12");
    for (size_t i = 0; i < COUNT_OF(allocators) && !arguments->allocators_named; i++)
        array_push(&arguments->allocators, xstrdup(allocators[i]));
}

static void add_trace(growth_arguments *arguments, const char *name) {
    for (size_t i = 0; i < arguments->traces.count; i++)
        if (strcmp(arguments->traces.items[i].name, name) == 0) return;
    array_push(&arguments->traces, (trace){.name = name});
}

static void add_adapter(growth_arguments *arguments, option_reader *options) {
    const char *name = option_operand(options);
    if (!strstr(name, "pipe:") &&
        (ends_with(name, ".csv") || (strchr(name, ':') && !file_exists(name))))
        options_refuse(options, "unexpected '%s'; a trace goes after --trace", name);
    array_push(&arguments->adapters, xstrdup(name));
}

growth_arguments arguments_read(int argc, char **argv) {
    growth_arguments arguments = {.rounds = 5, .seed = fresh_seed()};
    const char *column = NULL;
    option_reader options = options_start("growth", help, argc, argv);
    while (options_next(&options)) {
        if (option_takes(&options, "--policy"))
            add_policy(&arguments, &options);
        else if (option_takes(&options, "--trace"))
            add_trace(&arguments, options.value);
        else if (option_takes(&options, "--game"))
            games_add(&arguments.games, options.value);
        else if (option_takes(&options, "--column"))
            column = options.value;
        else if (option_takes(&options, "--component"))
            add_component(&arguments, &options, options.value);
        else if (option_takes(&options, "--budget"))
            arguments.budget = option_size(&options, 1, INT64_MAX);
        else if (option_is(&options, "--search"))
            arguments.search_named = true;
        else if (option_takes(&options, "--allocator"))
            add_allocators(&arguments, &options);
        else if (option_takes(&options, "--reset"))
            arguments.game.shrink_on_reset = read_reset(&options);
        else if (option_takes(&options, "--rounds"))
            arguments.rounds = option_count(&options, 1, LIMIT_ROUNDS);
        else if (option_takes(&options, "--timeout"))
            arguments.timeout = option_real(&options, 0.001, LIMIT_SECONDS);
        else if (option_takes(&options, "--seed"))
            arguments.seed = option_count(&options, 0, LARGEST_SEED);
        else if (option_takes(&options, "--json"))
            arguments.json = options.value;
        else
            add_adapter(&arguments, &options);
    }
    apply_defaults(&arguments, &options);

    for (size_t i = 0; i < arguments.traces.count; i++) {
        trace *wanted = &arguments.traces.items[i];
        problem why;
        if (!trace_load(wanted->name, column, wanted, &why)) fatal_input("%s", why.message);
    }
    return arguments;
}

void arguments_free(growth_arguments *arguments) {
    for (size_t i = 0; i < arguments->traces.count; i++) trace_free(&arguments->traces.items[i]);
    array_free(&arguments->traces);
    array_free(&arguments->policies);
    games_free(&arguments->games);
    string_array_free(&arguments->adapters);
    array_free(&arguments->component_texts);
    string_array_free(&arguments->allocators);
}
