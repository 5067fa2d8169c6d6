/* `ecsuite bench`. */
#include <string.h>

#include "bench/cpu_steal.h"
#include "bench/game/named.h"
#include "bench/launch.h"
#include "bench/rounds.h"
#include "bench/rows.h"
#include "bench/table.h"
#include "common/interrupt.h"
#include "common/results.h"

/* Whether any library supported the workload, or with no name, any workload. */
static bool was_run(const contest_array *contests, const char *name) {
    for (size_t c = 0; c < contests->count; c++) {
        const contest *current = &contests->items[c];
        if (name && strcmp(name, current->name) != 0) continue;
        for (size_t e = 0; e < current->entries.count; e++)
            if (current->entries.items[e].verdict != VERDICT_UNSUPPORTED) return true;
    }
    if (name)
        warning("no library here supports %s, so it was not measured", name);
    else
        warning("nothing was measured: no library here supports any workload");
    return false;
}

static bool ran_what_was_asked(const bench_arguments *arguments, const contest_array *contests) {
    const string_array *named = &arguments->workloads;
    bool ran = named->count > 0 || arguments->games_named || was_run(contests, NULL);
    for (size_t i = 0; i < named->count; i++) ran &= was_run(contests, named->items[i]);
    for (size_t i = 0; arguments->games_named && i < arguments->games.count; i++) {
        char *name = xformat(GAME_PREFIX "%s", arguments->games.items[i].name);
        ran &= was_run(contests, name);
        free(name);
    }
    return ran;
}

static int exit_status_of(const bench_arguments *arguments, const contest_array *contests) {
    int status = ran_what_was_asked(arguments, contests) ? STATUS_OK : STATUS_FELL_SHORT;
    for (size_t c = 0; c < contests->count; c++)
        for (size_t e = 0; e < contests->items[c].entries.count; e++) {
            const verdict outcome = contests->items[c].entries.items[e].verdict;
            if (outcome == VERDICT_ERROR) return STATUS_BROKEN;
            if (outcome != VERDICT_PASS && outcome != VERDICT_UNSUPPORTED)
                status = STATUS_FELL_SHORT;
        }
    return status;
}

int main(int argc, char **argv) {
    interrupt_watch();
    bench_arguments arguments = arguments_read(argc, argv);
    if (arguments.json) results_prepare(arguments.json);
    library_array libraries = libraries_find(arguments.adapters.items, arguments.adapters.count,
                                             arguments.games_named ? FOR_GAMES : FOR_TIMING);
    for (size_t i = 0; i < arguments.allocators.count; i++)
        launch_require(arguments.allocators.items[i], arguments.metric);

    contest_array contests = contests_plan(&arguments, &libraries);
    const cpu_ticks before = cpu_ticks_now();
    rounds_run(&arguments, &contests);
    const double stolen = stolen_percent(before, cpu_ticks_now());
    /* The file comes first: a reader that closes the pipe early must not cost the results. */
    if (arguments.json) rows_write(&arguments, &libraries, &contests, stolen);
    table_print(&arguments, &libraries, &contests, stolen);

    const int status = exit_status_of(&arguments, &contests);
    contests_free(&contests);
    libraries_free(&libraries);
    arguments_free(&arguments);
    return finish_output(status);
}
