#include "conformance/fuzz/pick.h"

static step_id pair_to(generator *g, label target) {
    return (step_id){g->relations.items[below(g, g->relations.count)], ECSUITE_PAIR, NO_LABEL,
                     target};
}

static void attach(generator *g, label holder, step_id pair) {
    step link = {.verb = VERB_ADD, .subject = holder, .id = pair};
    if (step_id_size(&pair) > 0) {
        link = (step){.verb = VERB_SET, .subject = holder};
        give_value(g, &link, pair);
    }
    emit(g, link);
}

static void relate(generator *g) {
    pick_view(g);
    label holder = pick_entity(g);
    if (g->relations.count) attach(g, holder, pair_to(g, pick_entity(g)));
}

/* A chain, a fan or something between, which may close into a cycle. */
static void grow_tree(generator *g) {
    pick_view(g);
    if (!g->relations.count || is_crowded(g)) return;
    label root = pick_entity(g);
    step_id pair = pair_to(g, root);
    size_t most = (size_t)(chance(g, 15) ? ONE_OF(g, 40, 80, 160) : 5);
    unsigned deepens = most > 5 && chance(g, 50) ? 100 : (unsigned)ONE_OF(g, 0, 50, 100);
    for (size_t left = 2 + below(g, most); left > 0; left--) {
        step child = {.verb = VERB_SPAWN, .entities = fresh_labels(g, 1)};
        if (chance(g, 50)) give_values(g, &child);
        if (!emit_succeeds(g, child)) return;
        attach(g, child.entities.items[0], pair);
        if (chance(g, deepens)) pair.target = child.entities.items[0];
    }
    if (chance(g, 15)) attach(g, root, pair);
    favour(g, root);
    if (chance(g, most > 5 ? 70 : 10)) emit(g, (step){.verb = VERB_DESTROY, .subject = root});
}

/* A pair that some entity holds, or else an id with no target. */
static step_id pick_held_pair(generator *g) {
    for (int tries = 0; tries < 4; tries++) {
        step_id id = pick_id_of(g, pick_entity(g));
        if (id.form == ECSUITE_PAIR) return id;
    }
    return plain_id(ECSUITE_TYPE_A);
}

/* The slot is then wanted again, so that a pair which was left behind finds a new owner. */
static void destroy_target(generator *g) {
    pick_view(g);
    step_id pair = pick_held_pair(g);
    if (pair.target && emit(g, (step){.verb = VERB_DESTROY, .subject = pair.target}) &&
        chance(g, 50))
        emit(g, draft_change(g, VERB_SPAWN, NO_LABEL));
}

/* The holder's table goes with a target, and one of the same shape takes its place. Whatever
 * remembered a column of the old one must notice. */
static void replace_target(generator *g) {
    if (!g->relations.count) return;
    label holder = pick_entity(g);
    step_id doomed = pair_to(g, pick_entity(g));
    attach(g, holder, doomed);
    attach(g, holder, pair_to(g, pick_entity(g)));
    step made = {.verb = VERB_REFERENCE, .object = fresh_label(g), .subject = holder};
    made.id = pick_data_id(g, holder);
    bool is_referenced = emit_succeeds(g, made);

    emit(g, (step){.verb = VERB_DESTROY, .subject = doomed.target});
    attach(g, holder, pair_to(g, pick_entity(g)));
    if (is_referenced) emit(g, (step){.verb = VERB_READ, .object = made.object});
}

static void destroy_children(generator *g) {
    step_id pair = pick_held_pair(g);
    if (pair.target) emit(g, (step){.verb = VERB_DESTROY_CHILDREN, .id = pair});
}

static void destroy_type(generator *g) {
    step_id id = pick_id_of(g, pick_entity(g));
    if (id.type < ECSUITE_TYPE_END && chance(g, 50))
        emit(g, (step){.verb = VERB_DESTROY_TYPE, .id = plain_id(id.type)});
}

static void list_pairs_of(generator *g, label entity) {
    step list = {.verb = VERB_PAIRS, .subject = entity, .id = pick_wildcard(g)};
    if (list.id.type != ECSUITE_ANY_RELATION && chance(g, 50)) list.verb = VERB_TARGETS;
    if (step_id_is_wildcard(&list.id)) emit(g, list);
}

static void list_pairs(generator *g) {
    pick_view(g);
    list_pairs_of(g, pick_entity(g));
}

static void prepare(generator *g) {
    if (!library_has(g, FEATURE_PAIRS)) return;
    for (int64_t left = ONE_OF(g, 1, 2, 3, 6); left > 0; left--)
        offer_type(g, ECSUITE_TYPE_LIKES +
                          (uint32_t)below(g, ECSUITE_TYPE_DOCKED_AT - ECSUITE_TYPE_LIKES + 1));
    for (int64_t left = ONE_OF(g, 0, 0, 1, 3); left > 0; left--)
        offer_type(g, (uint32_t)ONE_OF(g, ECSUITE_TYPE_POOL_LIKES, ECSUITE_TYPE_POOL_OWES,
                                       ECSUITE_TYPE_POOL_CHILD_OF));
    /* A library with one kind of relation gets its share too. */
    for (uint32_t type = ECSUITE_TYPE_LIKES; !g->relations.count && type <= ECSUITE_TYPE_DOCKED_AT;
         type++)
        offer_type(g, type);
    g->biases.pair = (unsigned)ONE_OF(g, 15, 40, 70);
    g->biases.wildcard = (unsigned)ONE_OF(g, 0, 30, 60);
}

static const move moves[] = {
    {relate, 12, FEATURE_PAIRS},
    {grow_tree, 2, FEATURE_PAIRS},
    {destroy_target, 4, FEATURE_PAIRS},
    {replace_target, 1, FEATURE_PAIRS},
    {destroy_children, 2, FEATURE_DESTROY_CHILDREN},
    {destroy_type, 1, FEATURE_DESTROY_TYPE},
    {list_pairs, 3, FEATURE_LIST_PAIRS},
    {0},
};

const part relations_part = {.moves = moves, .prepare = prepare, .audit = list_pairs_of};
