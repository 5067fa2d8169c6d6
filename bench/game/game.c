#include "bench/game/game.h"

#include <math.h>

#include "common/numbers.h"
#include "common/random.h"

enum { ROUNDINGS_SHOWN = 6 };

uint32_t game_size_class(uint32_t size) {
    uint32_t rounded = size ? sizeof(uint32_t) : 0;
    while (rounded < size) rounded *= 2;
    return rounded;
}

void game_note_sizes(game *self) {
    text_buffer note = {0};
    size_t rounded = 0;
    for (size_t i = 0; i < self->components.count; i++) {
        const game_component *each = &self->components.items[i];
        if (game_size_class(each->size) == each->size || ++rounded > ROUNDINGS_SHOWN) continue;
        text_format(&note, "%s %s from %u to %u bytes",
                    note.length ? "," : "Sizes are rounded up, alike for every library:",
                    each->name, each->size, game_size_class(each->size));
    }
    if (rounded > ROUNDINGS_SHOWN) text_format(&note, ", and %zu more", rounded - ROUNDINGS_SHOWN);
    if (rounded) array_push(&self->notes, xformat("%s.", note.bytes));
    text_free(&note);
}

lab_frame game_demand(const game_kind *kind, int64_t frame) {
    const int64_t length = (int64_t)kind->live.frames.count;
    return length ? kind->live.frames.items[(frame % length + length) % length] : (lab_frame){0};
}

uint64_t game_system_copies(const game *self, const game_system *system) {
    uint64_t copies = self->components.items[system->reads].count;
    for (size_t i = 0; i < system->with.count && copies <= UINT32_MAX; i++)
        copies *= self->components.items[system->with.items[i]].count;
    return copies;
}

/* An entity and its descendants. */
typedef struct family {
    double size;
    double births; /* each frame, as descendants come to the end of their lifetimes */
} family;

static double turnover(const game_kind *kind, family own) {
    return own.births + (kind->lifetime ? own.size / kind->lifetime : 0);
}

static family family_of(const game *self, uint32_t kind, family *known) {
    if (known[kind].size > 0) return known[kind];
    family own = {.size = 1};
    for (size_t i = 0; i < self->kinds.items[kind].children.count; i++) {
        const game_brood *brood = &self->kinds.items[kind].children.items[i];
        const family below = family_of(self, brood->kind, known);
        const double count = ((double)brood->fewest + brood->most) / 2;
        own.size += count * below.size;
        own.births += count * turnover(&self->kinds.items[brood->kind], below);
    }
    return known[kind] = own;
}

static double sum_of_shares(const chore_array *chores) {
    double sum = 0;
    for (size_t i = 0; i < chores->count; i++) sum += chores->items[i].share;
    return sum;
}

game_extent game_measure(const game *self) {
    enum { WORD = sizeof(uint32_t), STEP = 3 * WORD };
    family *known = xcalloc(self->kinds.count, sizeof *known);
    double changed = sum_of_shares(&self->toggles) + self->reparented, systems = 0;
    for (size_t i = 0; i < self->relations.count; i++)
        changed += self->relations.items[i].retargeted;
    for (size_t i = 0; i < self->systems.count; i++)
        systems += (double)game_system_copies(self, &self->systems.items[i]);
    const double looked_up = sum_of_shares(&self->lookups) + (double)self->relations.count;

    game_extent extent = {0};
    const int64_t first = -(int64_t)self->age;
    for (int64_t frame = first; frame < self->frames; frame++) {
        double live = 0, births = 0;
        for (uint32_t k = 0; k < self->kinds.count; k++) {
            const game_kind *kind = &self->kinds.items[k];
            const family own = family_of(self, k, known);
            const lab_frame now = game_demand(kind, frame);
            const double kept = frame == first || now.reset ? 0 : game_demand(kind, frame - 1).live;
            live += now.live * own.size;
            births += (fmax(0, now.live - kept) + now.replaced) * own.size;
            births += now.live * turnover(kind, own);
        }
        extent.peak = fmax(extent.peak, live);
        extent.program_bytes += births * (sizeof(ecsuite_game_birth) + WORD) +
                                live * changed * sizeof(ecsuite_game_change);
        if (frame < 0) continue;
        extent.entity_frames += live;
        extent.program_bytes += live * looked_up * WORD + systems * STEP;
    }
    free(known);
    return extent;
}

