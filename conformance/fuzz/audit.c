/* Writes the steps that read a view's whole state: by query, and entity by entity. */
#include "conformance/fuzz/pick.h"

/* Queries cover every value. In a large world, point reads take a sample. */
enum { MOST_READ_ONE_BY_ONE = 24, MOST_DEAD_PROBED = 12, MOST_TYPES_QUERIED = 12 };

static void audit_entities(generator *g) {
    label_list live = live_entities(g);
    for (size_t i = 0; i < live.count; i++) {
        if (below(g, live.count) >= MOST_READ_ONE_BY_ONE || live.items[i] == LABEL_NULL) continue;
        for (profile which = 0; which < PROFILE_END; which++)
            if (profile_set_has(g->profiles, which) && parts[which]->audit)
                parts[which]->audit(g, live.items[i]);
    }
    const label_array *ever = &g->scene->entities;
    for (size_t i = 0; i < ever->count; i++)
        if (below(g, ever->count) < MOST_DEAD_PROBED)
            emit(g, (step){.verb = VERB_ALIVE, .subject = ever->items[i]});
}

static void query_id(generator *g, step_id id) {
    step query = {.verb = VERB_QUERY};
    give_term(g, &query, id);
    emit(g, query);
}

static void audit_queries(generator *g) {
    for (size_t i = 0; i < g->scene->queries.count; i++)
        emit(g, (step){.verb = VERB_RUN, .object = g->scene->queries.items[i]});
    for (size_t i = 0; i < g->scene->references.count && g->view == g->scene->world; i++)
        emit(g, (step){.verb = VERB_READ, .object = g->scene->references.items[i]});
    for (size_t i = 0; i < g->types.count; i++)
        if (below(g, g->types.count) < MOST_TYPES_QUERIED) query_id(g, plain_id(g->types.items[i]));
    for (size_t i = 0; i < g->relations.count; i++)
        query_id(g, (step_id){.type = g->relations.items[i], .form = ECSUITE_PAIR_ANY_TARGET});
    emit(g, (step){.verb = VERB_COUNT});
}

void audit_view(generator *g) {
    bool queries_first = chance(g, 50);
    if (queries_first) audit_queries(g);
    audit_entities(g);
    if (!queries_first) audit_queries(g);
    for (profile which = 0; g->view == g->scene->world && which < PROFILE_END; which++)
        if (profile_set_has(g->profiles, which) && parts[which]->audit_world)
            parts[which]->audit_world(g);
}
