/* Who dies and who is born in each frame. */
#include "bench/game/script.h"

typedef struct birth {
    uint64_t order; /* parents before children, and then by shape */
    uint32_t serial;
    ecsuite_game_birth item;
} birth;

/* A child that has come to the end of its lifetime leaves one. */
typedef struct vacancy {
    individual parent;
    uint32_t kind;
} vacancy;

typedef struct turnover {
    script *plot;
    number_array childless, parents, dead, types;
    ARRAY(vacancy) vacancies;
    ARRAY(birth) births;
} turnover;

static size_t queue_length(const mortal_queue *queue) {
    return queue->entries.count - queue->first;
}

static individual queue_take(mortal_queue *queue) {
    const individual oldest = queue->entries.items[queue->first++].who;
    if (queue->first * 2 >= queue->entries.count) {
        const size_t left = queue_length(queue);
        memmove(queue->entries.items, queue->entries.items + queue->first, left * sizeof(mortal));
        queue->entries.count = left;
        queue->first = 0;
    }
    return oldest;
}

static bool is_due(const mortal_queue *queue, int64_t frame) {
    return queue_length(queue) && queue->entries.items[queue->first].last_frame <= frame;
}

static void destroy(turnover *self, uint32_t number) {
    script *plot = self->plot;
    population *world = &plot->world;
    const bool may_be_parent =
        plot->game->kinds.items[world->entities.items[number].kind].children.count > 0;
    array_push(may_be_parent ? &self->parents : &self->childless, number);
    self->dead.count = 0;
    population_destroy(world, number, &self->dead);
    for (size_t i = 0; i < self->dead.count; i++) {
        const uint32_t dead = self->dead.items[i];
        const type_span own = plot->program->shapes.items[world->entities.items[dead].shape].types;
        for (uint32_t t = 0; t < own.count; t++)
            population_set_holds(world, dead, plot->program->members.items[own.first + t], false);
        for (size_t t = 0; t < plot->toggled_types.count; t++)
            population_set_holds(world, dead, plot->toggled_types.items[t], false);
    }
}

static void destroy_roots(turnover *self, uint32_t kind) {
    const script *plot = self->plot;
    mortal_queue *queue = &plot->roots[kind];
    const lab_frame demand = game_demand(&plot->game->kinds.items[kind], plot->frame);
    size_t kept = queue_length(queue) < demand.live ? queue_length(queue) : demand.live;
    kept = demand.reset || kept < demand.replaced ? 0 : kept - demand.replaced;
    while (queue_length(queue) > kept || is_due(queue, plot->frame))
        destroy(self, queue_take(queue).number);
}

static void destroy_children(turnover *self, uint32_t kind) {
    const population *world = &self->plot->world;
    mortal_queue *queue = &self->plot->children[kind];
    while (is_due(queue, self->plot->frame)) {
        const individual child = queue_take(queue);
        if (!population_is_alive(world, child)) continue;
        const uint32_t parent = world->entities.items[child.number].parent;
        array_push(&self->vacancies, (vacancy){population_individual(world, parent), kind});
        destroy(self, child.number);
    }
}

static void choose_types(turnover *self, const game_kind *kind) {
    script *plot = self->plot;
    self->types.count = 0;
    for (size_t i = 0; i < kind->has.count; i++) {
        const game_holding *holding = &kind->has.items[i];
        const game_component *held = &plot->game->components.items[holding->component];
        if (rng_unit(&plot->random) >= holding->share) continue;
        array_push(&self->types,
                   held->first_type + (uint32_t)rng_below(&plot->random, held->count));
    }
}

