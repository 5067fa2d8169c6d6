#include "adapters/contract/catalogue.h"
#include "conformance/fuzz/pick.h"

static step_id pair_to(generator *g, label parent) {
    bool is_pooled = false;
    for (size_t i = 0; i < g->relations.count; i++)
        is_pooled |= g->relations.items[i] == ECSUITE_TYPE_POOL_CHILD_OF && chance(g, 40);
    return (step_id){is_pooled ? ECSUITE_TYPE_POOL_CHILD_OF : ECSUITE_TYPE_CHILD_OF, ECSUITE_PAIR,
                     NO_LABEL, parent};
}

/* Mostly of a parent that has a child already. */
static step_id pick_family(generator *g) {
    for (int tries = 0; tries < 3; tries++) {
        label child = pick_entity(g);
        for (size_t i = 0; i < held_id_count(g, child); i++) {
            step_id id = held_id_at(g, child, i);
            if (id_type_has_children(id.type)) return id;
        }
    }
    return pair_to(g, pick_entity(g));
}

static void attach(generator *g) {
    pick_view(g);
    step_id family = chance(g, 70) ? pick_family(g) : pair_to(g, pick_entity(g));
    for (int64_t left = ONE_OF(g, 1, 1, 2, 4); left > 0; left--) {
        step link = {.verb = VERB_ADD, .subject = pick_entity(g), .id = family};
        if (chance(g, 50) && !is_crowded(g)) {
            bool is_batch = library_has(g, FEATURE_SPAWN_MANY) && chance(g, 20);
            link = (step){.verb = is_batch ? VERB_SPAWN_MANY : VERB_SPAWN,
                          .entities = fresh_labels(g, is_batch ? below(g, 20) : 1)};
            give_value(g, &link, family);
        }
        emit(g, link);
    }
}

static void list_children(generator *g) {
    emit(g, (step){.verb = VERB_CHILDREN, .id = pick_family(g)});
}

static void place(generator *g) {
    step move_to = {.verb = VERB_PLACE, .subject = pick_entity(g), .id = pick_family(g)};
    for (size_t i = 0; i < held_id_count(g, move_to.subject); i++) {
        step_id own = held_id_at(g, move_to.subject, i);
        if (id_type_has_children(own.type) && chance(g, 60)) move_to.id = own;
    }
    move_to.number = chance(g, 90) ? (int64_t)below(g, 5) : ONE_OF(g, 9, 17, 1000);
    if (emit(g, move_to) && chance(g, 50)) emit(g, (step){.verb = VERB_CHILDREN, .id = move_to.id});
}

static void list_descendants(generator *g) {
    emit(g, (step){.verb = VERB_DESCENDANTS, .id = pick_family(g)});
}

static void walk(generator *g) {
    step read = {.verb = VERB_WALK};
    if (chance(g, 50))
        give_terms(g, &read);
    else
        give_term(g, &read, plain_id(pick_type(g)));
    emit(g, read);
}

/* Most of a long chain matches nothing, so that a wrong order shrinks to few rows. */
static void walk_deep(generator *g) {
    if (!chance(g, 10) || is_crowded(g)) return;
    step_id marker = plain_id(pick_type(g));
    step_id link = pair_to(g, pick_entity(g));
    for (int64_t left = ONE_OF(g, 20, 70, 300); left > 0; left--) {
        step child = {.verb = VERB_SPAWN, .entities = fresh_labels(g, 1)};
        give_value(g, &child, link);
        if (chance(g, 20)) give_two_values(g, &child, link, marker);
        if (!emit_succeeds(g, child)) break;
        link.target = child.entities.items[0];
    }
    step read = {.verb = VERB_WALK};
    give_term(g, &read, marker);
    emit(g, read);
}

