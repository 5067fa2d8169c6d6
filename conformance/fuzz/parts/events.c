/* The other parts make the changes: this one watches them, and reacts. */
#include "conformance/fuzz/pick.h"

enum { USUAL_OBSERVERS = 5 };

static void drain(generator *g, label observer) {
    if (observer) emit(g, (step){.verb = VERB_EVENTS, .object = observer});
}

static void keep(generator *g, step made) {
    made.verb = VERB_OBSERVE;
    made.object = fresh_label(g);
    if (emit_succeeds(g, made)) array_push(&g->scene->observers, made.object);
}

static step draft_observer(generator *g) {
    step made = {.number = (int64_t)below(g, 3)};
    label holder = pick_entity(g);
    made.id = made.number == ECSUITE_ON_SET && chance(g, 80) ? pick_data_id(g, holder)
                                                             : pick_pattern(g, holder);
    if (g->relations.count && chance(g, g->biases.wildcard / 2)) made.id = pick_wildcard(g);
    return made;
}

static void observe(generator *g) {
    if (thin_out(g, &g->scene->observers, USUAL_OBSERVERS, VERB_UNOBSERVE)) return;
    step made = draft_observer(g);
    keep(g, made);
    /* Observers of one id often share a list, or a flag that says whether there are any. */
    if (chance(g, 40)) made.number = (int64_t)below(g, 3);
    if (chance(g, 35)) keep(g, made);
}

static void drain_one(generator *g) {
    drain(g, pick_from(g, &g->scene->observers));
}

static void drain_all(generator *g) {
    for (size_t i = 0; i < g->scene->observers.count; i++) drain(g, g->scene->observers.items[i]);
}

/* The reaction mostly stays on the event's entity, and is set off at once by a bulk spawn. */
static void react(generator *g) {
    if (thin_out(g, &g->scene->observers, USUAL_OBSERVERS, VERB_UNOBSERVE)) return;
    step made = draft_observer(g);
    verb which = chance(g, 50) ? VERB_SET : pick_change(g);
    step reaction = draft_change(g, which, pick_entity(g));
    if (which == VERB_SPAWN)
        reaction.entities.items[0] = NO_LABEL;
    else if (chance(g, 80))
        reaction.subject = LABEL_IT;
    made.inner = &reaction;
    keep(g, made);
    if (step_id_is_wildcard(&made.id) || is_crowded(g) || chance(g, 50)) return;
    step batch = {.verb = VERB_SPAWN_MANY, .entities = fresh_labels(g, 1 + below(g, 5))};
    give_value(g, &batch, made.id);
    emit(g, batch);
}

static void open_logs(generator *g) {
    for (int64_t left = ONE_OF(g, 0, 1, 3, 6); left > 0; left--) keep(g, draft_observer(g));
}

static const move moves[] = {
    {observe, 4, FEATURE_OBSERVERS},
    {drain_one, 6, FEATURE_OBSERVERS},
    {react, 1, FEATURE_REACTIONS},
    {0},
};

const part events_part = {.moves = moves, .open = open_logs, .audit_world = drain_all};
