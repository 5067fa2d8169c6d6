#include "parts.h"

static recs_id relation_of(const ecsuite_world *view, const ecsuite_id *pair) {
    return view->state->ids[pair->type];
}

static ecsuite_status children(ecsuite_world *view, const ecsuite_id *pair,
                               const ecsuite_entity_sink *sink) {
    recs_entities list = {0};
    return hand_over_list(
        view,
        recs_children(world_of(view), relation_of(view, pair), to_entity(pair->target), &list),
        &list, sink);
}

static ecsuite_status place(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *pair,
                            uint64_t index) {
    return from_status(recs_place(world_of(view), to_entity(entity), relation_of(view, pair),
                                  to_entity(pair->target), index));
}

static ecsuite_status descendants(ecsuite_world *view, const ecsuite_id *pair,
                                  const ecsuite_entity_sink *sink) {
    recs_entities list = {0};
    return hand_over_list(
        view,
        recs_descendants(world_of(view), relation_of(view, pair), to_entity(pair->target), &list),
        &list, sink);
}

static ecsuite_status walk(ecsuite_world *view, const ecsuite_term *terms, size_t count,
                           const ecsuite_entity_sink *sink) {
    recs_query_desc desc;
    if (!describe_terms(view, NULL, terms, count, &desc)) return ECSUITE_UNSUPPORTED;
    recs_entities list = {0};
    return hand_over_list(view, recs_walk(world_of(view), &desc, desc.parent, &list), &list, sink);
}

const ecsuite_hierarchy hierarchy_table = {sizeof hierarchy_table, children, place, descendants,
                                           walk};
