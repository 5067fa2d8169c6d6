#include "conformance/faulty/notices.h"

#include <ecsuite/events.h>

/* Only an entity that some table names can be an ancestor. */
static void outdate_ancestor_terms(store *self, uint32_t index, key k) {
    if (FAULT(ANCESTOR_CACHE_MISSES_POOLS) && pool_of(self, k)) return;
    if (slot_at(self, index)->naming_it.count > 0) self->ancestry++;
}

void notice_gain(store *self, uint32_t index, key k) {
    observers_tell(self, ECSUITE_ON_ADD, index, k, NULL);
    ticks_stamp_gain(self, index, k);
    if (key_covers(ANY_PARENT, k)) siblings_join(self, index, key_target(k));
    outdate_ancestor_terms(self, index, k);
}

void notice_write(const view *v, uint32_t index, key k, const void *value) {
    if (!view_wrote_through(v, index, k)) return;
    observers_tell(v->store, ECSUITE_ON_SET, index, k, value);
    ticks_stamp_write(v->store, index, k);
}

static bool gives_event(store *self, key k, loss_cause cause) {
    switch (cause) {
    case LOSS_BY_REPLACEMENT: return !(FAULT(COMMIT_REPLACES_SILENTLY) && self->committing);
    case LOSS_BY_FURTHER_CLEAN_UP: return !FAULT(CLEAN_UP_REPORTS_ONE_ID);
    case LOSS_BY_CASCADE: return !(FAULT(CASCADE_SKIPS_POOL_EVENTS) && pool_of(self, k));
    default: return true;
    }
}

static bool is_logged(const store *self, key k, loss_cause cause) {
    const ecsuite_type *type = key_type(self, k);
    return !(FAULT(DEATH_LOGS_64_TYPES) && is_death(cause) && type &&
             self->types[type->number].bit >= MASK_BITS);
}

static void drop_lost_value(store *self, uint32_t index, key k, loss_cause cause) {
    if (!key_has_trait(self, k, ECSUITE_OWNING)) return;
    if (FAULT(DEAD_TYPE_KEEPS_POOL_VALUES) && is_clean_up(cause) && pool_of(self, k)) return;
    void *stored = view_stored(&(view){.store = self}, index, k);
    if (FAULT(SHARED_CELL_DROPPED))
        resource_drop(self, k, value_in(self, k, stored));
    else
        value_drop(self, k, stored);
    if (FAULT(DYING_PAIR_DROPPED_TWICE) && is_death(cause) && slot_at(self, key_target(k))->dying)
        value_drop(self, k, stored);
}

void notice_loss(store *self, uint32_t index, key k, loss_cause cause) {
    bool drops_first = FAULT(POOL_DROPS_BEFORE_EVENT) && is_death(cause) && pool_of(self, k);
    if (drops_first) drop_lost_value(self, index, k, cause);
    if (self->observers.count > 0 && gives_event(self, k, cause))
        observers_tell(self, ECSUITE_ON_REMOVE, index, k,
                       view_value(&(view){.store = self}, index, k));
    if (is_logged(self, k, cause)) trackers_log_loss(self, index, k);
    if (key_covers(ANY_PARENT, k)) siblings_leave(self, index, key_target(k), cause);
    if (!(FAULT(ANCESTOR_CACHE_MISSES_CLEAN_UP) && is_clean_up(cause)))
        outdate_ancestor_terms(self, index, k);
    if (!drops_first) drop_lost_value(self, index, k, cause);
}