/* Asks about an id of a parent, and then takes it away, or the parent from its own parent. */
static void change_above(generator *g) {
    label parent = pick_family(g).target;
    step cached = {.verb = VERB_CACHE, .object = fresh_label(g)};
    step_id id = pick_id_of(g, parent), asked = id;
    if (chance(g, 30)) {
        asked = id = pick_id(g);
        emit(g, (step){.verb = VERB_ADD, .subject = parent, .id = id});
    }
    if (id.form == ECSUITE_PAIR && library_has(g, FEATURE_ANY_TARGET) && chance(g, 50))
        asked = (step_id){id.type, ECSUITE_PAIR_ANY_TARGET, id.entity, NO_LABEL};
    give_term(g, &cached, asked);
    cached.terms.items[0].match = ECSUITE_AN_ANCESTOR_HAS;
    if (!emit_succeeds(g, cached)) return;
    array_push(&g->scene->queries, cached.object);
    step run = {.verb = VERB_RUN, .object = cached.object};
    if (chance(g, 80)) emit(g, run);
    step change = {.verb = VERB_REMOVE, .subject = parent, .id = id};
    if (chance(g, 25)) change = (step){.verb = VERB_ADD, .subject = parent, .id = pick_family(g)};
    if (chance(g, 25)) {
        change = (step){.verb = VERB_REMOVE_MATCHING, .id = id};
        give_term(g, &change, id);
    }
    if (id.target && chance(g, 40)) change = (step){.verb = VERB_DESTROY, .subject = id.target};
    emit(g, change);
    emit(g, run);
    thin_out(g, &g->scene->queries, 4, VERB_UNCACHE);
}

static void track_children(generator *g) {
    step made = {.verb = VERB_TRACK, .object = fresh_label(g), .number = ECSUITE_TRACK_CHILDREN};
    made.id = (step_id){.type = pick_family(g).type, .form = ECSUITE_PAIR_ANY_TARGET};
    label known = pick_from(g, &g->scene->trackers);
    if (known && chance(g, 80))
        emit(g, (step){.verb = VERB_POLL, .object = known});
    else if (emit_succeeds(g, made))
        array_push(&g->scene->trackers, made.object);
}

/* The child has a second tie, to an entity that then dies. */
static void strike_child(generator *g) {
    step child = {.verb = VERB_SPAWN, .entities = fresh_labels(g, 1)};
    step_id tie = pick_id(g);
    give_two_values(g, &child, pick_family(g), tie);
    if (!tie.target || !emit_succeeds(g, child)) return;
    track_children(g);
    emit(g, (step){.verb = VERB_DESTROY, .subject = tie.target});
}

static void prepare(generator *g) {
    if (!library_has(g, FEATURE_PAIRS)) return;
    offer_type(g, ECSUITE_TYPE_CHILD_OF);
    if (chance(g, 25)) offer_type(g, ECSUITE_TYPE_POOL_CHILD_OF);
    if (!g->biases.pair) g->biases.pair = (unsigned)ONE_OF(g, 10, 30);
    if (library_has(g, FEATURE_ANCESTOR_TERMS))
        g->biases.ancestor_term = (unsigned)ONE_OF(g, 0, 10, 30);
}

static void audit(generator *g, label entity) {
    if (g->view == g->scene->world && chance(g, 70))
        emit(g, (step){.verb = VERB_CHILDREN, .id = pair_to(g, entity)});
}

static const move moves[] = {
    {attach, 8, FEATURE_PAIRS},
    {list_children, 3, FEATURE_CHILDREN},
    {place, 5, FEATURE_PLACE},
    {list_descendants, 2, FEATURE_DESCENDANTS},
    {walk, 2, FEATURE_WALK},
    {walk_deep, 1, FEATURE_WALK},
    {change_above, 2, FEATURE_ANCESTOR_TERMS},
    {track_children, 2, FEATURE_TRACK_CHILDREN},
    {strike_child, 2, FEATURE_CHILDREN},
    {0},
};

const part hierarchy_part = {.moves = moves, .prepare = prepare, .audit = audit};
