#include "bench/game/compile.h"

#include "bench/game/script.h"
#include "common/interrupt.h"

/* Floats hold every whole number below this. */
enum { EXACT_BOUND = 1 << 24 };
/* A tally is a sum, in which two errors may cancel. So the last checks take few at a time. */
enum { CHECKED_AT_ONCE = 16 };

typedef ARRAY(ecsuite_game_change) change_array;

/* Entities that are to be sorted into a batch for each type. */
typedef struct pick {
    uint32_t type, turn, entity;
} pick;

typedef ARRAY(pick) pick_array;

static void declare_types(script *self) {
    const game *played = self->game;
    for (uint32_t c = 0; c < played->components.count; c++) {
        const game_component *each = &played->components.items[c];
        uint32_t flags = each->churns ? ECSUITE_GAME_CHURNS : 0;
        for (size_t i = 0; i < played->toggles.count; i++)
            if (played->toggles.items[i].component == c)
                flags |= ECSUITE_GAME_TOGGLED | (each->disables ? ECSUITE_GAME_SWITCHED : 0);
        for (uint32_t i = 0; i < each->count; i++) {
            array_push(&self->program->types,
                       (ecsuite_game_type){game_size_class(each->size), flags});
            if (flags & ECSUITE_GAME_TOGGLED)
                array_push(&self->toggled_types, each->first_type + i);
        }
    }
}

/* Reads one digit of a number that counts through the types of each group in turn. */
static uint32_t take_type(const game_component *group, uint64_t *copy) {
    const uint32_t type = group->first_type + (uint32_t)(*copy % group->count);
    *copy /= group->count;
    return type;
}

static void declare_system(script *self, const game_system *system) {
    const game_component *components = self->game->components.items;
    uint32_t with[ECSUITE_GAME_MOST_WITH], without[ECSUITE_GAME_MOST_WITHOUT], excluded = 0;
    for (size_t i = 0; i < system->without.count; i++) {
        const game_component *group = &components[system->without.items[i]];
        for (uint32_t t = 0; t < group->count; t++) without[excluded++] = group->first_type + t;
    }
    program_system made = {.without = program_span(self->program, without, excluded)};
    for (uint64_t copy = 0; copy < game_system_copies(self->game, system); copy++) {
        uint64_t digits = copy;
        made.reads = take_type(&components[system->reads], &digits);
        for (size_t i = 0; i < system->with.count; i++)
            with[i] = take_type(&components[system->with.items[i]], &digits);
        made.with = program_span(self->program, with, system->with.count);
        array_push(&self->program->systems, made);
    }
}

static void move(script *self) {
    self->world.moves++;
    program_step(self->program, STEP_MOVE, 0);
    program_expect(self->program, self->world.all.members.count);
}

static void run_systems(script *self) {
    program *written = self->program;
    for (uint32_t i = 0; i < written->systems.count; i++) {
        const program_system *each = &written->systems.items[i];
        const ecsuite_game_system system = {types_in(written->members.items, each->with),
                                            types_in(written->members.items, each->without),
                                            each->reads};
        program_step(written, STEP_RUN_SYSTEM, i);
        program_expect(written, population_run(&self->world, &system,
                                               written->types.items[each->reads].size == 0));
    }
}

static uint32_t any_of(script *self, const roster *candidates) {
    return candidates->members.items[rng_below(&self->random, candidates->members.count)];
}

static void reparent(script *self) {
    population *world = &self->world;
    change_array moves = {0};
    const size_t count =
        population_draw(world, &world->children, self->game->reparented, &self->random);
    for (size_t i = 0; i < count; i++) {
        const uint32_t child = world->children.members.items[i];
        const uint32_t parent =
            any_of(self, population_peers(world, world->entities.items[child].parent));
        population_reparent(world, child, parent);
        array_push(&moves, (ecsuite_game_change){child, parent});
    }
    program_batch(self->program, STEP_REPARENT, 0, moves.items, moves.count);
    array_free(&moves);
}

static void propagate(script *self) {
    if (self->program->depth == 0) return;
    program_step(self->program, STEP_PROPAGATE, 0);
    program_expect(self->program, self->world.children.members.count);
}

static void retarget(script *self, uint32_t relation, double share) {
    population *world = &self->world;
    roster *sources = &world->kinds[self->game->relations.items[relation].from];
    const roster *targets = &world->kinds[self->game->relations.items[relation].to];
    change_array changes = {0};
    const size_t count = population_draw(world, sources, share, &self->random);
    for (size_t i = 0; i < count && targets->members.count; i++) {
        const uint32_t source = sources->members.items[i], target = any_of(self, targets);
        if (target == source) continue;
        world->targets[relation][source] = population_individual(world, target);
        array_push(&changes, (ecsuite_game_change){source, target});
    }
    program_batch(self->program, STEP_RETARGET, relation, changes.items, changes.count);
    array_free(&changes);
}

