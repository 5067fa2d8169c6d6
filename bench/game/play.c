#include "bench/game/play.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/game/server.h"
#include "bench/launch.h"
#include "bench/pages.h"
#include "common/machine.h"
#include "common/memory_file.h"

typedef struct stage {
    const library *player;
    const program *played;
    shared_play *shared;
    size_t size;
    int file;
} stage;

#define BYTES_OF(array) ((array).count * sizeof *(array).items)

static char *append(char *at, const void *bytes, size_t size) {
    return size ? mempcpy(at, bytes, size) : at;
}

static stage stage_new(const library *player, const program *played, play_settings settings) {
    stage self = {player, played,
                  .size = sizeof(shared_play) + played->marks.count * sizeof(reading) +
                          BYTES_OF(played->types) + BYTES_OF(played->shapes) +
                          BYTES_OF(played->systems) + BYTES_OF(played->members)};
    self.file = memory_file(self.size);
    shared_play *shared = self.shared = memory_file_map(self.file, self.size);
    *shared = (shared_play){
        .request.metric = settings.metric,
        .surveys = settings.surveys,
        .program_file = played->file,
        .word_count = played->word_count,
        .reading_count = played->marks.count,
        .game = {sizeof(ecsuite_game), played->entities, played->depth, played->relations,
                 played->capacity, (uint32_t)played->types.count, (uint32_t)played->shapes.count,
                 (uint32_t)played->systems.count, NULL, NULL, NULL, NULL},
    };
    round_request_name(&shared->request, player->location, settings.allocator);
    snprintf(shared->request.title, sizeof shared->request.title, "%s", settings.title);
    shared->request.entities = played->entities;
    for (size_t i = 0; i < played->marks.count; i++)
        shared->readings[i].timed = played->marks.items[i].phase != PHASE_UNTIMED;
    char *at = (char *)(shared->readings + played->marks.count);
    at = append(at, played->types.items, BYTES_OF(played->types));
    at = append(at, played->shapes.items, BYTES_OF(played->shapes));
    at = append(at, played->systems.items, BYTES_OF(played->systems));
    append(at, played->members.items, BYTES_OF(played->members));
    return self;
}

static void become_client(void *argument) {
    const stage *self = argument;
    server_play(self->player, self->played, self->shared);
}

static bool judge(const program *played, const reading *readings, round_reply *said) {
    const mark *missed = first_missed_mark(played, readings);
    if (!missed) return true;
    if (missed->check)
        snprintf(said->message, sizeof said->message, "wrong tally after frame %u: %s differs",
                 missed->frame, missed->check);
    else
        snprintf(said->message, sizeof said->message, "wrong tally in frame %u, in its %s",
                 missed->frame + 1, phase_name(missed->phase));
    said->verdict = VERDICT_FAIL;
    return false;
}

static void add_up(const program *played, const reading *readings, play_result *result) {
    const size_t frames = played->live.count;
    result->frames.items = xcalloc(frames, sizeof *result->frames.items);
    result->frames.count = result->frames.capacity = frames;
    for (size_t i = 1; i < played->marks.count; i++) {
        const mark *stretch = &played->marks.items[i];
        if (stretch->phase == PHASE_UNTIMED) continue;
        const reading *end = &readings[i], *start = end - 1;
        const double ns = (double)(end->ns - start->ns);
        played_frame *frame = &result->frames.items[stretch->frame];
        frame->ns += ns;
        if (end->resident_bytes > frame->resident_bytes)
            frame->resident_bytes = end->resident_bytes;
        result->worst_ns = fmax(result->worst_ns, frame->ns);
        result->phase_ns[stretch->phase] += ns / (double)frames;
        result->reply.allocations +=
            (double)(end->allocations - start->allocations) / (double)frames;
        result->total_ns = (double)end->ns;
        result->allocations = end->allocations;
    }
}

static void conclude(const stage *self, metric chosen, play_result *result) {
    round_reply *said = &result->reply;
    if (said->verdict != VERDICT_PASS || !judge(self->played, self->shared->readings, said)) return;
    add_up(self->played, self->shared->readings, result);
    result->peak_bytes = self->shared->peak_bytes;
    if (chosen == METRIC_ALLOCATIONS) said->figure = said->allocations;
    for (int i = 0; chosen == METRIC_TIME && i < PHASE_COUNT; i++)
        said->figure += result->phase_ns[i];
}

play_result play_program(const library *player, const program *played, play_settings settings) {
    stage self = stage_new(player, played, settings);
    play_result result = {0};
    self.shared->reply.operations = played->live.count;
    recycle_pages_for(played->entities);
    if (player->piped) {
        isolate_result ended = isolate_run(become_client, &self, settings.caps);
        result.reply = launch_reply(&self.shared->reply, &ended);
        isolate_result_free(&ended);
    } else {
        result.reply = launch_program("game-player", self.file, &self.shared->request,
                                      &self.shared->reply, settings.caps);
    }
    conclude(&self, settings.metric, &result);
    munmap(self.shared, self.size);
    close(self.file);
    return result;
}

void play_result_free(play_result *result) {
    array_free(&result->frames);
}

isolate_caps play_caps(const library *player, const program *played) {
    enum { SERVER_SLOWDOWN = 10 };
    double work = (double)played->word_count;
    for (size_t i = 0; i < played->live.count; i++) work += played->live.items[i];
    return (isolate_caps){.seconds = 60 + work / 1e6 * (player->piped ? SERVER_SLOWDOWN : 1),
                          .resident_bytes = machine_usable_bytes()};
}
