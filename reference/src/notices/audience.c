#include "notices/audience.h"

#include "storage/edges.h"
#include "storage/rows.h"
#include "storage/types.h"

static void start(recs_audience *audience) {
    audience->needs_journal = false;
    audience->observer_count = audience->tracker_count = 0;
}

static bool admit(recs_audience *audience, recs_listener *listener, size_t lane) {
    size_t *count = listener->is_tracker ? &audience->tracker_count : &audience->observer_count;
    if (!listener->is_direct || *count == RECS_AUDIENCE_ROOM) return false;
    if (listener->is_tracker) {
        audience->trackers[*count] = (recs_tracker *)listener;
    } else {
        audience->observers[*count].observer = recs_observer_with(listener);
        audience->observers[*count].lane = lane;
    }
    ++*count;
    return true;
}

static void admit_each(recs_audience *audience, recs_listener *list, recs_id id,
                       recs_notice_kind kind, size_t lane) {
    RECS_EACH_LISTENER(listener, list, id) {
        if (audience->needs_journal) return;
        if (recs_listener_hears(listener, kind) && recs_id_matches(id, listener->id))
            audience->needs_journal = !admit(audience, listener, lane);
    }
}

static void admit_type(recs_audience *audience, const recs_type *type, recs_id id,
                       recs_notice_kind kind, size_t lane) {
    if (type->order || (type->owner && kind > RECS_NOTICE_GAIN)) audience->needs_journal = true;
    admit_each(audience, type->listeners, id, kind, lane);
}

void recs_audience_of_type(recs_audience *audience, const recs_type *type, recs_notice_kind kind,
                           size_t lane) {
    start(audience);
    admit_type(audience, type, type->id, kind, lane);
}

void recs_audience_gather(recs_world *world, recs_audience *audience, recs_table *table,
                          bool goes) {
    start(audience);
    audience->table = table;
    audience->layout = world->core.layout;
    bool is_quiet = true;
    for (uint32_t i = 0; i < table->key_count; i++) {
        const recs_link *link = &table->links[i];
        const recs_type *type = link->route != 0 ? recs_route_at(world, link->route)->type : NULL;
        recs_id id = type ? type->id : recs_id_from_key(world, table->keys[i]);
        if (!type) type = recs_type_of(world, id);
        if (!recs_is_noticed(world, id, type)) continue;
        is_quiet = false;
        recs_notice_kind gain = link->lane != 0 ? RECS_NOTICE_GAIN : RECS_NOTICE_ADD;
        recs_notice_kind kind = goes ? RECS_NOTICE_LOSS : gain;
        admit_type(audience, type, id, kind, link->lane);
        admit_each(audience, world->noticing.of_any_relation, id, kind, link->lane);
    }
    if (is_quiet) table->quiet_epoch = world->noticing.epoch;
}

bool recs_step_directly(recs_world *world, recs_entity entity, recs_id id, recs_notice_kind kind,
                        const void *value, size_t size) {
    const bool loses = kind == RECS_NOTICE_LOSS;
    const recs_route *route = recs_route_for(world, id);
    recs_location at;
    if (!recs_locate_movable(world, entity, &at) || !route || recs_id_is_foreign(&world->core, id))
        return false;
    const recs_type *type = route->type;
    if (type->element_size != 0 || (loses && type->disabled.count != 0)) return false;
    if (kind == RECS_NOTICE_GAIN && (!value || size == 0 || size != type->size)) return false;
    const recs_map_entry *known = recs_map_find(&at.table->edges, recs_route_of(id));
    if (!known || ((known->number & RECS_EDGE_ADDS) == 0) != loses) return false;
    recs_table *to = recs_edge_end(world, known);
    size_t lane = (size_t)(known->number >> 32);
    recs_audience audience;
    recs_audience_of_type(&audience, type, kind, lane);
    if (to->count == to->block.rows || !recs_audience_is_ready(&audience, entity)) return false;
    if (loses) {
        recs_audience_tell(&audience, at, true);
        recs_rows_step(&world->core, &at, to, 0, lane);
        return true;
    }
    recs_unpoison_rows(to, 1);
    recs_store(recs_table_value(to, lane, to->count), value, type->size);
    recs_audience_tell(&audience, (recs_location){entity, to, to->count}, false);
    recs_rows_step(&world->core, &at, to, lane, 0);
    return true;
}
