#include "notices/listener.h"

#include "storage/pair_pool.h"

#include <recs/observer.h>
#include <recs/tracker.h>

static recs_listener **list_of(const recs_listener *listener) {
    return listener->type ? &listener->type->listeners : &listener->world->noticing.of_any_relation;
}

/* At the end, so that reactions to one event run in the order of their making. */
void recs_listener_link(recs_world *world, recs_listener *listener, recs_id id) {
    listener->world = world;
    listener->id = id;
    listener->type = recs_id_has_any_relation(id) ? NULL : recs_type_of(world, id);
    listener->live_mark = RECS_LIVE_MARK;
    listener->next_of_type = *list_of(listener);
    *list_of(listener) = listener;
    recs_listener **end = &world->noticing.listeners;
    while (*end) end = &(*end)->next;
    *end = listener;
    recs_noticing_start(world, listener->type);
}

void recs_listener_unlink(recs_listener *listener) {
    listener->live_mark = 0;
    recs_listener **link = list_of(listener);
    while (*link != listener) link = &(*link)->next_of_type;
    *link = listener->next_of_type;
    for (link = &listener->world->noticing.listeners; *link != listener;) link = &(*link)->next;
    *link = listener->next;
}

void recs_listeners_free(recs_world *world) {
    for (recs_listener *listener; (listener = world->noticing.listeners);) {
        if (listener->is_tracker) {
            recs_tracker_free((recs_tracker *)listener);
        } else {
            recs_observer_free((recs_observer *)listener);
        }
    }
}
