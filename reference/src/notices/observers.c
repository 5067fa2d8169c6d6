#include "notices/observers.h"

#include "notices/owners.h"
#include "transactions/latch.h"

/* Ends each entry of a log that is not plain. */
typedef struct details {
    uint64_t serial;
    recs_id id;
} details;

static size_t word_bytes(size_t size) {
    return recs_round_up(size, sizeof(uint64_t));
}

static bool is_plain(const recs_observer *observer) {
    return observer->log.plain_mark == RECS_DETAIL_PLAIN_LOG;
}

static details *details_of(const recs_observer *observer, unsigned char *entry) {
    return (details *)(void *)(entry + observer->log.entry_bytes) - 1;
}

/* The log must have an event, and not be plain. */
static uint64_t oldest_serial(const recs_observer *observer) {
    return details_of(observer, observer->log.entries.oldest)->serial;
}

static bool reacts_before(const recs_observer *one, const recs_observer *other) {
    uint64_t own = oldest_serial(one), others = oldest_serial(other);
    return own != others ? own < others : one->number < other->number;
}

/* A skew heap, which needs no memory. */
static recs_observer *merge(recs_observer *one, recs_observer *other) {
    recs_observer *top = NULL, **place = &top;
    while (one && other) {
        recs_observer *first = reacts_before(one, other) ? one : other;
        if (first == other) other = one;
        *place = first;
        one = first->later[1];
        first->later[1] = first->later[0];
        place = &first->later[0];
    }
    *place = one ? one : other;
    return top;
}

static bool waits_to_react(const recs_observer *observer) {
    return observer->desc.react && recs_queue_oldest(&observer->log.entries);
}

/* It must not be in the heap. */
static void line_up(recs_noticing *noticing, recs_observer *observer) {
    if (!waits_to_react(observer)) return;
    observer->later[0] = observer->later[1] = NULL;
    noticing->next_to_react = merge(noticing->next_to_react, observer);
}

/* It must be at the top of the heap, or else no longer among the world's listeners. */
static void leave_line(recs_noticing *noticing, const recs_observer *observer) {
    if (noticing->next_to_react == observer) {
        noticing->next_to_react = merge(observer->later[0], observer->later[1]);
        return;
    }
    noticing->next_to_react = NULL;
    for (recs_listener *other = noticing->listeners; other; other = other->of_world.next) {
        if (!other->is_tracker) line_up(noticing, recs_observer_with(other));
    }
}

static bool hears(const recs_observer *observer, const recs_notice *notice) {
    return recs_listener_hears(&observer->listener, notice->kind) &&
           (observer->desc.kind != RECS_ON_SET || notice->kind == RECS_NOTICE_WRITE ||
            notice->type->size != 0);
}

recs_status recs_observer_promise(recs_observer *observer, const recs_notice *notice) {
    if (!hears(observer, notice)) return RECS_OK;
    observer->listener.promised += observer->log.entry_bytes;
    return recs_queue_reserve(observer->listener.world, &observer->log.entries,
                              observer->listener.promised);
}

void recs_observer_tell(recs_observer *observer, const recs_notice *notice, const void *value) {
    if (!hears(observer, notice)) return;
    unsigned char *entry = observer->log.entries.end;
    recs_store(recs_observer_push(observer, notice->entity), value, observer->value_size);
    if (is_plain(observer)) return;
    recs_noticing *noticing = &observer->listener.world->noticing;
    *details_of(observer, entry) = (details){noticing->serial, notice->id};
    noticing->reactions_owed += observer->desc.react != NULL;
    if (entry == observer->log.entries.oldest) line_up(noticing, observer);
}

bool recs_logs_reach_back_to(const recs_type *type, uint64_t serial) {
    for (recs_listener *listener = type->listeners; listener; listener = listener->of_type.next) {
        if (listener->is_tracker) continue;
        const recs_observer *observer = recs_observer_with(listener);
        if (observer->value_size == 0) continue;
        if (recs_queue_oldest(&observer->log.entries) && oldest_serial(observer) <= serial)
            return true;
        if (observer->lent_serial != 0 && observer->lent_serial <= serial) return true;
    }
    return false;
}

static recs_status create(recs_world *world, const recs_observer_desc *desc,
                          recs_observer **created) {
    static const uint8_t kinds[] = {[RECS_ON_ADD] = RECS_HEARS_GAINS,
                                    [RECS_ON_SET] = RECS_HEARS_WRITES,
                                    [RECS_ON_REMOVE] = RECS_HEARS_LOSSES};
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (!desc || (unsigned)desc->kind > RECS_ON_REMOVE) return RECS_INVALID;
    recs_type *type = recs_type_of(world, desc->id);
    size_t size = desc->kind == RECS_ON_ADD ? 0 : type->size;
    bool plain = !desc->react && !recs_id_is_wildcard(desc->id) && !(type->owner && size != 0);
    RECS_TRY(recs_listener_reserve(world, desc->id));
    recs_observer *observer = recs_allocate(world, sizeof *observer, RECS_WORD_ALIGNMENT);
    if (!observer) return RECS_NO_MEMORY;
    *observer = (recs_observer){.log = {.core = &world->core,
                                        .id = recs_id_is_null(type->id) ? desc->id : type->id,
                                        .entry_bytes = sizeof(recs_entity) + word_bytes(size) +
                                                       (plain ? 0 : sizeof(details)),
                                        .plain_mark = plain ? RECS_DETAIL_PLAIN_LOG : 0},
                                .listener = {.kinds = kinds[desc->kind], .is_direct = plain},
                                .desc = *desc,
                                .value_size = size,
                                .number = world->noticing.observers_made++};
    if (size != 0 &&
        !(observer->log.lent = recs_allocate(world, word_bytes(size), type->alignment))) {
        recs_release(world, observer, sizeof *observer, RECS_WORD_ALIGNMENT);
        return RECS_NO_MEMORY;
    }
    recs_listener_link(world, &observer->listener, desc->id);
    if (observer->listener.type) type->write_observers += desc->kind == RECS_ON_SET;
    *created = observer;
    return RECS_OK;
}

