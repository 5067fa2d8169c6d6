/* Observers and their logs. A table has a flag for each kind of event that is observed in it. */
#include "conformance/faulty/observers.h"

static bool watches(const store *self, const ecsuite_observer *observer, key k) {
    ecsuite_id id = key_to_id(self, k);
    if (FAULT(OBSERVER_FOLLOWS_SLOT) && (uint32_t)observer->id.target == key_target(k))
        id.target = observer->id.target;
    return id_covers(&observer->id, &id) && !type_is_stale(self, &observer->id, observer->epoch);
}

static unsigned flag_for(const store *self, const ecsuite_observer *observer, const table *in) {
    for (size_t i = 0; i < in->keys.count; i++)
        if (watches(self, observer, in->keys.items[i])) return 1U << observer->kind;
    return 0;
}

void observers_flag(const store *self, table *flagged) {
    for (size_t i = 0; i < self->observers.count; i++)
        flagged->observed |= flag_for(self, self->observers.items[i], flagged);
}

void observers_tell(store *self, uint32_t kind, uint32_t index, key k, const void *value) {
    if (!pool_of(self, k) && !(slot_at(self, index)->table->observed >> kind & 1)) return;
    for (size_t i = 0; i < self->observers.count; i++) {
        ecsuite_observer *observer = self->observers.items[i];
        if (observer->kind != kind || !watches(self, observer, k)) continue;
        event told = {handle_at(self, index), key_to_id(self, k), NULL};
        if (value && value_size(self, k) > 0) told.value = xmemdup(value, value_size(self, k));
        array_push(&observer->log, told);
        if (observer->reaction) reaction_queue(self, observer, told.entity);
    }
}

static ecsuite_status observe(view *world, uint32_t kind, const ecsuite_id *id,
                              const ecsuite_command *reaction, ecsuite_observer **observer) {
    store *self = world->store;
    ecsuite_observer made = {.kind = kind, .id = *id, .epoch = self->types_destroyed};
    if (reaction) made.reaction = ecsuite_save_command(reaction);
    *observer = xmemdup(&made, sizeof made);
    array_push(&self->observers, *observer);
    for (size_t i = 0; i < self->tables.count; i++) {
        table *flagged = self->tables.items[i];
        if (flagged->count > 0 || !FAULT(OBSERVER_SKIPS_EMPTY_TABLES))
            flagged->observed |= flag_for(self, *observer, flagged);
    }
    return ECSUITE_OK;
}

static void empty_log(ecsuite_observer *observer) {
    for (size_t i = 0; i < observer->log.count; i++) free(observer->log.items[i].value);
    array_free(&observer->log);
}

static ecsuite_status drain(view *world, ecsuite_observer *observer,
                            const ecsuite_event_sink *sink) {
    (void)world;
    for (size_t i = 0; i < observer->log.count; i++) {
        const event *told = &observer->log.items[i];
        sink->event(sink->context, told->entity, &told->id, told->value);
    }
    empty_log(observer);
    return ECSUITE_OK;
}

static void unobserve(view *world, ecsuite_observer *observer) {
    store *self = world->store;
    size_t kept = 0;
    for (size_t i = 0; i < self->observers.count; i++)
        if (self->observers.items[i] != observer)
            self->observers.items[kept++] = self->observers.items[i];
    self->observers.count = kept;

    for (size_t i = 0; i < self->tables.count; i++) {
        table *flagged = self->tables.items[i];
        flagged->observed &= ~flag_for(self, observer, flagged);
        if (!FAULT(UNOBSERVE_CLEARS_SHARED_FLAG)) observers_flag(self, flagged);
    }
    empty_log(observer);
    free(observer->reaction);
    free(observer);
}

const ecsuite_events faulty_events = {
    .size = sizeof faulty_events,
    .observe = observe,
    .drain = drain,
    .unobserve = unobserve,
};
