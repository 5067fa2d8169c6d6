/* game-player DESCRIPTOR: plays a program once, on a plug-in. It is a program of its own so that
 * each play has a fresh heap, under the allocator that was asked for. */
#include <sys/mman.h>
#include <unistd.h>

#include "bench/child.h"
#include "bench/game/shared_play.h"
#include "bench/gauges.h"
#include "bench/pages.h"
#include "common/clock.h"
#include "common/resident.h"

typedef struct player {
    shared_play *shared;
    const ecsuite_game_steps *steps;
    void *world;
    allocation_gauge *allocations;
    reading start;
    uint32_t digest;
    uint64_t readings_taken;
    bool counting_instructions;
} player;

static ecsuite_game unpack_game(const shared_play *shared) {
    ecsuite_game unpacked = shared->game;
    unpacked.types = (const void *)(shared->readings + shared->reading_count);
    const program_shape *shapes = (const void *)(unpacked.types + unpacked.type_count);
    const program_system *systems = (const void *)(shapes + unpacked.shape_count);
    const uint32_t *members = (const void *)(systems + unpacked.system_count);

    ecsuite_game_shape *shape = outside_heap(unpacked.shape_count, sizeof *shape);
    unpacked.shapes = shape;
    for (uint32_t i = 0; i < unpacked.shape_count; i++)
        shape[i] = (ecsuite_game_shape){types_in(members, shapes[i].types), shapes[i].depth};
    ecsuite_game_system *system = outside_heap(unpacked.system_count, sizeof *system);
    unpacked.systems = system;
    for (uint32_t i = 0; i < unpacked.system_count; i++)
        system[i] = (ecsuite_game_system){types_in(members, systems[i].with),
                                          types_in(members, systems[i].without), systems[i].reads};
    unpacked.handles = outside_heap(unpacked.entities, sizeof *unpacked.handles);
    memset(unpacked.handles, 0, unpacked.entities * sizeof *unpacked.handles);
    return unpacked;
}

static void count_instructions(player *self, bool wanted) {
    if (self->shared->request.metric != METRIC_INSTRUCTIONS) return;
    if (wanted) gauge_instructions_prepare();
    if (wanted != self->counting_instructions) gauge_instructions_toggle();
    self->counting_instructions = wanted;
}

static void take_reading(player *self) {
    shared_play *shared = self->shared;
    reading *taken = &shared->readings[self->readings_taken++];
    taken->ns = clock_ns() - self->start.ns;
    taken->digest = self->digest;
    if (self->allocations) taken->allocations = self->allocations() - self->start.allocations;
    if (shared->surveys) {
        const uint64_t now = resident_of(getpid()).now, before = self->start.resident_bytes;
        taken->resident_bytes = now > before ? now - before : 0;
    }
    count_instructions(self, self->readings_taken < shared->reading_count && taken[1].timed);
}

static void take_step(player *self, step which, uint32_t argument, const void *items,
                      uint32_t count) {
    const ecsuite_game_steps *steps = self->steps;
    void *world = self->world;
    uint64_t tally = 0;
    switch (which) {
    case STEP_CLOCK: take_reading(self); return;
    case STEP_SPAWN: steps->spawn(world, argument, items, count); return;
    case STEP_DESTROY: steps->destroy(world, argument, items, count); return;
    case STEP_ADD: steps->add(world, argument, items, count); return;
    case STEP_REMOVE: steps->remove(world, argument, items, count); return;
    case STEP_REPARENT: steps->reparent(world, items, count); return;
    case STEP_RETARGET: steps->retarget(world, argument, items, count); return;
    case STEP_END_FRAME:
        if (steps->end_frame) steps->end_frame(world);
        return;
    case STEP_RESERVE:
        if (argument) steps->reserve(world, argument);
        return;
    case STEP_MOVE: tally = steps->move(world); break;
    case STEP_RUN_SYSTEM: tally = steps->run_system(world, argument); break;
    case STEP_LOOK_UP: tally = steps->look_up(world, items, count); break;
    case STEP_READ: tally = steps->read(world, argument, items, count); break;
    case STEP_PROPAGATE: tally = steps->propagate(world); break;
    case STEP_FOLLOW: tally = steps->follow(world, argument, items, count); break;
    }
    self->digest = digest_after(self->digest, tally);
}

static const char *obstacle(const ecsuite_game_steps *steps, const ecsuite_game *played) {
    if (played->depth && !(steps->reparent && steps->propagate))
        return "it has no steps for children";
    if (played->relations && !(steps->retarget && steps->follow))
        return "it has no steps for relations";
    return NULL;
}

int main(int argc, char **argv) {
    shared_play *shared = child_shared_results("bench", sizeof *shared, argc, argv);
    round_reply *reply = &shared->reply;
    child_confirm_instruments(&shared->request, reply);
    problem why;
    player self = {.shared = shared,
                   .steps = child_extension(shared->request.plugin, ECSUITE_GAME, &why),
                   .allocations = gauge_allocations()};
    if (!self.steps) round_end(reply, VERDICT_CRASH, "%s", why.message);

    /* The suite's own pages are touched first, to keep them out of the times and the peak. */
    const ecsuite_game played = unpack_game(shared);
    const uint32_t *words = mmap(NULL, shared->word_count * sizeof *words, PROT_READ,
                                 MAP_SHARED | MAP_POPULATE, shared->program_file, 0);
    if (words == MAP_FAILED) round_end(reply, VERDICT_ERROR, "cannot map the game's steps");
    for (uint64_t i = 0; i < shared->reading_count; i++) shared->readings[i].ns = 0;
    self.start = (reading){.allocations = self.allocations ? self.allocations() : 0,
                           .resident_bytes = resident_of(getpid()).now};
    self.start.ns = clock_ns();

    const char *reason = obstacle(self.steps, &played);
    if (!reason) reason = self.steps->open(&played, &self.world);
    if (reason) round_end(reply, VERDICT_UNSUPPORTED, "%s", reason);
    for (const uint32_t *at = words, *end = words + shared->word_count; at < end;) {
        const uint32_t *items = at + STEP_HEADER_WORDS;
        take_step(&self, at[0], at[1], items, at[2]);
        at = items + at[2] * step_item_words(at[0]);
    }

    const uint64_t peak = resident_of(getpid()).peak;
    shared->peak_bytes = peak > self.start.resident_bytes ? peak - self.start.resident_bytes : 0;
    round_end(reply, VERDICT_PASS, "%s", "");
}
