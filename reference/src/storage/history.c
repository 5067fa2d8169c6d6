#include "storage/history.h"

#include "base/copy.h"
#include "storage/cell.h"

static size_t undo_bytes(const recs_version *before) {
    return sizeof(recs_undo) + (before->has_value ? before->type->size : 0);
}

/* Snapshots find the children that a parent has lost since through a list of their own. */
static bool names_parent(const recs_undo *undo) {
    return undo->before.present && undo->before.type->cascade;
}

static void push(recs_undo *undo, int list, recs_undo *head) {
    undo->older[list] = head;
    if (head) head->newer[list] = undo;
}

static void push_keyed(recs_undo *undo, int list, recs_map *heads, uint64_t key) {
    recs_map_entry *entry = recs_map_insert(heads, key);
    push(undo, list, entry->pointer);
    entry->pointer = undo;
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

static recs_status append(recs_world *world, const recs_undo *draft, const void *value) {
    recs_history *history = &world->history;
    RECS_TRY(recs_map_reserve(world, &history->by_entity, 1));
    if (names_parent(draft)) RECS_TRY(recs_map_reserve(world, &history->by_parent, 1));
    recs_undo *undo = recs_allocate(world, undo_bytes(&draft->before), RECS_WORD_ALIGNMENT);
    if (!undo) return RECS_NO_MEMORY;
    *undo = *draft;
    undo->stamp = history->stamp;
    recs_version *before = &undo->before;
    if (before->has_value) {
        recs_store(recs_version_value(before), value, before->type->size);
        before->list = recs_list_retain(recs_stored_list(before->type, undo->entity));
        undo->list_bytes = recs_list_footprint(before->list);
    }
    history->bytes += undo_bytes(before) + undo->list_bytes;

    push(undo, RECS_BY_TIME, history->newest);
    history->newest = undo;
    if (!history->oldest) history->oldest = undo;
    push_keyed(undo, RECS_BY_ENTITY, &history->by_entity, undo->entity.bits);
    if (names_parent(undo)) {
        push_keyed(undo, RECS_BY_PARENT, &history->by_parent, before->id.target);
    }
    return RECS_OK;
}

static void discard(recs_world *world, recs_undo *undo) {
    recs_history *history = &world->history;
    unlink_from(undo, RECS_BY_TIME);
    if (history->newest == undo) history->newest = undo->older[RECS_BY_TIME];
    if (history->oldest == undo) history->oldest = undo->newer[RECS_BY_TIME];
    unlink_keyed(undo, RECS_BY_ENTITY, &history->by_entity, undo->entity.bits);
    if (names_parent(undo)) {
        unlink_keyed(undo, RECS_BY_PARENT, &history->by_parent, undo->before.id.target);
    }
    history->bytes -= undo_bytes(&undo->before) + undo->list_bytes;
    recs_list_release(world, undo->before.list);
    recs_release(world, undo, undo_bytes(&undo->before), RECS_WORD_ALIGNMENT);
}

/* Records that every open transaction undoes. No snapshot sees a state that came after one. */
static recs_undo *recent(const recs_world *world, recs_entity entity) {
    return recs_history_of(world, entity, world->history.newest_snapshot);
}

static const recs_undo *next_recent(const recs_world *world, const recs_undo *undo) {
    return recs_undo_older(undo, RECS_BY_ENTITY, world->history.newest_snapshot);
}

/* Whether a birth or a death is among the recent records, from `undo` back. */
static bool is_settled(const recs_world *world, const recs_undo *undo) {
    for (; undo; undo = next_recent(world, undo)) {
        if (undo->event != RECS_CHANGED) return true;
    }
    return false;
}

/* Whether the recent records, from `undo` back, already say all that a later one would. */
static bool is_covered(const recs_world *world, const recs_undo *undo, recs_id id, unsigned keep) {
    bool found = false;
    for (; undo; undo = next_recent(world, undo)) {
        if (undo->event != RECS_CHANGED) return true;
        if (!recs_id_equals(undo->before.id, id)) continue;
        found = true;
        if (undo->written) keep &= ~(unsigned)RECS_KEEP_WRITE;
        if (undo->before.has_value || !undo->before.present) keep &= ~(unsigned)RECS_KEEP_VALUE;
    }
    return found && keep == 0;
}

recs_status recs_history_record(recs_world *world, recs_entity entity, recs_id id, unsigned keep) {
    recs_location at;
    if (!recs_locate(world, entity, &at)) return RECS_OK;
    if (is_covered(world, recent(world, entity), id, keep)) return RECS_OK;
    recs_type *type = recs_type_of(world, id);
    recs_cell cell = recs_id_is_current(world, id) ? recs_cell_at(&at, id, type) : (recs_cell){0};
    recs_undo draft = {.entity = entity, .written = (keep & RECS_KEEP_WRITE) != 0};
    draft.before = (recs_version){.id = id,
                                  .type = type,
                                  .present = cell.present,
                                  .disabled = cell.disabled,
                                  .has_value = cell.present && (keep & RECS_KEEP_VALUE) != 0};
    return append(world, &draft, cell.value);
}

recs_status recs_history_keep_add(recs_world *world, const recs_location *at, recs_id id,
                                  const recs_type *type) {
    if (!world->history.recording) return RECS_OK;
    RECS_TRY(recs_history_record(world, at->entity, id, RECS_KEEP_WRITE));
    recs_id displaced;
    if (!type->exclusive || !recs_first_pair(world, at, id, &displaced)) return RECS_OK;
    return recs_history_record(world, at->entity, displaced, RECS_KEEP_WRITE | RECS_KEEP_VALUE);
}

recs_status recs_history_keep_values(recs_world *world, const recs_entity *entities, size_t count,
                                     recs_id id, unsigned keep) {
    const recs_type *type = recs_type_of(world, id);
    if (type->in_place || type->size == 0) return RECS_OK;
    for (size_t i = 0; i < count; i++) RECS_TRY(recs_history_record(world, entities[i], id, keep));
    return RECS_OK;
}

recs_status recs_history_keep_entity(recs_world *world, recs_entity entity) {
    recs_location at;
    if (!recs_locate(world, entity, &at) || is_settled(world, recent(world, entity)))
        return RECS_OK;
    recs_id_walk walk = recs_id_walk_start(world, &at);
    for (recs_id id; recs_id_walk_next(world, &walk, &id);) {
        RECS_TRY(recs_history_record(world, entity, id, RECS_KEEP_VALUE));
    }
    return append(world, &(recs_undo){.entity = entity, .event = RECS_DIED}, NULL);
}

recs_status recs_history_keep_birth(recs_world *world, recs_entity entity) {
    return append(world, &(recs_undo){.entity = entity, .event = RECS_BORN}, NULL);
}

void recs_history_abandon_call(recs_world *world) {
    recs_history *history = &world->history;
    while (history->newest != history->call_start) discard(world, history->newest);
}

void recs_history_forget_unseen(recs_world *world, recs_entity entity) {
    recs_undo *undo = recent(world, entity);
    if (undo && undo->event == RECS_BORN) discard(world, undo);
}

static bool is_redundant(const recs_world *world, const recs_undo *undo) {
    if (undo->event == RECS_BORN) return !recs_lives(world, undo->entity);
    if (undo->event == RECS_DIED) return is_settled(world, next_recent(world, undo));
    unsigned keep =
        (undo->written ? RECS_KEEP_WRITE : 0U) | (undo->before.has_value ? RECS_KEEP_VALUE : 0U);
    return is_covered(world, next_recent(world, undo), undo->before.id, keep);
}

/* Without this, one old snapshot would keep a revision for every short transaction after it. */
static void drop_revisions_of(recs_world *world, uint64_t ended) {
    if (!world->history.recording || world->history.newest_snapshot >= ended) return;
    for (recs_undo *undo = recs_undo_since(world->history.newest, ended), *older; undo;
         undo = older) {
        older = recs_undo_older(undo, RECS_BY_TIME, ended);
        if (!is_redundant(world, undo)) continue;
        recs_entity entity = undo->entity;
        discard(world, undo);
        /* A birth from before `ended` may be all that is left of a dead entity. */
        bool walked = recs_history_of(world, entity, ended) != NULL;
        if (!walked && !recs_lives(world, entity)) recs_history_forget_unseen(world, entity);
    }
}

void recs_history_reclaim(recs_world *world, uint64_t ended) {
    recs_history *history = &world->history;
    drop_revisions_of(world, ended);
    uint64_t needed_from = history->recording ? history->oldest_snapshot : UINT64_MAX;
    while (history->oldest && history->oldest->stamp < needed_from) discard(world, history->oldest);
    history->call_start = history->newest;
    if (history->oldest) return;
    recs_map_release(world, &history->by_entity);
    recs_map_release(world, &history->by_parent);
}