bool game_has_links(const game *self) {
    for (size_t i = 0; i < self->kinds.count; i++)
        if (self->kinds.items[i].children.count) return true;
    return self->relations.count > 0;
}

char *game_summary(const game *self) {
    uint64_t systems = 0;
    for (size_t i = 0; i < self->systems.count; i++)
        systems += game_system_copies(self, &self->systems.items[i]);
    text_buffer text = {0};
    text_append(&text, format_amount(self->frames, "frame").text);
    if (self->age) text_format(&text, " after %s of ageing", format_grouped(self->age).text);
    text_format(&text, ", up to %s, %s, %s",
                format_amount((uint64_t)llround(game_measure(self).peak), "entity").text,
                format_amount(self->type_count, "type").text,
                format_amount(systems, "system").text);
    return text_take(&text);
}

static void mix(uint64_t *digest, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        *digest = rng_stream(*digest, bits).state;
    }
}

#define MIX(digest, ...) mix(digest, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

static void mix_kind(uint64_t *digest, const game_kind *kind) {
    MIX(digest, kind->lifetime, kind->has.count, kind->children.count, kind->live.frames.count);
    for (size_t i = 0; i < kind->has.count; i++)
        MIX(digest, kind->has.items[i].component, kind->has.items[i].share);
    for (size_t i = 0; i < kind->children.count; i++) {
        const game_brood *brood = &kind->children.items[i];
        MIX(digest, brood->kind, brood->fewest, brood->most);
    }
    for (size_t i = 0; i < kind->live.frames.count; i++) {
        const lab_frame *frame = &kind->live.frames.items[i];
        MIX(digest, frame->live, frame->replaced, frame->reset);
    }
}

static void mix_numbers(uint64_t *digest, const number_array *numbers) {
    MIX(digest, numbers->count);
    for (size_t i = 0; i < numbers->count; i++) MIX(digest, numbers->items[i]);
}

static void mix_chores(uint64_t *digest, const chore_array *chores) {
    MIX(digest, chores->count);
    for (size_t i = 0; i < chores->count; i++)
        MIX(digest, chores->items[i].component, chores->items[i].kind, chores->items[i].share);
}

uint64_t game_digest(const game *self) {
    uint64_t digest = 0;
    MIX(&digest, self->frames, self->age, self->reparented, self->components.count,
        self->kinds.count, self->relations.count, self->systems.count);
    for (size_t i = 0; i < self->components.count; i++) {
        const game_component *each = &self->components.items[i];
        MIX(&digest, game_size_class(each->size), each->count, each->churns, each->disables);
    }
    for (size_t i = 0; i < self->kinds.count; i++) mix_kind(&digest, &self->kinds.items[i]);
    for (size_t i = 0; i < self->relations.count; i++) {
        const game_relation *each = &self->relations.items[i];
        MIX(&digest, each->from, each->to, each->retargeted);
    }
    for (size_t i = 0; i < self->systems.count; i++) {
        MIX(&digest, self->systems.items[i].reads);
        mix_numbers(&digest, &self->systems.items[i].with);
        mix_numbers(&digest, &self->systems.items[i].without);
    }
    mix_chores(&digest, &self->toggles);
    mix_chores(&digest, &self->lookups);
    return digest;
}

void game_free(game *self) {
    for (size_t i = 0; i < self->components.count; i++) free(self->components.items[i].name);
    for (size_t i = 0; i < self->relations.count; i++) free(self->relations.items[i].name);
    for (size_t i = 0; i < self->kinds.count; i++) {
        game_kind *kind = &self->kinds.items[i];
        free(kind->name);
        array_free(&kind->has);
        array_free(&kind->children);
        trace_free(&kind->live);
    }
    for (size_t i = 0; i < self->systems.count; i++) {
        array_free(&self->systems.items[i].with);
        array_free(&self->systems.items[i].without);
    }
    array_free(&self->components);
    array_free(&self->kinds);
    array_free(&self->relations);
    array_free(&self->systems);
    array_free(&self->toggles);
    array_free(&self->lookups);
    string_array_free(&self->notes);
    free(self->name);
    *self = (game){0};
}
