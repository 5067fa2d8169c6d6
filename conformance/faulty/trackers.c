/* Trackers, which read ticks or keep a log of losses, and the writes that only they see. */
#include "conformance/faulty/calls.h"

struct ecsuite_tracker {
    uint32_t kind;
    ecsuite_id id;
    ecsuite_term *terms;
    size_t count;
    uint64_t epoch;
    uint32_t since;
    ARRAY(ecsuite_entity) losses;
};

void trackers_log_loss(store *self, uint32_t index, key k) {
    for (size_t i = 0; i < self->trackers.count; i++) {
        ecsuite_tracker *tracker = self->trackers.items[i];
        ecsuite_id id = key_to_id(self, k);
        if (tracker->kind == ECSUITE_TRACK_REMOVED && id_covers(&tracker->id, &id) &&
            !type_is_stale(self, &tracker->id, tracker->epoch))
            array_push(&tracker->losses, handle_at(self, index));
    }
}

static ecsuite_status track(view *world, uint32_t kind, const ecsuite_id *id,
                            const ecsuite_term *terms, size_t count, ecsuite_tracker **tracker) {
    store *self = world->store;
    if (kind == ECSUITE_TRACK_CHILDREN && id->type != ECSUITE_TYPE_CHILD_OF)
        return ECSUITE_UNSUPPORTED;
    filter by;
    ecsuite_status status = filter_make(world, terms, count, self->types_destroyed, &by);
    free(by.terms);
    TRY(status);

    ecsuite_tracker made = {.kind = kind,
                            .id = *id,
                            .terms = count > 0 ? xmemdup(terms, count * sizeof *terms) : NULL,
                            .count = count,
                            .epoch = self->types_destroyed,
                            .since = self->tick++};
    *tracker = xmemdup(&made, sizeof made);
    array_push(&self->trackers, *tracker);
    return ECSUITE_OK;
}

static bool passes(const view *world, const filter *by, ecsuite_entity entity) {
    uint32_t index = view_slot(world, entity);
    return by->count == 0 || (index && filter_takes_row(world, by, index) &&
                              filter_takes_ancestors(world, by, index));
}

static int by_slot_then_generation(const void *left, const void *right) {
    ecsuite_entity a = *(const ecsuite_entity *)left, b = *(const ecsuite_entity *)right;
    if ((uint32_t)a != (uint32_t)b) return (uint32_t)a < (uint32_t)b ? -1 : 1;
    return (a > b) - (a < b);
}

static void poll_losses(const view *world, ecsuite_tracker *tracker, const filter *by,
                        const ecsuite_entity_sink *sink) {
    ecsuite_entity *losses = tracker->losses.items;
    if (losses) qsort(losses, tracker->losses.count, sizeof *losses, by_slot_then_generation);
    ecsuite_entity previous = 0;
    size_t kept = 0;
    for (size_t i = 0; losses && i < tracker->losses.count; i++) {
        if (losses[i] == previous) continue;
        if (FAULT(REMOVALS_MERGED_BY_SLOT) && (uint32_t)losses[i] == (uint32_t)previous) continue;
        previous = losses[i];
        if (passes(world, by, losses[i]))
            sink->entity(sink->context, losses[i]);
        else if (FAULT(FILTERED_REMOVAL_KEPT))
            losses[kept++] = losses[i];
    }
    tracker->losses.count = kept;
}

static void collect_parents(const store *self, uint32_t since, slot_list *into) {
    for (uint32_t index = 1; index < self->handed_out; index++)
        if (slot_at(self, index)->alive && slot_at(self, index)->children_tick > since)
            array_push(into, index);
}

static void poll_ticks(const view *world, const ecsuite_tracker *tracker, const filter *by,
                       const ecsuite_entity_sink *sink) {
    store *self = world->store;
    key k;
    if (!view_key(world, &tracker->id, &k) || type_is_stale(self, &tracker->id, tracker->epoch))
        return;
    slot_list stamped = {0};
    if (tracker->kind == ECSUITE_TRACK_CHILDREN)
        collect_parents(self, tracker->since, &stamped);
    else
        ticks_collect(self, k, tracker->kind == ECSUITE_TRACK_ADDED, tracker->since, &stamped);
    for (size_t i = 0; i < stamped.count; i++) {
        ecsuite_entity entity = handle_at(self, stamped.items[i]);
        if (passes(world, by, entity)) sink->entity(sink->context, entity);
    }
    array_free(&stamped);
}

static ecsuite_status poll(view *world, ecsuite_tracker *tracker, const ecsuite_entity_sink *sink) {
    filter by;
    filter_make(world, tracker->terms, tracker->count, tracker->epoch, &by);
    if (tracker->kind == ECSUITE_TRACK_REMOVED)
        poll_losses(world, tracker, &by, sink);
    else
        poll_ticks(world, tracker, &by, sink);
    free(by.terms);
    tracker->since = world->store->tick++;
    return ECSUITE_OK;
}

static void untrack(view *world, ecsuite_tracker *tracker) {
    store *self = world->store;
    for (size_t i = 0; i < self->trackers.count; i++)
        if (self->trackers.items[i] == tracker)
            self->trackers.items[i] = self->trackers.items[--self->trackers.count];
    free(tracker->terms);
    free(tracker->losses.items);
    free(tracker);
}

static void write_unobserved(const view *v, uint32_t index, key k, const void *data) {
    value_assign(v->store, k, view_stored_to_write(v, index, k), data);
    if (view_wrote_through(v, index, k)) ticks_stamp_write(v->store, index, k);
}

static void stamp_table(store *self, const table *stamped, key k) {
    for (size_t row = 0; row < stamped->count; row++)
        ticks_stamp_write(self, (uint32_t)stamped->entities[row], k);
}

static ecsuite_status write_matching(view *v, const ecsuite_id *id, const void *data,
                                     const ecsuite_term *terms, size_t count) {
    TRY(may_write(v));
    ecsuite_term *all = xcalloc(count + 1, sizeof *all);
    all[0].id = *id;
    for (size_t i = 0; i < count; i++) all[i + 1] = terms[i];
    slot_list matches = {0};
    ecsuite_status status = query_collect(v, all, count + 1, &matches);
    free(all);

    key k;
    view_key(v, id, &k);
    const table *previous = NULL;
    for (size_t i = 0; i < matches.count; i++) {
        write_unobserved(v, matches.items[i], k, data);
        const table *home = slot_at(v->store, matches.items[i])->table;
        if (FAULT(QUERY_WRITE_STAMPS_TABLE) && home != previous && !pool_of(v->store, k))
            stamp_table(v->store, home, k);
        previous = home;
    }
    array_free(&matches);
    return status;
}

static ecsuite_status write_named(view *v, ecsuite_entity entity, const ecsuite_id *id,
                                  const void *data) {
    uint32_t index;
    key k;
    TRY(may_write(v));
    TRY(subject_of(v, entity, &index));
    if (!view_key(v, id, &k)) return ECSUITE_ABSENT;
    TRY(held_state(v, index, k));
    write_unobserved(v, index, k, data);
    return ECSUITE_OK;
}

const ecsuite_changes faulty_changes = {
    .size = sizeof faulty_changes,
    .track = track,
    .poll = poll,
    .untrack = untrack,
    .write_matching = write_matching,
    .write_named = write_named,
};