static void spawn(turnover *self, uint32_t kind_number, uint32_t parent) {
    script *plot = self->plot;
    population *world = &plot->world;
    const game_kind *kind = &plot->game->kinds.items[kind_number];
    const ecsuite_game_birth born = population_spawn(world, kind_number, parent, &plot->random);
    inhabitant *one = &world->entities.items[born.entity];
    choose_types(self, kind);
    one->shape =
        program_shape_number(plot->program, self->types.items, self->types.count, one->depth);
    for (size_t i = 0; i < self->types.count; i++)
        population_set_holds(world, born.entity, self->types.items[i], true);
    array_push(&self->births, (birth){(uint64_t)one->depth << 32 | one->shape, one->serial, born});

    const mortal fate = {population_individual(world, born.entity),
                         kind->lifetime ? plot->frame + kind->lifetime : INT64_MAX};
    if (parent == GAME_NONE) array_push(&plot->roots[kind_number].entries, fate);
    if (parent != GAME_NONE && kind->lifetime)
        array_push(&plot->children[kind_number].entries, fate);

    for (size_t i = 0; i < kind->children.count; i++) {
        const game_brood *brood = &kind->children.items[i];
        uint64_t count = brood->fewest + rng_below(&plot->random, brood->most - brood->fewest + 1);
        while (count--) spawn(self, brood->kind, born.entity);
    }
}

static int in_order_of_birth(const void *left, const void *right) {
    const birth *a = left, *b = right;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static void write_births(turnover *self) {
    if (self->births.count == 0) return;
    program *written = self->plot->program;
    program_reserve(written, (uint32_t)self->plot->world.all.members.count);
    qsort(self->births.items, self->births.count, sizeof(birth), in_order_of_birth);
    ARRAY(ecsuite_game_birth) batch = {0};
    for (size_t i = 0; i < self->births.count; i++) {
        const birth *each = &self->births.items[i];
        array_push(&batch, each->item);
        if (i + 1 < self->births.count && each[1].order == each->order) continue;
        program_batch(written, STEP_SPAWN, (uint32_t)each->order, batch.items, batch.count);
        batch.count = 0;
    }
    array_free(&batch);
}

void script_turn_over(script *plot) {
    turnover self = {.plot = plot};
    const uint32_t kinds = (uint32_t)plot->game->kinds.count;
    for (uint32_t kind = 0; kind < kinds; kind++) destroy_roots(&self, kind);
    for (uint32_t kind = 0; kind < kinds; kind++) destroy_children(&self, kind);
    /* The childless go first, since one of them may descend from a parent that died later. */
    program_batch(plot->program, STEP_DESTROY, 0, self.childless.items, self.childless.count);
    program_batch(plot->program, STEP_DESTROY, 1, self.parents.items, self.parents.count);

    for (size_t i = 0; i < self.vacancies.count; i++) {
        const vacancy *open = &self.vacancies.items[i];
        if (population_is_alive(&plot->world, open->parent))
            spawn(&self, open->kind, open->parent.number);
    }
    for (uint32_t kind = 0; kind < kinds; kind++) {
        const uint32_t wanted = game_demand(&plot->game->kinds.items[kind], plot->frame).live;
        while (queue_length(&plot->roots[kind]) < wanted) spawn(&self, kind, GAME_NONE);
    }
    write_births(&self);
    program_step(plot->program, STEP_END_FRAME, 0);

    array_free(&self.childless);
    array_free(&self.parents);
    array_free(&self.dead);
    array_free(&self.types);
    array_free(&self.vacancies);
    array_free(&self.births);
}

static void stagger(mortal_queue *queue, int64_t frame, uint64_t lifetime) {
    for (size_t i = 0; lifetime && i < queue->entries.count; i++)
        queue->entries.items[i].last_frame = frame + (int64_t)(i * lifetime / queue->entries.count);
}

void script_stagger_ages(script *self) {
    for (size_t kind = 0; kind < self->game->kinds.count; kind++) {
        stagger(&self->roots[kind], self->frame, self->game->kinds.items[kind].lifetime);
        stagger(&self->children[kind], self->frame, self->game->kinds.items[kind].lifetime);
    }
}