static uint64_t tally_of(script *self, step which, uint32_t argument, uint32_t entity) {
    const population *world = &self->world;
    if (which == STEP_READ) {
        if (!population_holds(world, entity, argument)) return 0;
        return self->program->types.items[argument].size ? world->values[entity] : 1;
    }
    const uint64_t sum = population_sum(
        world, which == STEP_FOLLOW ? world->targets[argument][entity].number : entity);
    self->inexact |= sum >= EXACT_BOUND;
    return sum;
}

/* A step that only reads, in batches of at most `at_once`. */
static void ask(script *self, step which, uint32_t argument, const uint32_t *entities, size_t count,
                size_t at_once) {
    for (size_t first = 0; first < count; first += at_once) {
        const size_t length = count - first < at_once ? count - first : at_once;
        uint64_t tally = 0;
        for (size_t i = 0; i < length; i++)
            tally += tally_of(self, which, argument, entities[first + i]);
        program_batch(self->program, which, argument, entities + first, length);
        program_expect(self->program, tally);
    }
}

static void follow(script *self, uint32_t relation, size_t at_once) {
    const population *world = &self->world;
    const number_array *sources = &world->kinds[self->game->relations.items[relation].from].members;
    number_array aiming = {0};
    for (size_t i = 0; i < sources->count; i++)
        if (population_is_alive(world, world->targets[relation][sources->items[i]]))
            array_push(&aiming, sources->items[i]);
    ask(self, STEP_FOLLOW, relation, aiming.items, aiming.count, at_once);
    array_free(&aiming);
}

static roster *roster_for(script *self, const game_chore *chore) {
    return chore->kind == GAME_NONE ? &self->world.all : &self->world.kinds[chore->kind];
}

/* The type of the group that the entity was spawned with, or GAME_NONE. */
static uint32_t own_type(const script *self, const game_component *group, uint32_t entity) {
    const program *written = self->program;
    const type_span own = written->shapes.items[self->world.entities.items[entity].shape].types;
    for (uint32_t i = 0; i < own.count; i++) {
        const uint32_t type = written->members.items[own.first + i];
        if (type - group->first_type < group->count) return type;
    }
    return GAME_NONE;
}

static int by_type(const void *left, const void *right) {
    const pick *a = left, *b = right;
    if (a->type != b->type) return a->type < b->type ? -1 : 1;
    return (a->turn > b->turn) - (a->turn < b->turn);
}

static pick_array draw_picks(script *self, const game_chore *chore, bool toggling) {
    const game_component *group = &self->game->components.items[chore->component];
    roster *from = roster_for(self, chore);
    pick_array picks = {0};
    const size_t count = population_draw(&self->world, from, chore->share, &self->random);
    for (uint32_t turn = 0; turn < count; turn++) {
        const uint32_t entity = from->members.items[turn];
        uint32_t type = toggling && !group->disables ? GAME_NONE : own_type(self, group, entity);
        if (type == GAME_NONE && toggling && group->disables) continue;
        if (type == GAME_NONE)
            type = group->first_type + (uint32_t)rng_below(&self->random, group->count);
        array_push(&picks, (pick){type, turn, entity});
    }
    if (picks.count && group->count > 1) qsort(picks.items, picks.count, sizeof(pick), by_type);
    return picks;
}

static bool ends_batch(const pick_array *picks, size_t i) {
    return i + 1 == picks->count || picks->items[i + 1].type != picks->items[i].type;
}

static void look_up(script *self, const game_chore *chore) {
    if (chore->component == GAME_NONE) {
        roster *from = roster_for(self, chore);
        const size_t count = population_draw(&self->world, from, chore->share, &self->random);
        ask(self, STEP_LOOK_UP, 0, from->members.items, count, count);
        return;
    }
    pick_array picks = draw_picks(self, chore, false);
    number_array batch = {0};
    for (size_t i = 0; i < picks.count; i++) {
        array_push(&batch, picks.items[i].entity);
        if (!ends_batch(&picks, i)) continue;
        ask(self, STEP_READ, picks.items[i].type, batch.items, batch.count, batch.count);
        batch.count = 0;
    }
    array_free(&batch);
    array_free(&picks);
}

static void toggle(script *self, const game_chore *chore) {
    pick_array picks = draw_picks(self, chore, true);
    number_array losses = {0};
    change_array gains = {0};
    for (size_t i = 0; i < picks.count; i++) {
        const uint32_t entity = picks.items[i].entity, type = picks.items[i].type;
        const bool held = population_holds(&self->world, entity, type);
        population_set_holds(&self->world, entity, type, !held);
        if (held)
            array_push(&losses, entity);
        else
            array_push(&gains, (ecsuite_game_change){entity, self->world.values[entity]});
        if (!ends_batch(&picks, i)) continue;
        program_batch(self->program, STEP_REMOVE, type, losses.items, losses.count);
        program_batch(self->program, STEP_ADD, type, gains.items, gains.count);
        losses.count = gains.count = 0;
    }
    array_free(&losses);
    array_free(&gains);
    array_free(&picks);
}

