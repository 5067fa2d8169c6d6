#include "bench/contest.h"

#include <math.h>
#include <string.h>

#include "bench/game/basics.h"
#include "bench/game/named.h"

enum { LARGE_ENTITIES = 1000000 };

static bool is_chosen(const bench_arguments *arguments, const workload *work) {
    const string_array *names = &arguments->workloads;
    if (names->count == 0 && arguments->games_named) return false;
    if (names->count == 0)
        return arguments->metric == METRIC_TIME || work->quantity != QUANTITY_LONGEST_TICK;
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], work->name) == 0 ||
            (work->comes_with && strcmp(names->items[i], work->comes_with) == 0))
            return true;
    return false;
}

static uint64_t size_for(const bench_arguments *arguments, const workload *work, uint64_t asked) {
    const bool insisted = arguments->sizes_named && arguments->workloads.count > 0;
    return work->stays_small && !insisted && asked > work->own_entities ? work->own_entities
                                                                        : asked;
}

static void add_size(count_array *sizes, uint64_t size) {
    for (size_t i = 0; i < sizes->count; i++)
        if (sizes->items[i] == size) return;
    array_push(sizes, size);
}

static count_array sizes_for(const bench_arguments *arguments, const workload *work) {
    count_array sizes = {0};
    if (arguments->usual_sizes && work->own_entities) {
        array_push(&sizes, work->own_entities);
        return sizes;
    }
    const bool small_only = arguments->usual_sizes && !arguments->full &&
                            arguments->workloads.count == 0 && !work->size_matters;
    for (size_t i = 0; i < (small_only ? 1 : arguments->sizes.count); i++) {
        add_size(&sizes, size_for(arguments, work, arguments->sizes.items[i]));
        if (i == 0 && arguments->usual_sizes && arguments->workloads.count == 0 &&
            work->also_entities)
            array_push(&sizes, work->also_entities);
    }
    return sizes;
}

/* Why the library cannot take part, where that is known without running it; else null. */
static const char *obstacle(const contest *current, const library *player) {
    if (!current->game && player->has_loops) return NULL;
    if (!player->claims.games.plays) return "its adapter has no steps for games";
    if (!current->game && !basics_include(current->work))
        return "the workload is not made of the steps of games";
    if (player->piped && current->metric != METRIC_TIME) return "a server can only be timed";
    if (player->piped && strcmp(current->allocator, "glibc") != 0)
        return "a server has its runtime's allocator";
    return NULL;
}

static void enter(const bench_arguments *arguments, contest *current, const library *player) {
    const bool named = arguments->adapters.count > 0 && !player->is_brought_along;
    const char *reason = obstacle(current, player);
    const bool too_slow = player->piped && !current->game && !arguments->sizes_named &&
                          current->entities > arguments->sizes.items[0];
    if (too_slow || (reason && !named)) return;
    array_push(&current->entries,
               (entry){.library = player,
                       .verdict = reason ? VERDICT_UNSUPPORTED : VERDICT_PASS,
                       .rounds = player->piped ? arguments->rounds_if_slow : current->rounds,
                       .message = reason ? xstrdup(reason) : NULL});
}

static void plan(const bench_arguments *arguments, const library_array *libraries, contest made,
                 contest_array *contests) {
    const bool slow = made.entities >= LARGE_ENTITIES || (made.work && made.work->slow);
    made.rounds = slow ? arguments->rounds_if_slow : arguments->rounds;
    for (size_t a = 0; a < arguments->allocators.count; a++) {
        contest each = made;
        each.allocator = arguments->allocators.items[a];
        for (size_t i = 0; i < libraries->count; i++) enter(arguments, &each, &libraries->items[i]);
        if (each.entries.count == 0) continue;
        each.name =
            each.game ? xformat(GAME_PREFIX "%s", each.game->name) : xstrdup(each.work->name);
        array_push(contests, each);
    }
}

contest_array contests_plan(const bench_arguments *arguments, const library_array *libraries) {
    contest_array contests = {0};
    for (const workload *work = workloads; work < workloads + workload_count; work++) {
        if (!is_chosen(arguments, work)) continue;
        /* Memory is bytes, whatever is counted for the rest. */
        const metric chosen = workload_is_in_bytes(work) ? METRIC_TIME : arguments->metric;
        count_array sizes = sizes_for(arguments, work);
        for (size_t s = 0; s < sizes.count; s++)
            plan(arguments, libraries,
                 (contest){.work = work, .entities = (uint32_t)sizes.items[s], .metric = chosen},
                 &contests);
        array_free(&sizes);
    }
    for (size_t i = 0; i < arguments->games.count; i++) {
        const game *played = &arguments->games.items[i];
        const uint32_t peak = (uint32_t)llround(game_measure(played).peak);
        plan(arguments, libraries,
             (contest){.game = played, .entities = peak, .metric = arguments->metric}, &contests);
    }
    return contests;
}

static void drop_samples(entry *self) {
    array_free(&self->samples);
    array_free(&self->worst_us);
    array_free(&self->peak_bytes);
    for (int i = 0; i < PHASE_COUNT; i++) array_free(&self->phase_us[i]);
}

void contests_free(contest_array *contests) {
    for (size_t c = 0; c < contests->count; c++) {
        contest *each = &contests->items[c];
        for (size_t e = 0; e < each->entries.count; e++) {
            drop_samples(&each->entries.items[e]);
            free(each->entries.items[e].message);
        }
        array_free(&each->entries);
        program_free(each->steps);
        free(each->name);
    }
    array_free(contests);
}

void entry_record(entry *self, const round_reply *answer) {
    self->verdict = answer->verdict;
    if (answer->verdict == VERDICT_PASS) {
        array_push(&self->samples, answer->figure);
        self->allocations = answer->allocations;
    } else {
        /* One wrong round discredits the earlier ones too. */
        drop_samples(self);
        self->message = xstrdup(answer->message);
    }
}

void entry_record_game(entry *self, metric chosen, const play_result *result) {
    round_reply answer = result->reply;
    if (chosen == METRIC_TIME) answer.figure /= 1000;
    array_push(&self->worst_us, result->worst_ns / 1000);
    array_push(&self->peak_bytes, (double)result->peak_bytes);
    for (int i = 0; i < PHASE_COUNT; i++)
        array_push(&self->phase_us[i], result->phase_ns[i] / 1000);
    entry_record(self, &answer);
}

const char *entry_note(const contest *current, const entry *self) {
    const char *note = self->library->claims.games.relations_note;
    const bool matters = current->game && game_has_links(current->game);
    return matters && *note && self->verdict == VERDICT_PASS ? note : NULL;
}

const char *contest_unit(const contest *self) {
    if (self->metric != METRIC_TIME) return metric_name(self->metric);
    if (self->game) return "us";
    if (workload_is_in_bytes(self->work)) return "bytes";
    return self->work->quantity == QUANTITY_LONGEST_TICK ? "us" : "ns";
}

const char *verdict_name(verdict outcome) {
    switch (outcome) {
    case VERDICT_PASS: return "pass";
    case VERDICT_FAIL: return "fail";
    case VERDICT_UNSUPPORTED: return "unsupported";
    case VERDICT_CRASH: return "crash";
    case VERDICT_TIMEOUT: return "timeout";
    default: return "error";
    }
}
