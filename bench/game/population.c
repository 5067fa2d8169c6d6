#include "bench/game/population.h"

enum { DEPTHS = ECSUITE_GAME_MOST_DEPTH + 1, FIRST_ROOM = 64 };
/* Small, so that sums stay exact in floats through long games. */
enum { PLACES = 4096, SPEEDS = 4, VALUES = 7 };

static roster *rosters_new(size_t count, roster_sort sort) {
    roster *made = xcalloc(count, sizeof *made);
    for (size_t i = 0; i < count; i++) made[i].sort = sort;
    return made;
}

static void rosters_free(roster *rosters, size_t count) {
    for (size_t i = 0; i < count; i++) array_free(&rosters[i].members);
    free(rosters);
}

static void grow(population *self) {
    const size_t old = self->room, room = old ? old * 2 : FIRST_ROOM;
    self->gains = xreallocarray(self->gains, room, sizeof *self->gains);
    self->values = xreallocarray(self->values, room, sizeof *self->values);
    for (uint32_t i = 0; i < self->relation_count; i++)
        self->targets[i] = xreallocarray(self->targets[i], room, sizeof(individual));
    for (uint32_t i = 0; i < self->type_count; i++) {
        self->holders[i] = xreallocarray(self->holders[i], room / 64, sizeof(uint64_t));
        memset(self->holders[i] + old / 64, 0, (room - old) / 8);
    }
    self->room = room;
}

population population_new(const game *played) {
    population self = {
        .holders = xcalloc(played->type_count, sizeof(uint64_t *)),
        .type_count = played->type_count,
        .relation_count = (uint32_t)played->relations.count,
        .kind_count = (uint32_t)played->kinds.count,
        .children.sort = ROSTER_CHILDREN,
        .kinds = rosters_new(played->kinds.count, ROSTER_KIND),
        .peers = rosters_new(played->kinds.count * DEPTHS, ROSTER_PEERS),
    };
    grow(&self);
    return self;
}

void population_free(population *self) {
    for (uint32_t i = 0; i < self->type_count; i++) free(self->holders[i]);
    for (uint32_t i = 0; i < self->relation_count; i++) free(self->targets[i]);
    free(self->holders);
    free(self->gains);
    free(self->values);
    array_free(&self->entities);
    array_free(&self->free_numbers);
    array_free(&self->all.members);
    array_free(&self->children.members);
    rosters_free(self->kinds, self->kind_count);
    rosters_free(self->peers, (size_t)self->kind_count * DEPTHS);
}

static void seat(population *self, roster *in, size_t place, uint32_t number) {
    in->members.items[place] = number;
    self->entities.items[number].places[in->sort] = (uint32_t)place;
}

static void join(population *self, roster *in, uint32_t number) {
    array_push(&in->members, number);
    seat(self, in, in->members.count - 1, number);
}

static void leave(population *self, roster *in, uint32_t number) {
    const uint32_t last = in->members.items[--in->members.count];
    seat(self, in, self->entities.items[number].places[in->sort], last);
}

roster *population_peers(const population *self, uint32_t number) {
    const inhabitant *one = &self->entities.items[number];
    return &self->peers[one->kind * DEPTHS + one->depth];
}

static void for_each_roster(population *self, uint32_t number,
                            void (*change)(population *, roster *, uint32_t)) {
    const inhabitant *one = &self->entities.items[number];
    change(self, &self->all, number);
    change(self, &self->kinds[one->kind], number);
    change(self, population_peers(self, number), number);
    if (one->depth) change(self, &self->children, number);
}

size_t population_draw(population *self, roster *from, double share, rng *random) {
    const size_t all = from->members.count;
    /* Rounded by chance, so that a small share of few entities still comes to something. */
    size_t count = (size_t)(share * (double)all + rng_unit(random));
    if (count > all) count = all;
    for (size_t i = 0; i < count; i++) {
        const size_t other = i + rng_below(random, all - i);
        const uint32_t drawn = from->members.items[other];
        seat(self, from, other, from->members.items[i]);
        seat(self, from, i, drawn);
    }
    return count;
}

