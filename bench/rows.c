#include "bench/rows.h"

#include <inttypes.h>
#include <math.h>

#include "bench/statistics.h"
#include "common/results.h"

/* Raise this with any change to how a game file becomes steps. */
enum { GAME_DEFINITION = 1 };

static json_t *parameters_of(const contest *current, const workload_settings *settings) {
    if (current->game)
        return json_pack("{so}", "digest", json_sprintf("%016" PRIx64, game_digest(current->game)));
    if (current->work->loop->plays_frames)
        return json_pack("{si si sf}", "component_size", (int)settings->component_size,
                         "archetypes", (int)settings->archetypes, "churn", settings->churn);
    if (current->work->loop->threaded) return json_pack("{si}", "threads", (int)settings->threads);
    return json_object();
}

static json_t *samples_json(const sample_array *samples, double divisor) {
    json_t *list = json_array();
    for (size_t i = 0; i < samples->count; i++)
        json_array_append_new(list, json_real(samples->items[i] / divisor));
    return list;
}

static json_t *median_json(const sample_array *samples) {
    return json_real(median(samples->items, samples->count));
}

static json_t *row_of(const contest *current, const entry *player,
                      const workload_settings *settings) {
    const library *source = player->library;
    json_t *row = json_object();
    json_object_set_new(row, "adapter", json_text(source->label));
    json_object_set_new(
        row, "library",
        json_text(source->bundled_name ? source->bundled_name : source->claims.name));
    if (*source->claims.games.runtime)
        json_object_set_new(row, "runtime", json_text(source->claims.games.runtime));
    json_object_set_new(row, "workload", json_text(current->name));
    json_object_set_new(
        row, "definition",
        json_integer(current->game ? GAME_DEFINITION : workload_definition(current->work)));
    json_object_set_new(row, "parameters", parameters_of(current, settings));
    json_object_set_new(row, "entities", json_integer(current->entities));
    json_object_set_new(row, "allocator", json_string(current->allocator));
    json_object_set_new(row, "outcome", json_string(verdict_name(player->verdict)));
    json_object_set_new(row, "unit", json_string(contest_unit(current)));
    json_object_set_new(row, "samples", samples_json(&player->samples, 1));
    if (player->message) json_object_set_new(row, "message", json_text(player->message));
    if (player->samples.count == 0 || current->metric == METRIC_TIME) return row;

    json_object_set_new(row, "allocations", json_real(player->allocations));
    if (current->metric == METRIC_INSTRUCTIONS)
        json_object_set_new(row, "instructions", median_json(&player->samples));
    return row;
}

static json_t *further_row(json_t *first, const contest *current, const char *measure,
                           const char *unit, json_t *samples) {
    json_t *row = json_copy(first);
    json_object_set_new(row, "workload", json_sprintf("%s:%s", current->name, measure));
    json_object_set_new(row, "measure", json_string(measure));
    json_object_set_new(row, "unit", json_string(unit));
    json_object_set_new(row, "samples", samples);
    return row;
}

static void add_game_rows(json_t *results, const contest *current, const entry *player,
                          json_t *row) {
    json_object_set_new(row, "game", json_text(current->game->name));
    json_object_set_new(row, "measure", json_string("mean_frame"));
    results_add_row(results, row);
    if (current->metric != METRIC_TIME) return;

    results_add_row(results, further_row(row, current, "worst_frame", "us",
                                         samples_json(&player->worst_us, 1)));
    json_t *memory = further_row(row, current, "memory", "bytes",
                                 samples_json(&player->peak_bytes, current->entities));
    results_add_row(results, memory);
    if (player->verdict != VERDICT_PASS) return;

    json_object_set_new(
        memory, "peak_bytes",
        json_integer(llround(median(player->peak_bytes.items, player->peak_bytes.count))));
    json_t *phases = json_object();
    for (phase each = 0; each < PHASE_UNTIMED; each++)
        json_object_set_new(phases, phase_name(each), median_json(&player->phase_us[each]));
    json_object_set_new(row, "phases", phases);
    const char *note = entry_note(current, player);
    if (note) json_object_set_new(row, "note", json_text(note));
}

static json_t *games_json(const game_array *games) {
    json_t *all = json_object();
    for (size_t i = 0; i < games->count; i++) {
        const game *played = &games->items[i];
        json_t *notes = json_array();
        for (size_t n = 0; n < played->notes.count; n++)
            json_array_append_new(notes, json_text(played->notes.items[n]));
        char *summary = game_summary(played);
        json_object_set_new(all, played->name,
                            json_pack("{ss so}", "summary", summary, "notes", notes));
        free(summary);
    }
    return all;
}

void rows_write(const bench_arguments *arguments, const library_array *libraries,
                const contest_array *contests, double stolen_percent) {
    json_t *results = results_new("bench", arguments->seed);
    json_t *context = results_context(results);
    json_object_set_new(context, "metric", json_string(metric_name(arguments->metric)));
    json_object_set_new(context, "stolen_percent", json_real(stolen_percent));
    if (arguments->games.count)
        json_object_set_new(context, "games", games_json(&arguments->games));
    for (size_t i = 0; i < libraries->count; i++)
        results_add_library(results, libraries->items[i].label, library_json(&libraries->items[i]));
    for (size_t c = 0; c < contests->count; c++) {
        const contest *current = &contests->items[c];
        for (size_t e = 0; e < current->entries.count; e++) {
            const entry *player = &current->entries.items[e];
            json_t *row = row_of(current, player, &arguments->settings);
            if (current->game)
                add_game_rows(results, current, player, row);
            else
                results_add_row(results, row);
        }
    }
    results_write(results, arguments->json);
    json_decref(results);
}
