/* `ecsuite bench`. */
#include "bench/rounds.h"
#include "bench/rows.h"
#include "bench/table.h"
#include "bench/theft.h"
#include "common/interrupt.h"
#include "common/results.h"

static int exit_status_of(const contest_array *contests) {
    int status = STATUS_OK;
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
    library_array libraries =
        libraries_find(arguments.adapters.items, arguments.adapters.count, FOR_TIMING);
    if (arguments.json) results_prepare(arguments.json);
    rounds_require_tools(&arguments);

    contest_array contests = contests_plan(&arguments, &libraries);
    const cpu_ticks before = cpu_ticks_now();
    rounds_run(&arguments, &contests);
    const double stolen = stolen_percent(before, cpu_ticks_now());
    /* The file comes first: a reader that closes the pipe early must not cost the results. */
    if (arguments.json) rows_write(&arguments, &libraries, &contests, stolen);
    table_print(&arguments, &libraries, &contests, stolen);

    const int status = exit_status_of(&contests);
    contests_free(&contests);
    libraries_free(&libraries);
    arguments_free(&arguments);
    return finish_output(status);
}
