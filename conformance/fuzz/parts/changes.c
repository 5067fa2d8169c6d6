#include "conformance/fuzz/pick.h"

enum { USUAL_TRACKERS = 4 };

static void poll(generator *g, label tracker) {
    if (tracker) emit(g, (step){.verb = VERB_POLL, .object = tracker});
}

static void keep(generator *g, step made) {
    made.object = fresh_label(g);
    if (!emit_succeeds(g, made)) return;
    array_push(&g->scene->trackers, made.object);
    if (chance(g, 50)) poll(g, made.object);
}

static void track(generator *g) {
    if (thin_out(g, &g->scene->trackers, USUAL_TRACKERS, VERB_UNTRACK)) return;
    step made = {.verb = VERB_TRACK,
                 .number = ONE_OF(g, ECSUITE_TRACK_ADDED, ECSUITE_TRACK_CHANGED,
                                  ECSUITE_TRACK_CHANGED, ECSUITE_TRACK_REMOVED)};
    label holder = pick_entity(g);
    made.id =
        made.number == ECSUITE_TRACK_CHANGED ? pick_data_id(g, holder) : pick_id_of(g, holder);
    if (library_has(g, FEATURE_TRACKER_TERMS) && chance(g, 30))
        give_further_terms(g, &made, made.id);
    keep(g, made);
    if (chance(g, 25)) keep(g, made);
}

static void poll_one(generator *g) {
    poll(g, pick_from(g, &g->scene->trackers));
}

static void poll_all(generator *g) {
    for (size_t i = 0; i < g->scene->trackers.count; i++) poll(g, g->scene->trackers.items[i]);
}

static void write_matching(generator *g) {
    step write = {.verb = VERB_WRITE};
    give_value(g, &write, pick_data_id(g, pick_entity(g)));
    if (chance(g, 50)) give_further_terms(g, &write, write.values.items[0].id);
    emit(g, write);
}

/* The term tells two holders apart, and if it is pooled they may share a table. */
static void write_one_of_two(generator *g) {
    if (is_crowded(g)) return;
    step_id id = pick_data_id(g, pick_entity(g)), mark = plain_id(pick_type(g));
    for (int marked = 0; marked < 2; marked++) {
        step holder = {.verb = VERB_SPAWN, .entities = fresh_labels(g, 1)};
        give_value(g, &holder, id);
        if (marked) give_two_values(g, &holder, id, mark);
        emit(g, holder);
    }
    if (!thin_out(g, &g->scene->trackers, USUAL_TRACKERS, VERB_UNTRACK))
        keep(g, (step){.verb = VERB_TRACK, .number = ECSUITE_TRACK_CHANGED, .id = id});
    step write = {.verb = VERB_WRITE};
    give_value(g, &write, id);
    give_term(g, &write, mark);
    if (emit(g, write)) poll_all(g);
}

/* A library that tracks by table shows a missed write only if nothing else has touched that. */
static void write_named(generator *g) {
    step write = {.verb = VERB_WRITE_TO, .subject = pick_entity(g)};
    give_value(g, &write, pick_data_id(g, write.subject));
    bool is_watched = chance(g, 40);
    if (is_watched) poll_all(g);
    if (emit(g, write) && is_watched) poll_all(g);
}

static void change_between_polls(generator *g) {
    poll_all(g);
    for (int64_t left = ONE_OF(g, 0, 1, 1, 2, 3); left > 0; left--)
        emit(g, draft_change(g, pick_change(g), pick_entity(g)));
    poll_all(g);
}

static void open_trackers(generator *g) {
    for (int64_t left = ONE_OF(g, 0, 1, 3); left > 0; left--) track(g);
}

static const move moves[] = {
    {track, 4, FEATURE_TRACKERS},
    {poll_one, 6, FEATURE_TRACKERS},
    {change_between_polls, 1, FEATURE_TRACKERS},
    {write_matching, 3, FEATURE_WRITE_MATCHING},
    {write_one_of_two, 1, FEATURE_WRITE_MATCHING},
    {write_named, 3, FEATURE_WRITE_NAMED},
    {0},
};

const part changes_part = {.moves = moves, .open = open_trackers, .audit_world = poll_all};
