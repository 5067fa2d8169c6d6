#include "parts.h"

#include <string.h>

_Static_assert((int)RECS_TRACK_ADDED == ECSUITE_TRACK_ADDED &&
                   (int)RECS_TRACK_CHANGED == ECSUITE_TRACK_CHANGED &&
                   (int)RECS_TRACK_REMOVED == ECSUITE_TRACK_REMOVED &&
                   (int)RECS_TRACK_CHILDREN == ECSUITE_TRACK_CHILDREN,
               "kinds pass as they are");

static ecsuite_status track(ecsuite_world *view, uint32_t kind, const ecsuite_id *id,
                            const ecsuite_term *terms, size_t count, ecsuite_tracker **tracker) {
    recs_query_desc further;
    if (!describe_terms(view, NULL, terms, count, &further)) return ECSUITE_UNSUPPORTED;
    recs_tracker_desc desc = {(recs_change_kind)kind, to_id(view, id), count > 0 ? &further : NULL};
    if (kind == ECSUITE_TRACK_CHILDREN) desc.id = view->state->ids[id->type];
    recs_tracker *made;
    recs_status status = recs_tracker_create(world_of(view), &desc, &made);
    *tracker = (ecsuite_tracker *)made;
    return from_status(status);
}

static ecsuite_status poll_tracker(ecsuite_world *view, ecsuite_tracker *tracker,
                                   const ecsuite_entity_sink *sink) {
    recs_entities list = {0};
    return hand_over_list(view, recs_poll((recs_tracker *)tracker, &list), &list, sink);
}

static void untrack(ecsuite_world *view, ecsuite_tracker *tracker) {
    (void)view;
    recs_tracker_free((recs_tracker *)tracker);
}

static ecsuite_status write_matching(ecsuite_world *view, const ecsuite_id *id, const void *data,
                                     const ecsuite_term *terms, size_t count) {
    recs_query_desc desc;
    if (!describe_terms(view, id, terms, count, &desc)) return ECSUITE_UNSUPPORTED;
    size_t size = size_of(view, id);
    recs_rows rows = recs_matching_rows(world_of(view), &desc);
    while (rows.status == RECS_OK && recs_rows_next(&rows)) {
        unsigned char *column = recs_column_mut(&rows, 0);
        if (!column) {
            recs_rows_end(&rows);
            return ECSUITE_NO_MEMORY;
        }
        for (size_t row = 0; row < rows.count; row++) memcpy(column + row * size, data, size);
    }
    return from_status(rows.status);
}

static ecsuite_status write_named(ecsuite_world *view, ecsuite_entity entity, const ecsuite_id *id,
                                  const void *data) {
    void *value = recs_get_mut(world_of(view), to_entity(entity), to_id(view, id));
    if (!value) return ECSUITE_NO_MEMORY;
    memcpy(value, data, size_of(view, id));
    return ECSUITE_OK;
}

const ecsuite_changes changes_table = {sizeof changes_table, track,      poll_tracker, untrack,
                                       write_matching,       write_named};
