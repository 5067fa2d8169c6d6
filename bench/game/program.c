#include "bench/game/program.h"

#include <errno.h>
#include <unistd.h>

#include "common/files.h"
#include "common/memory_file.h"
#include "common/random.h"

enum { WORDS_A_WRITE = 1 << 16 };

const char *phase_name(phase which) {
    static const char *const names[] = {"spawning", "systems",   "toggles",
                                        "lookups",  "hierarchy", "set-up"};
    return names[which];
}

program *program_new(void) {
    program *self = xcalloc(1, sizeof *self);
    self->file = memory_file(0);
    return self;
}

void program_free(program *self) {
    if (!self) return;
    close(self->file);
    array_free(&self->marks);
    array_free(&self->reserves);
    array_free(&self->live);
    array_free(&self->types);
    array_free(&self->shapes);
    array_free(&self->systems);
    array_free(&self->members);
    array_free(&self->unwritten);
    number_map_free(&self->shape_numbers);
    free(self);
}

type_span program_span(program *self, const uint32_t *types, size_t count) {
    const type_span span = {(uint32_t)self->members.count, (uint32_t)count};
    for (size_t i = 0; i < count; i++) array_push(&self->members, types[i]);
    return span;
}

static bool is_shape(const program *self, const program_shape *shape, const uint32_t *types,
                     size_t count, uint32_t depth) {
    if (shape->depth != depth || shape->types.count != count) return false;
    for (size_t i = 0; i < count; i++)
        if (self->members.items[shape->types.first + i] != types[i]) return false;
    return true;
}

uint32_t program_shape_number(program *self, const uint32_t *types, size_t count, uint32_t depth) {
    uint64_t hash = depth;
    for (size_t i = 0; i < count; i++) hash = rng_stream(hash, types[i]).state;
    uint64_t key = number_map_first_key(hash);
    for (const size_t *known; (known = number_map_find(&self->shape_numbers, key));
         key = number_map_next_key(key))
        if (is_shape(self, &self->shapes.items[*known], types, count, depth))
            return (uint32_t)*known;
    number_map_put(&self->shape_numbers, key, self->shapes.count);
    array_push(&self->shapes, (program_shape){program_span(self, types, count), depth});
    if (depth > self->depth) self->depth = depth;
    return (uint32_t)self->shapes.count - 1;
}

static void write_out(program *self) {
    if (!write_all(self->file, self->unwritten.items, self->unwritten.count * sizeof(uint32_t)))
        fatal_broken("cannot keep the game's steps: %s", strerror(errno));
    self->unwritten.count = 0;
}

static void append(program *self, const void *words, size_t count) {
    array_reserve(&self->unwritten, self->unwritten.count + count);
    memcpy(self->unwritten.items + self->unwritten.count, words, count * sizeof(uint32_t));
    self->unwritten.count += count;
    self->word_count += count;
    if (self->unwritten.count >= WORDS_A_WRITE) write_out(self);
}

void program_step(program *self, step which, uint32_t argument) {
    append(self, (uint32_t[]){which, argument, 0}, STEP_HEADER_WORDS);
}

void program_batch(program *self, step which, uint32_t argument, const void *items, size_t count) {
    if (count == 0) return;
    append(self, (uint32_t[]){which, argument, (uint32_t)count}, STEP_HEADER_WORDS);
    append(self, items, count * step_item_words(which));
}

void program_expect(program *self, uint64_t tally) {
    self->digest = digest_after(self->digest, tally);
}

void program_reserve(program *self, uint32_t needed) {
    const size_t count = self->reserves.count;
    if (count && self->reserves.items[count - 1].needed >= needed) return;
    array_push(&self->reserves,
               (reserve_point){self->word_count + 1, needed, (uint32_t)self->live.count});
    program_step(self, STEP_RESERVE, 0);
}

void program_mark(program *self, phase which, const char *check) {
    if (self->word_count == self->words_at_mark) return;
    program_step(self, STEP_CLOCK, 0);
    self->words_at_mark = self->word_count;
    array_push(&self->marks, (mark){which, (uint32_t)self->live.count, self->digest, check});
}

void program_count_frame(program *self, uint32_t live) {
    array_push(&self->live, live);
}

void program_finish(program *self) {
    write_out(self);
    array_free(&self->unwritten);
    number_map_free(&self->shape_numbers);
}

uint32_t program_peak(const program *self) {
    return self->reserves.items[self->reserves.count - 1].needed;
}

void program_set_capacity(const program *self, const reserve_point *point, uint32_t capacity) {
    const off_t offset = (off_t)(point->word * sizeof capacity);
    if (pwrite(self->file, &capacity, sizeof capacity, offset) != sizeof capacity)
        fatal_broken("cannot change the game's steps: %s", strerror(errno));
}