static void load(script *self) {
    script_turn_over(self);
    /* A world that starts empty reserves before its first frame too. */
    program_reserve(self->program, 0);
    script_stagger_ages(self);
    for (uint32_t i = 0; i < self->game->relations.count; i++) retarget(self, i, 1);
}

/* A frame of ageing has only the steps that change the world's structure. */
static void age(script *self) {
    const game *played = self->game;
    reparent(self);
    for (uint32_t i = 0; i < played->relations.count; i++)
        retarget(self, i, played->relations.items[i].retargeted);
    for (size_t i = 0; i < played->toggles.count; i++) toggle(self, &played->toggles.items[i]);
    script_turn_over(self);
}

static void play(script *self) {
    const game *played = self->game;
    if (!played->only_spawns) move(self);
    run_systems(self);
    program_mark(self->program, PHASE_SYSTEMS, NULL);

    reparent(self);
    propagate(self);
    for (uint32_t i = 0; i < played->relations.count; i++) {
        retarget(self, i, played->relations.items[i].retargeted);
        follow(self, i, UINT32_MAX);
    }
    program_mark(self->program, PHASE_HIERARCHY, NULL);

    for (size_t i = 0; i < played->lookups.count; i++) look_up(self, &played->lookups.items[i]);
    program_mark(self->program, PHASE_LOOKUPS, NULL);
    for (size_t i = 0; i < played->toggles.count; i++) toggle(self, &played->toggles.items[i]);
    program_mark(self->program, PHASE_TOGGLES, NULL);
    script_turn_over(self);
    program_mark(self->program, PHASE_SPAWNING, NULL);
    program_count_frame(self->program, (uint32_t)self->world.all.members.count);
}

/* Its holders, and about as many others, since a wrong gain shows only in those. */
static void check_type(script *self, uint32_t type) {
    population *world = &self->world;
    number_array asked = {0};
    for (size_t word = 0; word * 64 < world->entities.count; word++)
        for (uint64_t bits = world->holders[type][word]; bits; bits &= bits - 1)
            array_push(&asked, (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits));
    const double share =
        (double)(asked.count + CHECKED_AT_ONCE) / (double)(world->all.members.count + 1);
    const size_t others = population_draw(world, &world->all, share, &self->random);
    for (size_t i = 0; i < others; i++)
        if (!population_holds(world, world->all.members.items[i], type))
            array_push(&asked, world->all.members.items[i]);
    ask(self, STEP_READ, type, asked.items, asked.count, CHECKED_AT_ONCE);
    array_free(&asked);
}

static void check_world(script *self) {
    move(self);
    program_mark(self->program, PHASE_UNTIMED, "the number of entities");
    propagate(self);
    program_mark(self->program, PHASE_UNTIMED, "the number of children");
    const number_array *all = &self->world.all.members;
    ask(self, STEP_LOOK_UP, 0, all->items, all->count, CHECKED_AT_ONCE);
    program_mark(self->program, PHASE_UNTIMED, "a position");
    for (uint32_t type = 0; type < self->game->type_count; type++) check_type(self, type);
    program_mark(self->program, PHASE_UNTIMED, "a component");
    for (uint32_t i = 0; i < self->game->relations.count; i++) follow(self, i, CHECKED_AT_ONCE);
    program_mark(self->program, PHASE_UNTIMED, "a target");
}

static void script_free(script *self) {
    for (size_t i = 0; i < self->game->kinds.count; i++) {
        array_free(&self->roots[i].entries);
        array_free(&self->children[i].entries);
    }
    free(self->roots);
    free(self->children);
    array_free(&self->toggled_types);
    population_free(&self->world);
}

program *game_compile(const game *played, uint64_t seed) {
    script self = {
        .game = played,
        .program = program_new(),
        .world = population_new(played),
        .random = rng_seeded(seed),
        .frame = -(int64_t)played->age,
        .roots = xcalloc(played->kinds.count, sizeof(mortal_queue)),
        .children = xcalloc(played->kinds.count, sizeof(mortal_queue)),
    };
    program *written = self.program;
    declare_types(&self);
    for (size_t i = 0; i < played->systems.count; i++)
        declare_system(&self, &played->systems.items[i]);

    load(&self);
    for (; self.frame < played->frames && !self.inexact; self.frame++) {
        exit_if_interrupted("no result was written");
        if (self.frame == 0) program_mark(written, PHASE_UNTIMED, NULL);
        (self.frame < 0 ? age : play)(&self);
    }
    check_world(&self);
    if (self.inexact)
        fatal_input("%s: its systems take a position past the limit of 2^24, where floats stop "
                    "being exact; play fewer frames",
                    played->name);

    written->entities = (uint32_t)self.world.entities.count;
    written->relations = (uint32_t)played->relations.count;
    program_finish(written);
    script_free(&self);
    return written;
}
