#include "storage/undo.h"

#include "storage/cell.h"
#include <recs/detail/copy.h>

static size_t undo_bytes(const recs_version *before) {
    return sizeof(recs_undo) + (before->has_value ? before->type->size : 0);
}

static void push_keyed(recs_undo *undo, int list, recs_map *heads, uint64_t key) {
    recs_map_entry *entry = recs_map_insert(heads, key);
    recs_undo *head = undo->older[list] = entry->pointer;
    if (head) head->newer[list] = undo;
    entry->pointer = undo;
}

/* With a null `newer`, as the newest. */
static void link_in_time(recs_history *history, recs_undo *undo, recs_undo *newer) {
    recs_undo **link = newer ? &newer->older[RECS_BY_TIME] : &history->newest;
    recs_undo *older = undo->older[RECS_BY_TIME] = *link;
    undo->newer[RECS_BY_TIME] = newer;
    undo->stamp = newer ? newer->stamp : history->stamp;
    *(older ? &older->newer[RECS_BY_TIME] : &history->oldest) = *link = undo;
}

static void unlink_from(const recs_undo *undo, int list) {
    if (undo->older[list]) undo->older[list]->newer[list] = undo->newer[list];
    if (undo->newer[list]) undo->newer[list]->older[list] = undo->older[list];
}

static void unlink_keyed(const recs_undo *undo, int list, recs_map *heads, uint64_t key) {
    unlink_from(undo, list);
    if (undo->newer[list]) return;
    if (undo->older[list]) {
        recs_map_probe(heads, key)->pointer = undo->older[list];
    } else {
        recs_map_remove(heads, key);
    }
}

recs_status recs_undo_keep(recs_world *world, const recs_undo *draft, const void *value,
                           recs_undo *image) {
    recs_history *history = &world->history;
    RECS_TRY(recs_map_reserve(world, &history->by_entity, 1));
    if (draft->listed) RECS_TRY(recs_map_reserve(world, &history->by_part, 1));
    recs_undo *undo = recs_allocate(world, undo_bytes(&draft->before), RECS_WORD_ALIGNMENT);
    if (!undo) return RECS_NO_MEMORY;
    *undo = *draft;
    recs_version *before = &undo->before;
    if (before->has_value) {
        recs_store(recs_version_value(before), value, before->type->size);
        before->list = recs_list_retain(recs_stored_list(before->type, undo->entity));
        undo->list_bytes = recs_list_footprint(before->list);
    }
    history->bytes += undo_bytes(before) + undo->list_bytes;

    link_in_time(history, undo, image);
    push_keyed(undo, RECS_BY_ENTITY, &history->by_entity, undo->entity.bits);
    if (undo->listed) {
        push_keyed(undo, RECS_BY_PART, &history->by_part, recs_version_part(before->id));
    }
    return RECS_OK;
}

void recs_undo_link_image(recs_world *world, recs_undo *image) {
    link_in_time(&world->history, image, NULL);
    push_keyed(image, RECS_BY_ENTITY, &world->history.by_home, image->entity.bits);
}

void recs_undo_unlink(recs_world *world, recs_undo *undo) {
    recs_history *history = &world->history;
    unlink_from(undo, RECS_BY_TIME);
    if (history->newest == undo) history->newest = undo->older[RECS_BY_TIME];
    if (history->oldest == undo) history->oldest = undo->newer[RECS_BY_TIME];
    recs_map *heads = undo->event == RECS_IMAGED ? &history->by_home : &history->by_entity;
    unlink_keyed(undo, RECS_BY_ENTITY, heads, undo->entity.bits);
    if (undo->listed) {
        unlink_keyed(undo, RECS_BY_PART, &history->by_part, recs_version_part(undo->before.id));
    }
}

void recs_undo_discard(recs_world *world, recs_undo *undo) {
    recs_undo_unlink(world, undo);
    world->history.bytes -= undo_bytes(&undo->before) + undo->list_bytes;
    recs_list_release(world, undo->before.list);
    recs_release(world, undo, undo_bytes(&undo->before), RECS_WORD_ALIGNMENT);
}

void recs_undo_discard_all(recs_world *world, recs_entity entity) {
    for (recs_undo *undo; (undo = recs_history_of(world, entity, 0));)
        recs_undo_discard(world, undo);
}