recs_status recs_observer_create(recs_world *world, const recs_observer_desc *desc,
                                 recs_observer **observer) {
    *observer = NULL;
    recs_write_begin(world);
    return recs_write_end(world, create(world, desc, observer));
}

recs_observer *recs_observe(recs_world *world, recs_event_kind kind, recs_id id) {
    recs_observer *observer;
    recs_observer_create(world, &(recs_observer_desc){.kind = kind, .id = id}, &observer);
    return observer;
}

/* The event stays on the log. */
static bool lend_oldest(recs_observer *observer, recs_event *event) {
    recs_log *log = &observer->log;
    unsigned char *entry = recs_queue_oldest(&log->entries);
    observer->lent_serial = 0;
    if (!entry) return false;
    recs_store(log->lent, entry + sizeof(recs_entity), observer->value_size);
    *event = (recs_event){*(const recs_entity *)(void *)entry, log->id, log->lent};
    if (is_plain(observer)) return true;
    observer->lent_serial = oldest_serial(observer);
    event->id = details_of(observer, entry)->id;
    return true;
}

static void let_go_of_values(recs_world *world, recs_type *type) {
    if (type && type->owner) recs_owner_reclaim(world, type);
}

bool recs_detail_observer_next(recs_observer *observer, recs_event *event) {
    recs_require_live(observer->listener.live_mark, "recs_observer_next of an observer");
    if (observer->desc.react) return false;
    recs_world *world = observer->listener.world;
    recs_write_begin(world);
    bool has_one = lend_oldest(observer, event);
    if (has_one) recs_queue_pop(&observer->log.entries, observer->log.entry_bytes);
    recs_queue_rewind_if_empty(&observer->log.entries);
    let_go_of_values(world, observer->listener.type);
    recs_write_end(world, RECS_OK);
    return has_one;
}

void recs_observer_free(recs_observer *observer) {
    if (!observer) return;
    recs_require_live(observer->listener.live_mark, "recs_observer_free of an observer");
    recs_world *world = observer->listener.world;
    recs_type *type = observer->listener.type;
    recs_write_begin(world);
    recs_listener_unlink(&observer->listener);
    observer->log.plain_mark = 0;
    if (type) type->write_observers -= observer->desc.kind == RECS_ON_SET;
    if (waits_to_react(observer)) leave_line(&world->noticing, observer);
    if (world->noticing.reacting == observer) world->noticing.reacting = NULL;
    if (type && observer->log.lent)
        recs_release(world, observer->log.lent, word_bytes(type->size), type->alignment);
    recs_queue_release(world, &observer->log.entries);
    recs_release(world, observer, sizeof *observer, RECS_WORD_ALIGNMENT);
    let_go_of_values(world, type);
    recs_write_end(world, RECS_OK);
}

/* Holds the lock before and after, but not while the reaction runs. */
static recs_status react_once(recs_world *world) {
    recs_noticing *noticing = &world->noticing;
    recs_observer *observer = noticing->next_to_react;
    recs_event event;
    if (!lend_oldest(observer, &event)) recs_stop("a reaction has lost its event");
    noticing->reacting = observer;
    const recs_observer_desc desc = observer->desc;
    recs_unlock(world);
    bool is_short = desc.react(desc.context, world, &event) == RECS_NO_MEMORY;
    recs_lock(world);
    /* It may have freed itself. */
    if (!noticing->reacting) return RECS_OK;
    noticing->reacting = NULL;
    observer->lent_serial = 0;
    if (is_short) return RECS_NO_MEMORY;
    /* It is still at the top, since all that came meanwhile is newer. */
    leave_line(noticing, observer);
    recs_queue_pop(&observer->log.entries, observer->log.entry_bytes);
    line_up(noticing, observer);
    let_go_of_values(world, observer->listener.type);
    return RECS_OK;
}

recs_status recs_react(recs_world *world) {
    recs_noticing *noticing = &world->noticing;
    recs_status status = RECS_OK;
    if (recs_world_is_held(world)) return status;
    recs_lock(world);
    if (noticing->reaction_holds++ == 0) {
        while (status == RECS_OK && noticing->next_to_react) status = react_once(world);
    }
    noticing->reaction_holds--;
    recs_unlock(world);
    return status;
}

void recs_reactions_hold(recs_world *world) {
    recs_lock(world);
    world->noticing.reaction_holds++;
    recs_unlock(world);
}

void recs_reactions_release(recs_world *world) {
    recs_lock(world);
    world->noticing.reaction_holds--;
    recs_unlock(world);
}
