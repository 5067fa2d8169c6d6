#include "notices/observers.h"

#include "notices/owners.h"
#include "notices/queue.h"
#include "transactions/latch.h"

/* Its value follows it. */
typedef struct logged {
    uint64_t serial;
    recs_entity entity;
    recs_id id;
} logged;

struct recs_observer {
    recs_listener listener;
    recs_observer_desc desc;
    size_t value_size;
    recs_queue log;
    void *lent;           /* the value of the last event to be handed out, aligned and unmoving */
    uint64_t lent_serial; /* 0 once that is no longer in use */
};

static size_t entry_bytes(const recs_observer *observer) {
    return sizeof(logged) + recs_round_up(observer->value_size, RECS_WORD_ALIGNMENT);
}

static bool hears(const recs_observer *observer, const recs_notice *notice) {
    switch (observer->desc.kind) {
    case RECS_ON_ADD: return notice->kind == RECS_NOTICE_ADD || notice->kind == RECS_NOTICE_GAIN;
    case RECS_ON_REMOVE: return notice->kind == RECS_NOTICE_LOSS;
    case RECS_ON_SET: break;
    }
    return notice->kind == RECS_NOTICE_WRITE ||
           (notice->kind == RECS_NOTICE_GAIN && notice->type->size != 0);
}

recs_status recs_observer_promise(recs_observer *observer, const recs_notice *notice) {
    if (!hears(observer, notice)) return RECS_OK;
    observer->listener.promised += entry_bytes(observer);
    return recs_queue_reserve(observer->listener.world, &observer->log,
                              observer->listener.promised);
}

void recs_observer_tell(recs_observer *observer, const recs_notice *notice, const void *value) {
    if (!hears(observer, notice)) return;
    recs_noticing *noticing = &observer->listener.world->noticing;
    logged *entry = recs_queue_push(&observer->log, entry_bytes(observer));
    *entry = (logged){noticing->serial, notice->entity, notice->id};
    recs_store((void *)(entry + 1), value, observer->value_size);
    noticing->waiting_reactions += observer->desc.react != NULL;
}

uint64_t recs_oldest_logged_value(const recs_type *type) {
    uint64_t oldest = UINT64_MAX;
    for (const recs_listener *listener = type->listeners; listener;
         listener = listener->next_of_type) {
        const recs_observer *observer = (const recs_observer *)listener;
        if (listener->is_tracker || observer->value_size == 0) continue;
        const logged *first = recs_queue_oldest(&observer->log);
        if (first && first->serial < oldest) oldest = first->serial;
        if (observer->lent_serial != 0 && observer->lent_serial < oldest)
            oldest = observer->lent_serial;
    }
    return oldest;
}

static recs_status create(recs_world *world, const recs_observer_desc *desc,
                          recs_observer **created) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    if (!desc || (unsigned)desc->kind > RECS_ON_REMOVE) return RECS_INVALID;
    const recs_type *type = recs_type_of(world, desc->id);
    recs_observer *observer = recs_allocate(world, sizeof *observer, RECS_WORD_ALIGNMENT);
    if (!observer) return RECS_NO_MEMORY;
    *observer =
        (recs_observer){.desc = *desc, .value_size = desc->kind == RECS_ON_ADD ? 0 : type->size};
    if (observer->value_size != 0 &&
        !(observer->lent = recs_allocate(world, type->size, type->alignment))) {
        recs_release(world, observer, sizeof *observer, RECS_WORD_ALIGNMENT);
        return RECS_NO_MEMORY;
    }
    recs_listener_link(world, &observer->listener, desc->id);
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
    const logged *first = recs_queue_oldest(&observer->log);
    observer->lent_serial = first ? first->serial : 0;
    if (!first) return false;
    recs_store(observer->lent, (const void *)(first + 1), observer->value_size);
    *event = (recs_event){first->entity, first->id, observer->lent};
    return true;
}

static void let_go_of_values(recs_world *world, recs_type *type) {
    if (type && type->owner) recs_owner_reclaim(world, type);
}

bool recs_observer_next(recs_observer *observer, recs_event *event) {
    recs_require_live(observer->listener.live_mark, "recs_observer_next of an observer");
    if (observer->desc.react) return false;
    recs_world *world = observer->listener.world;
    recs_write_begin(world);
    bool has_one = lend_oldest(observer, event);
    if (has_one) recs_queue_pop(&observer->log, entry_bytes(observer));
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
    if (observer->desc.react) {
        size_t unread = observer->log.bytes.count - observer->log.head;
        world->noticing.waiting_reactions -= unread / entry_bytes(observer);
    }
    if (world->noticing.reacting == observer) world->noticing.reacting = NULL;
    if (observer->lent) recs_release(world, observer->lent, type->size, type->alignment);
    recs_array_release(world, &observer->log.bytes);
    recs_release(world, observer, sizeof *observer, RECS_WORD_ALIGNMENT);
    let_go_of_values(world, type);
    recs_write_end(world, RECS_OK);
}

/* The one with the oldest event. There must be one. */
static recs_observer *next_to_react(const recs_world *world) {
    recs_observer *next = NULL;
    uint64_t oldest = UINT64_MAX;
    for (recs_listener *listener = world->noticing.listeners; listener; listener = listener->next) {
        recs_observer *observer = (recs_observer *)listener;
        if (listener->is_tracker || !observer->desc.react) continue;
        const logged *first = recs_queue_oldest(&observer->log);
        if (!first || first->serial >= oldest) continue;
        oldest = first->serial;
        next = observer;
    }
    return next;
}

/* Holds the lock before and after, but not while the reaction runs. */
static recs_status react_once(recs_world *world) {
    recs_noticing *noticing = &world->noticing;
    recs_observer *observer = next_to_react(world);
    recs_event event;
    if (!observer || !lend_oldest(observer, &event)) recs_stop("a reaction has lost its event");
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
    recs_queue_pop(&observer->log, entry_bytes(observer));
    noticing->waiting_reactions--;
    let_go_of_values(world, observer->listener.type);
    return RECS_OK;
}

recs_status recs_react(recs_world *world) {
    recs_noticing *noticing = &world->noticing;
    recs_status status = RECS_OK;
    if (recs_world_is_held(world)) return status;
    recs_lock(world);
    if (noticing->reaction_holds++ == 0) {
        while (status == RECS_OK && noticing->waiting_reactions != 0) status = react_once(world);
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
