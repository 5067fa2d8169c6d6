#include "common/results.h"
#include "conformance/check/outputs.h"
#include "conformance/check/reproduction.h"
#include "conformance/check/verdicts.h"

static void set_text(json_t *object, const char *key, const char *text) {
    if (*text) json_object_set_new(object, key, json_text(text));
}

static void add_failure(const check_run *run, const case_result *result, json_t *row) {
    char *text = case_text(&result->tried->written), *replay = result_replay(run, result);
    set_text(row, "text", text);
    set_text(row, "hint", result->hint);
    set_text(row, "replay", replay);
    set_text(row, "output", result->output);
    if (result->known) {
        const known_list *list = &run->known[result->subject - run->subjects.items];
        json_t *files = reproduction_json(list, result->known);
        if (files) json_object_set_new(row, "reproduction", files);
    }
    free(replay);
    free(text);
}

static json_t *row_of(const check_run *run, const case_result *result) {
    const written_case *written = &result->tried->written;
    json_t *clauses = json_array();
    for (size_t i = 0; i < written->clauses.count; i++)
        json_array_append_new(clauses, json_text(written->clauses.items[i]));
    json_t *row =
        json_pack("{so so ss so ss sb sf}", "adapter", json_text(result->subject->label), "case",
                  json_text(result->tried->id), "profile", profile_name(result->tried->profile),
                  "clauses", clauses, "outcome", outcome_name(result->outcome), "known",
                  result->known != NULL, "seconds", (double)(int64_t)(result->seconds * 1e4) / 1e4);
    set_text(row, "file", written->file);
    if (result->line) json_object_set_new(row, "line", json_integer((json_int_t)result->line));
    set_text(row, "step", result->step);
    set_text(row, "message", result->message);
    if (outcome_is_failure(result->outcome) || result->outcome == OUTCOME_ERROR)
        add_failure(run, result, row);
    if (!result->tried->bundled) json_object_set_new(row, "own", json_true());
    if (result->is_other_choice) json_object_set_new(row, "other_choice", json_true());
    if (result->known) {
        set_text(row, "reason", result->known->reason);
        json_object_set_new(row, "unstable", json_boolean(result->known->unstable));
    }
    if (written->anomaly) {
        set_text(row, "anomaly", written->anomaly);
        json_object_set_new(row, "anomaly_allowed", json_boolean(written->anomaly_allowed));
        set_text(row, "conflicts", result_has_last_wins(result) ? "last" : "first");
    }
    return row;
}

static json_t *verdicts_of(const check_run *run, size_t subject) {
    json_t *verdicts = json_object();
    for (profile which = 0; which < PROFILE_END; which++)
        if (run_covers_profile(run, which))
            set_text(verdicts, profile_name(which), verdict_of_profile(run, subject, which));
    return verdicts;
}

static json_t *stale_lines_of(const check_run *run, const known_list *known) {
    json_t *names = json_array();
    for (size_t i = 0; i < known->entries.count; i++)
        if (known_is_stale(run, &known->entries.items[i]))
            json_array_append_new(names, json_text(known->entries.items[i].name));
    return names;
}

static void fill_context(const check_run *run, json_t *context) {
    json_t *selected = json_array(), *bundled = json_array();
    for (size_t i = 0; i < run->selected.count; i++)
        json_array_append_new(selected, json_text(run->selected.items[i]->id));
    for (size_t i = 0; i < run->bundled.count; i++)
        json_array_append_new(bundled, json_text(run->bundled.items[i].id));
    json_t *verdicts = json_object(), *stale = json_object();
    for (size_t i = 0; i < run->subjects.count; i++) {
        const char *name = run->subjects.items[i].label;
        json_object_set_new(verdicts, name, verdicts_of(run, i));
        json_object_set_new(stale, name, stale_lines_of(run, &run->known[i]));
    }
    json_object_update_new(context, json_pack("{s{sI sI} sO so so so so}", "shard", "index",
                                              (json_int_t)run->shard_index, "count",
                                              (json_int_t)run->shard_count, "clauses", run->clauses,
                                              "cases", selected, "battery", bundled, "verdicts",
                                              verdicts, "stale_known", stale));
}

void write_json(const check_run *run, const char *path) {
    json_t *results = results_new("check", 0);
    for (size_t i = 0; i < run->subjects.count; i++)
        results_add_library(results, run->subjects.items[i].label,
                            library_json(&run->subjects.items[i]));
    fill_context(run, results_context(results));
    for (size_t i = 0; i < run->result_count; i++)
        results_add_row(results, row_of(run, &run->results[i]));
    results_write(results, path);
    json_decref(results);
}
