#include "notices/listener.h"

#include "notices/observers.h"
#include "storage/pair_pool.h"

#include <recs/tracker.h>

static recs_listener **list_of(const recs_listener *listener) {
    return listener->type ? &listener->type->listeners : &listener->world->noticing.of_any_relation;
}

static void join(recs_listener **list, recs_listener *listener, recs_listener_links *own,
                 recs_listener_links *of_first) {
    *own = (recs_listener_links){*list, list};
    if (of_first) of_first->from = &own->next;
    *list = listener;
}

static void leave(const recs_listener_links *own, recs_listener_links *of_next) {
    *own->from = own->next;
    if (of_next) of_next->from = own->from;
}

#define LINKS(listener, list) ((listener) ? &(listener)->list : NULL)

void recs_listener_link(recs_world *world, recs_listener *listener, recs_id id) {
    listener->world = world;
    listener->id = id;
    listener->type = recs_id_has_any_relation(id) ? NULL : recs_type_of(world, id);
    listener->live_mark = RECS_LIVE_MARK;
    recs_listener **of_type = list_of(listener), **of_world = &world->noticing.listeners;
    join(of_type, listener, &listener->of_type, LINKS(*of_type, of_type));
    join(of_world, listener, &listener->of_world, LINKS(*of_world, of_world));
    recs_noticing_start(world, listener->type);
}

void recs_listener_unlink(recs_listener *listener) {
    listener->live_mark = 0;
    leave(&listener->of_type, LINKS(listener->of_type.next, of_type));
    leave(&listener->of_world, LINKS(listener->of_world.next, of_world));
    recs_audiences_forget(&listener->world->noticing);
}

void recs_listeners_free(recs_world *world) {
    for (recs_listener *listener; (listener = world->noticing.listeners);) {
        if (listener->is_tracker) {
            recs_tracker_free((recs_tracker *)listener);
        } else {
            recs_observer_free(recs_observer_with(listener));
        }
    }
}