static void attach(inhabitant *entities, uint32_t child, uint32_t parent) {
    const uint32_t next = entities[parent].first_child;
    entities[child].parent = parent;
    entities[child].previous_sibling = GAME_NONE;
    entities[child].next_sibling = next;
    if (next != GAME_NONE) entities[next].previous_sibling = child;
    entities[parent].first_child = child;
}

static void detach(inhabitant *entities, uint32_t child) {
    const uint32_t next = entities[child].next_sibling, previous = entities[child].previous_sibling;
    if (next != GAME_NONE) entities[next].previous_sibling = previous;
    if (previous != GAME_NONE)
        entities[previous].next_sibling = next;
    else
        entities[entities[child].parent].first_child = next;
}

static uint32_t take_number(population *self) {
    if (self->free_numbers.count) return self->free_numbers.items[--self->free_numbers.count];
    if (self->entities.count == self->room) grow(self);
    array_push(&self->entities, (inhabitant){0});
    return (uint32_t)self->entities.count - 1;
}

ecsuite_game_birth population_spawn(population *self, uint32_t kind, uint32_t parent, rng *random) {
    const uint32_t number = take_number(self);
    inhabitant *one = &self->entities.items[number];
    *one = (inhabitant){.serial = ++self->births,
                        .moves_at_birth = self->moves,
                        .parent = GAME_NONE,
                        .first_child = GAME_NONE,
                        .kind = (uint16_t)kind};
    for (int axis = 0; axis < 3; axis++) {
        one->position[axis] = (uint16_t)rng_below(random, PLACES);
        one->velocity[axis] = (uint8_t)(1 + rng_below(random, SPEEDS));
    }
    self->values[number] = (uint8_t)(1 + rng_below(random, VALUES));
    self->gains[number] = 0;
    for (uint32_t i = 0; i < self->relation_count; i++) self->targets[i][number] = (individual){0};
    if (parent != GAME_NONE) {
        one->depth = self->entities.items[parent].depth + 1;
        attach(self->entities.items, number, parent);
    }
    for_each_roster(self, number, join);
    return (ecsuite_game_birth){number,
                                one->depth ? parent : 0,
                                self->values[number],
                                {one->position[0], one->position[1], one->position[2]},
                                {one->velocity[0], one->velocity[1], one->velocity[2]}};
}

void population_destroy(population *self, uint32_t number, number_array *dead) {
    inhabitant *one = &self->entities.items[number];
    while (one->first_child != GAME_NONE) population_destroy(self, one->first_child, dead);
    if (one->depth) detach(self->entities.items, number);
    for_each_roster(self, number, leave);
    one->serial = 0;
    array_push(&self->free_numbers, number);
    array_push(dead, number);
}

void population_reparent(population *self, uint32_t child, uint32_t parent) {
    detach(self->entities.items, child);
    attach(self->entities.items, child, parent);
}

uint64_t population_run(population *self, const ecsuite_game_system *system, bool reads_a_tag) {
    uint64_t matches = 0;
    const uint64_t *read = self->holders[system->reads];
    for (size_t word = 0; word * 64 < self->entities.count; word++) {
        uint64_t bits = read[word];
        for (size_t i = 0; bits && i < system->with.count; i++)
            bits &= self->holders[system->with.items[i]][word];
        for (size_t i = 0; bits && i < system->without.count; i++)
            bits &= ~self->holders[system->without.items[i]][word];
        for (; bits; bits &= bits - 1, matches++) {
            const size_t number = word * 64 + (size_t)__builtin_ctzll(bits);
            self->gains[number] += reads_a_tag ? 1 : self->values[number];
        }
    }
    return matches;
}

static uint64_t moved(const population *self, const inhabitant *one, int axis) {
    return one->position[axis] +
           (uint64_t)one->velocity[axis] * (self->moves - one->moves_at_birth);
}

uint64_t population_sum(const population *self, uint32_t number) {
    const inhabitant *one = &self->entities.items[number];
    uint64_t sum = moved(self, one, 0) + moved(self, one, 1) + self->gains[number];
    for (; one->depth; one = &self->entities.items[one->parent]) sum += one->velocity[2];
    return sum + moved(self, one, 2);
}
