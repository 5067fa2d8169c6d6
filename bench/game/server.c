#include "bench/game/server.h"

#include <unistd.h>

#include "adapters/host/descendants.h"
#include "adapters/host/isolate.h"
#include "adapters/host/pipe/client.h"

/* A JIT is steady once this many plays running have not been clearly quicker than all before, or
 * when it has had this long. */
enum { STEADY_PLAYS = 2, MOST_PLAYS = 30 };
#define CLEARLY_QUICKER 0.97
#define AMPLE_WARMING_NS 1.5e9

static json_t *span_json(const program *played, type_span span) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < span.count; i++)
        json_array_append_new(list, json_integer(played->members.items[span.first + i]));
    return list;
}

static json_t *game_json(const program *played) {
    json_t *types = json_array(), *shapes = json_array(), *systems = json_array();
    for (size_t i = 0; i < played->types.count; i++) {
        const ecsuite_game_type *type = &played->types.items[i];
        json_array_append_new(types, json_pack("{si sb sb sb}", "size", type->size, "toggled",
                                               type->flags & ECSUITE_GAME_TOGGLED, "churns",
                                               type->flags & ECSUITE_GAME_CHURNS, "switched",
                                               type->flags & ECSUITE_GAME_SWITCHED));
    }
    for (size_t i = 0; i < played->shapes.count; i++) {
        const program_shape *shape = &played->shapes.items[i];
        json_array_append_new(shapes, json_pack("{so si}", "types", span_json(played, shape->types),
                                                "depth", shape->depth));
    }
    for (size_t i = 0; i < played->systems.count; i++) {
        const program_system *system = &played->systems.items[i];
        json_array_append_new(systems, json_pack("{si so so}", "reads", system->reads, "with",
                                                 span_json(played, system->with), "without",
                                                 span_json(played, system->without)));
    }
    return json_pack("{si si si si so so so}", "entities", played->entities, "depth", played->depth,
                     "relations", played->relations, "capacity", played->capacity, "types", types,
                     "shapes", shapes, "systems", systems);
}

/* The answer, or null if it was `unsupported`. */
static json_t *ask(backend *server, json_t *request, round_reply *said) {
    json_t *answer = pipe_ask(server, request);
    problem why;
    wire_reader reader = {.why = &why};
    const ecsuite_status status = wire_read_status(&reader, json_object_get(answer, "status"));
    if (status != ECSUITE_OK && status != ECSUITE_UNSUPPORTED)
        wire_refuse(&reader, "the status is neither ok nor unsupported");
    pipe_require(server, &reader);
    if (status == ECSUITE_OK) return answer;
    const char *reason = json_string_value(json_object_get(answer, "reason"));
    snprintf(said->message, sizeof said->message, "%s", reason ? reason : "it gave no reason");
    said->verdict = VERDICT_UNSUPPORTED;
    json_decref(answer);
    return NULL;
}

static void take_readings(backend *server, const json_t *result, reading *readings, size_t count) {
    problem why;
    wire_reader reader = {.why = &why};
    const json_t *clock = json_object_get(result, "clock");
    const json_t *digests = json_object_get(result, "digests");
    if (wire_read_list(&reader, clock, "\"clock\"") != count ||
        wire_read_list(&reader, digests, "\"digests\"") != count)
        wire_refuse(&reader, "\"clock\" and \"digests\" must each have %zu numbers", count);
    for (size_t i = 0; i < count && !reader.failed; i++) {
        readings[i].ns = wire_read_bits(&reader, json_array_get(clock, i), "a time");
        readings[i].digest =
            (uint32_t)wire_read_bits(&reader, json_array_get(digests, i), "a digest");
        if (readings[i].ns > INT64_MAX || (i > 0 && readings[i].ns < readings[i - 1].ns))
            wire_refuse(&reader, "its clock runs backwards");
    }
    pipe_require(server, &reader);
}

static double timed_ns(const reading *readings, size_t count) {
    double sum = 0;
    for (size_t i = 1; i < count; i++)
        if (readings[i].timed) sum += (double)(readings[i].ns - readings[i - 1].ns);
    return sum;
}

/* Keeps the quickest play, or the first that is wrong. */
static void play_until_steady(backend *server, bool jit, const program *played,
                              shared_play *shared) {
    const size_t count = shared->reading_count, size = count * sizeof(reading);
    reading *latest = xmemdup(shared->readings, size);
    descendants_forget_peaks();
    const uint64_t resident = descendants_peak_bytes();
    double quickest = 0, spent = 0;
    for (int plays = 0, steady = 0; plays < MOST_PLAYS && steady < STEADY_PLAYS; plays++) {
        isolate_heartbeat();
        json_t *answer = ask(server, json_pack("{ss}", "op", "game-play"), &shared->reply);
        if (!answer) break;
        /* Later plays would count what the collector has yet to free of earlier worlds. */
        const uint64_t peak = plays ? 0 : descendants_peak_bytes();
        if (peak > resident) shared->peak_bytes = peak - resident;
        take_readings(server, json_object_get(answer, "result"), latest, count);
        json_decref(answer);

        const double ns = timed_ns(latest, count);
        const bool right = !first_missed_mark(played, latest);
        steady = plays > 0 && ns > quickest * CLEARLY_QUICKER ? steady + 1 : 0;
        if (plays == 0 || ns < quickest || !right) {
            quickest = ns;
            memcpy(shared->readings, latest, size);
        }
        if (!jit || !right || spent > AMPLE_WARMING_NS) break;
        spent += (double)latest[count - 1].ns;
    }
    free(latest);
}

void server_play(const library *server, const program *played, shared_play *shared) {
    setenv("ECSUITE_TIMING", "1", 1);
    backend *opened = library_open(server);
    /* By this process's number, since a launcher need not pass descriptors on. */
    json_t *path = json_sprintf("/proc/%d/fd/%d", getpid(), played->file);
    json_t *loaded =
        ask(opened,
            json_pack("{ss so so}", "op", "game-load", "program", path, "game", game_json(played)),
            &shared->reply);
    if (loaded) play_until_steady(opened, server->claims.games.jit, played, shared);
    json_decref(loaded);
    if (shared->reply.verdict == VERDICT_NONE) shared->reply.verdict = VERDICT_PASS;
    opened->close(opened);
}
