/* `ecsuite growth`. */
#include "adapters/host/library.h"
#include "bench/growth/rows.h"
#include "bench/growth/study.h"
#include "bench/growth/table.h"
#include "common/interrupt.h"

typedef struct finding {
    trial_array trials;
    advice given;
} finding;

int main(int argc, char **argv) {
    interrupt_watch();
    growth_arguments arguments = arguments_read(argc, argv);
    if (arguments.json) results_prepare(arguments.json);
    library_array libraries = libraries_find((char *[]){"recs"}, 1, FOR_LISTING);
    const library *recs = &libraries.items[0];
    study_confirm_allocators(&arguments, recs->location);

    json_t *results = rows_start(&arguments);
    results_add_library(results, recs->label, library_json(recs));
    const size_t count = arguments.traces.count;
    finding *findings = xcalloc(count, sizeof *findings);
    for (size_t i = 0; i < count; i++) {
        finding *found = &findings[i];
        found->trials = study_run(&arguments, &arguments.traces.items[i], recs->location);
        found->given = advise(&found->trials, &arguments.game, arguments.budget);
        rows_add(results, &arguments, &arguments.traces.items[i], &found->trials, &found->given);
    }

    /* The file comes first: a reader that closes the pipe early must not cost the results. */
    if (arguments.json) results_write(results, arguments.json);
    for (size_t i = 0; i < count; i++) {
        if (i > 0) putchar('\n');
        table_print(&arguments, &arguments.traces.items[i], &findings[i].trials,
                    &findings[i].given);
        trials_free(&findings[i].trials);
        advice_free(&findings[i].given);
    }

    free(findings);
    json_decref(results);
    libraries_free(&libraries);
    arguments_free(&arguments);
    return finish_output(STATUS_OK);
}
