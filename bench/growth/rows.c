#include "bench/growth/rows.h"

#include <math.h>

#include "bench/growth/code.h"

static json_t *json_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

json_t *rows_start(const growth_arguments *arguments) {
    json_t *results = results_new("growth", arguments->seed), *context = results_context(results);
    json_t *components = json_array();
    for (size_t i = 0; arguments->traces.count && i < arguments->component_texts.count; i++)
        json_array_append_new(components, json_text(arguments->component_texts.items[i]));
    json_object_set_new(context, "components", components);
    json_object_set_new(context, "reset",
                        json_string(arguments->game.shrink_on_reset ? "shrink" : "keep"));
    json_t *readings = json_array();
    for (size_t i = 0; i < arguments->traces.count; i++) {
        const trace *played = &arguments->traces.items[i];
        if (played->reading.length == 0) continue;
        json_array_append_new(readings, json_pack("{so so}", "trace", json_text(played->name),
                                                  "message", json_text(played->reading.bytes)));
    }
    json_object_set_new(context, "readings", readings);
    json_object_set_new(context, "unfinished", json_array());
    json_object_set_new(context, "advice_by_adapter", json_array());
    if (arguments->budget)
        json_object_set_new(context, "budget_bytes", json_count(arguments->budget));
    return results;
}

static json_t *series_json(const trial *entry) {
    static const char *const names[] = {"frame", "live", "capacity", "bytes", "frame_ns"};
    json_t *series = json_object();
    for (size_t n = 0; n < COUNT_OF(names); n++) {
        if (!entry->surveyed && strcmp(names[n], "bytes") == 0) continue;
        json_t *list = json_array();
        for (size_t i = 0; i < entry->series.count; i++) {
            const series_point *point = &entry->series.items[i];
            const uint64_t values[] = {point->frame, point->live, point->capacity, point->bytes,
                                       (uint64_t)llround(point->ns)};
            json_array_append_new(list, json_count(values[n]));
        }
        json_object_set_new(series, names[n], list);
    }
    return series;
}

static json_t *setting_json(const finding *found, const trial *entry) {
    return json_pack("{so ss so ss}", "adapter", json_text(found->library->label), "policy",
                     policy_name(&entry->policy.settings).text, "trace", json_text(found->subject),
                     "allocator", entry->allocator);
}

typedef struct field {
    const char *key;
    json_t *value; /* null leaves the key out */
} field;

static void set_fields(json_t *row, const field *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (fields[i].value) json_object_set_new(row, fields[i].key, fields[i].value);
}

static void add_lab_fields(json_t *row, const trial *entry) {
    const field fields[] = {
        {"bytes_moved", json_count(entry->end.bytes_moved)},
        {"final_bytes", json_count(entry->end.bytes)},
        {"estimated_bytes", entry->estimated_bytes ? json_count(entry->estimated_bytes) : NULL},
        {"mean_slack", json_real(entry->mean_slack)},
        {"worst_slack", json_count(entry->worst_slack)},
        {"process_ns", entry->process_ns > 0 ? json_real(entry->process_ns) : NULL},
    };
    set_fields(row, fields, COUNT_OF(fields));
}

static json_t *row_json(const finding *found, const trial *entry) {
    json_t *row = setting_json(found, entry), *capacities = json_array();
    for (size_t i = 0; i < entry->capacities.count; i++)
        json_array_append_new(capacities, json_count(entry->capacities.items[i]));
    const field fields[] = {
        {"measured", entry->outside ? json_string("outside") : NULL},
        {"capacities", capacities},
        {"resizes", json_count(trial_resizes(entry))},
        {"peak_bytes", json_count(entry->end.peak_bytes)},
        {"preset", entry->policy.preset ? json_string(entry->policy.preset) : NULL},
        {"allocations", entry->surveyed ? json_count(entry->end.allocations) : NULL},
        {"resident_peak_bytes", json_count(entry->resident_peak_bytes)},
        {"total_ns", json_real(entry->total_ns)},
        {"worst_frame_ns", json_real(entry->worst_frame_ns)},
        {"p99_frame_ns", json_real(entry->p99_frame_ns)},
        {"rounds", json_count(entry->totals_ns.count)},
        {"frames", json_count(found->game ? found->game->frames : found->trace->frames.count)},
        {"frontier", json_boolean(entry->frontier)},
        {"recommended", json_boolean(entry->recommended)},
        {"series", !entry->searched || entry->recommended ? series_json(entry) : NULL},
    };
    set_fields(row, fields, COUNT_OF(fields));
    if (!entry->outside) add_lab_fields(row, entry);
    return row;
}

/* With several findings, each one's text follows the last's. */
static void append_text(json_t *context, const char *key, const char *heading,
                        const text_buffer *text) {
    if (text->length == 0) return;
    const char *earlier = json_string_value(json_object_get(context, key));
    char *joined = xformat("%s%s%s", earlier ? earlier : "", heading, text->bytes);
    json_object_set_new(context, key, json_text(joined));
    free(joined);
}

static void add_advice(json_t *context, const growth_arguments *arguments, const finding *found) {
    const char *label = found->library->label;
    const char *language = found->game ? found->library->claims.games.language : "c";
    json_t *all = json_object_get(context, "advice_by_adapter");
    json_array_append_new(all, json_pack("{so so so so so}", "adapter", json_text(label), "trace",
                                         json_text(found->subject), "words",
                                         json_text(found->given.words.bytes), "code",
                                         json_text(found->given.code.bytes), "language",
                                         json_text(language)));
    const bool several_libraries = arguments->adapters.count > 1;
    const bool several = several_libraries || arguments->traces.count + arguments->games.count > 1;
    char *heading = several_libraries ? xformat("For %s on %s: ", label, found->subject)
                                      : xformat("For %s: ", found->subject);
    /* By number, since a name is a user's text. */
    char *comment = xformat("%s For %s %zu:\n", comment_mark(language),
                            several_libraries ? "advice" : "trace", json_array_size(all));
    append_text(context, "advice", several ? heading : "", &found->given.words);
    append_text(context, "advice_code", several ? comment : "", &found->given.code);
    free(comment);
    free(heading);
}

void rows_add(json_t *results, const growth_arguments *arguments, const finding *found) {
    json_t *context = results_context(results);
    for (size_t i = 0; i < found->trials.count; i++) {
        const trial *entry = &found->trials.items[i];
        if (!entry->mishap) {
            results_add_row(results, row_json(found, entry));
            continue;
        }
        json_t *setting = setting_json(found, entry);
        json_object_set_new(setting, "message", json_text(entry->mishap));
        json_array_append_new(json_object_get(context, "unfinished"), setting);
    }
    add_advice(context, arguments, found);
}
