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

static bool is_filed(const recs_world *world, recs_id id) {
    return !recs_id_is_wildcard(id) && recs_key_of(id) != 0 &&
           recs_id_is_null(recs_type_of(world, id)->id);
}

recs_status recs_listener_reserve(recs_world *world, recs_id id) {
    if (!is_filed(world, id)) return RECS_OK;
    return recs_map_reserve(world, &recs_type_of(world, id)->listeners_by_key, 1);
}

/* Makes it the first of its key, and returns the link that is to lead to it. */
static recs_listener **file(recs_listener *listener) {
    recs_type *type = listener->type;
    recs_map_entry *entry = recs_map_insert(&type->listeners_by_key, recs_key_of(listener->id));
    const recs_listener *first = entry->pointer;
    entry->pointer = listener;
    recs_listener **link = first ? first->of_type.from : &type->listeners;
    while (*link && !(*link)->is_filed) link = &(*link)->of_type.next;
    return link;
}

static void unfile(const recs_listener *listener) {
    recs_map *filed = &listener->type->listeners_by_key;
    recs_map_entry *entry = recs_map_probe(filed, recs_key_of(listener->id));
    if (entry->pointer != listener) return;
    entry->pointer = recs_listener_next(listener, listener->id);
    if (!entry->pointer) recs_map_remove(filed, entry->key);
    if (filed->count == 0) recs_map_release(listener->world, filed);
}

void recs_listener_link(recs_world *world, recs_listener *listener, recs_id id) {
    listener->world = world;
    listener->id = id;
    listener->type = recs_id_has_any_relation(id) ? NULL : recs_type_of(world, id);
    listener->live_mark = RECS_LIVE_MARK;
    listener->is_filed = is_filed(world, id);
    recs_listener **of_type = listener->is_filed ? file(listener) : list_of(listener);
    recs_listener **of_world = &world->noticing.listeners;
    join(of_type, listener, &listener->of_type, LINKS(*of_type, of_type));
    join(of_world, listener, &listener->of_world, LINKS(*of_world, of_world));
    recs_noticing_start(world, listener->type);
}

void recs_listener_unlink(recs_listener *listener) {
    listener->live_mark = 0;
    if (listener->is_filed) unfile(listener);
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
    recs_map_release(world, &world->tag_type.listeners_by_key);
}
