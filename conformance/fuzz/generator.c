#include "conformance/fuzz/generator.h"

#include "conformance/fuzz/pick.h"

const part *const parts[PROFILE_END] = {
#define PART_OF_PROFILE(constant, name) &name##_part,
    PROFILES(PART_OF_PROFILE)};

bool emit(generator *g, step next) {
    if (!next.view) next.view = g->view;
    if (!traits_are_none(g->avoided) &&
        traits_overlap(traits_of_next_step(&g->notes, &next), g->avoided))
        return false;
    if (!annotator_add(&g->notes, &next)) return false;
    for (size_t i = 0; i < next.entities.count && verb_spawns(next.verb); i++) {
        label born = next.entities.items[i];
        array_push(&g->scene->entities, born);
        if (next.recorded) array_push(&g->scene->placeholders, born);
        if (!next.recorded && i == 0) favour(g, born);
    }
    return true;
}

bool emit_succeeds(generator *g, step next) {
    return emit(g, next) && g->notes.spec.run.answer.status == ECSUITE_OK;
}

profile_set profiles_to_fuzz(const claims *library, profile_set wanted) {
    profile_set present = 1U << PROFILE_CORE;
    for (feature which = 0; which < FEATURE_END; which++)
        if (library->features[which]) present |= 1U << profile_of_feature(which);
    for (uint32_t type = 0; type < ECSUITE_NAMED_TYPE_COUNT; type++)
        if (library->types[type]) present |= 1U << profile_of_type(type);
    return wanted ? present & (wanted | 1U << PROFILE_CORE) : present;
}

typedef struct move_mix {
    ARRAY(move) moves; /* each weight is the sum so far */
    unsigned total;
} move_mix;

/* Leaving out a random third of the moves lets the others go deeper than an even mix would. */
static void mix_in(generator *g, const part *source, move_mix *mix) {
    for (const move *next = source->moves; next->make; next++) {
        if (next->needs != REQUIRED && !g->library->features[next->needs]) continue;
        bool is_essential = next == source->moves;
        if (!is_essential && chance(g, 33)) continue;
        mix->total += next->weight * (unsigned)ONE_OF(g, 1, 1, 2, 4);
        array_push(&mix->moves, (move){next->make, mix->total, next->needs});
    }
}

static void make_move(generator *g, const move_mix *mix) {
    g->scene = &g->scenes[chance(g, 60) ? 0 : below(g, g->scene_count)];
    g->view = g->scene->world;
    g->recording = false;
    size_t drawn = below(g, mix->total), at = 0;
    while (mix->moves.items[at].weight <= drawn) at++;
    mix->moves.items[at].make(g);
}

static void choose_profiles(generator *g, profile_set wanted) {
    profile_set possible = profiles_to_fuzz(g->library, wanted);
    unsigned likelihood = wanted ? 90 : (unsigned)ONE_OF(g, 25, 50, 75, 100);
    g->profiles = 1U << PROFILE_CORE;
    for (profile which = 0; which < PROFILE_END; which++)
        if (chance(g, likelihood)) g->profiles |= possible & 1U << which;
}

static void finish_scene(generator *g, scene *finished) {
    g->scene = finished;
    for (profile which = 0; which < PROFILE_END; which++) {
        g->view = finished->world;
        if (profile_set_has(g->profiles, which) && parts[which]->settle) parts[which]->settle(g);
    }
    g->view = finished->world;
    audit_view(g);
}

void scene_reset(scene *self, label world) {
    label_array *lists[] = {&self->entities,   &self->placeholders, &self->queries,
                            &self->references, &self->transactions, &self->openers,
                            &self->snapshots,  &self->loads,        &self->handles,
                            &self->observers,  &self->trackers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) free(lists[i]->items);
    *self = (scene){.world = world};
}

static void play(generator *g, uint64_t variation) {
    move_mix mix = {0};
    /* Core comes last, because `config` must be the first step and `define` follows it. */
    for (profile which = PROFILE_END; which-- > 0;) {
        if (!profile_set_has(g->profiles, which)) continue;
        if (parts[which]->prepare) parts[which]->prepare(g);
        mix_in(g, parts[which], &mix);
    }
    for (profile which = 0; which < PROFILE_END; which++)
        if (profile_set_has(g->profiles, which) && parts[which]->open) parts[which]->open(g);
    /* Looking can hide a fault, by bringing a cache up to date, so most moves go unwatched. */
    size_t moves = (size_t)ONE_OF(g, 15, 40, 40, 100, 100, 250, 600);
    size_t audit_interval = (size_t)ONE_OF(g, 20, 60, 200, 1000);
    if (variation) g->random = rng_stream(rng_next(&g->random), variation);
    for (size_t i = 0; i < moves; i++) {
        make_move(g, &mix);
        if (below(g, audit_interval) != 0) continue;
        g->recording = false;
        pick_view(g);
        audit_view(g);
    }
    g->recording = false;
    for (size_t i = 0; i < g->scene_count; i++) finish_scene(g, &g->scenes[i]);
    g->scene = g->scenes;
    g->view = NO_LABEL;
    for (profile which = 0; which < PROFILE_END; which++)
        if (profile_set_has(g->profiles, which) && parts[which]->conclude)
            parts[which]->conclude(g);
    array_free(&mix.moves);
}

sequence generate(const rulebook *rules, recipe order) {
    generator g = {.random = rng_stream(order.seed, order.number),
                   .library = &rules->by_policy[false],
                   .avoided = order.avoided,
                   .scene_count = 1,
                   .next_label = FIRST_LABEL};
    g.scene = g.scenes;
    choose_profiles(&g, order.profiles);
    bool last_wins = chance(&g, 50) && profile_set_has(g.profiles, PROFILE_TRANSACTIONS);
    if (order.conflicts) last_wins = order.conflicts == ECSUITE_CONFLICTS_LAST;
    sequence made = {.last_wins = rules->has_both && last_wins};
    annotator_start(&g.notes, rules, &made);
    play(&g, order.variation);
    annotator_finish(&g.notes);

    for (size_t i = 0; i < MOST_WORLDS; i++) scene_reset(&g.scenes[i], NO_LABEL);
    array_free(&g.types);
    array_free(&g.relations);
    arena_free(&g.scratch);
    return made;
}
