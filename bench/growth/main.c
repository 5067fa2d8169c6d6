/* `ecsuite growth`. */
#include "bench/game/compile.h"
#include "bench/game/named.h"
#include "bench/growth/code.h"
#include "bench/growth/outside.h"
#include "bench/growth/rows.h"
#include "bench/growth/study.h"
#include "bench/growth/table.h"
#include "bench/growth/trace_game.h"
#include "bench/launch.h"
#include "common/interrupt.h"

/* A trace or a game, as all libraries get it. */
typedef struct subject {
    char *name;
    const trace *trace;
    const game *game; /* null for a trace that only the lab plays */
    game made;        /* from the trace */
} subject;

typedef ARRAY(finding) finding_array;

static bool has_lab(const library *self) {
    return library_is_bundled_as(self, "recs");
}

static void confirm_allocators(growth_arguments *arguments, const library_array *libraries) {
    const string_array *names = &arguments->allocators;
    const library *lab = NULL;
    bool any_outside = arguments->games.count > 0;
    for (size_t i = 0; i < libraries->count; i++) {
        if (has_lab(&libraries->items[i])) lab = &libraries->items[i];
        any_outside |= !has_lab(&libraries->items[i]);
    }
    if (lab && arguments->traces.count) study_confirm_allocators(arguments, lab->location);
    if (!any_outside || !arguments->allocators_named) return;
    if (names->count == 1 && strcmp(names->items[0], "mapped") == 0)
        fatal_input("--allocator mapped is only for recs on a trace");
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], "mapped") != 0) launch_require(names->items[i], METRIC_TIME);
}

/* All are made before any is played, so that one past a limit is refused at once. */
static subject *subjects_new(const growth_arguments *arguments, const library_array *libraries) {
    subject *all = xcalloc(arguments->traces.count + arguments->games.count, sizeof *all),
            *at = all;
    for (size_t i = 0; i < arguments->traces.count; i++, at++) {
        at->trace = &arguments->traces.items[i];
        at->name = xstrdup(at->trace->name);
        for (size_t l = 0; l < libraries->count && !at->game; l++) {
            if (has_lab(&libraries->items[l])) continue;
            at->made = game_of_trace(at->trace, &arguments->game);
            at->game = &at->made;
        }
    }
    for (size_t i = 0; i < arguments->games.count; i++, at++) {
        at->game = &arguments->games.items[i];
        at->name = xformat(GAME_PREFIX "%s", at->game->name);
    }
    return all;
}

static void study_subject(const growth_arguments *arguments, const library_array *libraries,
                          const subject *played, finding_array *findings) {
    program *steps = played->game ? game_compile(played->game, arguments->seed) : NULL;
    for (size_t i = 0; i < libraries->count; i++) {
        const library *player = &libraries->items[i];
        finding found = {.library = player, .subject = played->name, .trace = played->trace};
        if (played->trace && has_lab(player)) {
            found.trials = study_run(arguments, played->trace, player->location);
            found.given = advise(&found.trials, arguments->budget);
            advice_add_recs_code(&found.given, &arguments->game);
        } else {
            found.game = played->game;
            outside_study(arguments, steps, &found);
            found.given = advise(&found.trials, arguments->budget);
            advice_add_reserve_code(&found.given, player->label, &player->claims.games);
        }
        array_push(findings, found);
    }
    program_free(steps);
}

static void write_results(const growth_arguments *arguments, const library_array *libraries,
                          const finding_array *findings) {
    json_t *results = rows_start(arguments);
    for (size_t i = 0; i < libraries->count; i++)
        results_add_library(results, libraries->items[i].label, library_json(&libraries->items[i]));
    for (size_t i = 0; i < findings->count; i++) rows_add(results, arguments, &findings->items[i]);
    results_write(results, arguments->json);
    json_decref(results);
}

int main(int argc, char **argv) {
    interrupt_watch();
    growth_arguments arguments = arguments_read(argc, argv);
    if (arguments.json) results_prepare(arguments.json);
    library_array libraries =
        libraries_find(arguments.adapters.items, arguments.adapters.count, FOR_LISTING);
    confirm_allocators(&arguments, &libraries);

    subject *subjects = subjects_new(&arguments, &libraries);
    const size_t count = arguments.traces.count + arguments.games.count;
    finding_array findings = {0};
    for (size_t i = 0; i < count; i++)
        study_subject(&arguments, &libraries, &subjects[i], &findings);

    /* The file comes first: a reader that closes the pipe early must not cost the results. */
    if (arguments.json) write_results(&arguments, &libraries, &findings);
    int status = STATUS_OK;
    for (size_t i = 0; i < findings.count; i++) {
        finding *found = &findings.items[i];
        if (i > 0) putchar('\n');
        table_print(&arguments, found);
        if (found->fell_short) status = STATUS_FELL_SHORT;
        trials_free(&found->trials);
        advice_free(&found->given);
    }

    for (size_t i = 0; i < count; i++) {
        free(subjects[i].name);
        game_free(&subjects[i].made);
    }
    free(subjects);
    array_free(&findings);
    libraries_free(&libraries);
    arguments_free(&arguments);
    return finish_output(status);
}
