#include "transactions/view.h"

bool recs_view_id_lives(const recs_tx *tx, recs_id id) {
    /* A component cannot die while a transaction is open. */
    recs_entity first = recs_id_entity(id);
    if (!recs_component_of(tx->world, first) && !recs_view_lives(tx, first)) return false;
    return !recs_id_is_pair(id) || recs_view_lives(tx, recs_pair_target(id));
}

recs_status recs_view_id_check(const recs_tx *tx, recs_id id) {
    if (recs_id_is_wildcard(id)) return RECS_WILDCARD;
    return recs_view_id_lives(tx, id) ? RECS_OK : RECS_DEAD;
}

static recs_undo *next_undo(const recs_layers *layers, const recs_undo *undo) {
    return recs_undo_older(undo, RECS_BY_ENTITY, layers->tx->snapshot);
}

static bool is_about(const recs_undo *undo, recs_id id) {
    return undo->event == RECS_CHANGED && recs_id_equals(undo->before.id, id);
}

/* Of the records to undo, the oldest has the snapshot's state, and the oldest with a value has its
 * value. */
recs_seen recs_view_cell(const recs_layers *layers, recs_id id, const recs_type *type) {
    recs_version *state = NULL, *holder = NULL;
    for (recs_undo *undo = layers->undo; undo; undo = next_undo(layers, undo)) {
        if (!is_about(undo, id)) continue;
        state = &undo->before;
        if (state->has_value) holder = state;
    }
    recs_version *own = recs_pending_version(layers->pending, id);
    if (own) state = own;
    if (own && own->has_value) holder = own;

    recs_seen seen = {.holder = holder};
    if (holder) {
        seen.cell.value = recs_version_value(holder);
    } else if (layers->at.table && recs_id_is_current(layers->tx->world, id)) {
        seen.cell = recs_cell_at(&layers->at, id, type);
        if (RECS_UNLIKELY(recs_world_has_images(layers->tx->world)) && seen.cell.value) {
            unsigned char *imaged =
                recs_images_value(layers->tx->world, &layers->at, id, type, layers->tx->snapshot);
            if (imaged) seen.cell.value = imaged;
        }
    }
    if (state) {
        seen.cell.present = state->present;
        seen.cell.disabled = state->disabled;
    }
    return seen;
}

recs_status recs_view_probe(const recs_layers *layers, recs_id id) {
    if (recs_id_is_wildcard(id)) {
        recs_view_walk walk = recs_view_walk_start(layers);
        recs_id match;
        return recs_view_walk_next(&walk, &id, &match) ? RECS_OK : RECS_ABSENT;
    }
    if (!recs_view_id_lives(layers->tx, id)) return RECS_ABSENT;
    return recs_cell_status(recs_view_cell(layers, id, recs_type_of(layers->tx->world, id)).cell);
}

recs_view_walk recs_view_walk_start(const recs_layers *layers) {
    recs_view_walk walk = {.layers = layers, .undo = layers->undo};
    if (layers->pending) walk.write = layers->pending->writes;
    if (layers->at.table) walk.stored = recs_id_walk_start(layers->tx->world, &layers->at);
    return walk;
}

/* Whether a pending write, or an undo record from `undo` on, has the last word on the id. */
static bool is_overruled(const recs_layers *layers, const recs_undo *undo, recs_id id) {
    for (; undo; undo = next_undo(layers, undo)) {
        if (is_about(undo, id)) return true;
    }
    return recs_pending_version(layers->pending, id) != NULL;
}

/* Each id comes from the one layer that has the last word on it. */
static bool next_held(recs_view_walk *walk, recs_id *id) {
    const recs_layers *layers = walk->layers;
    while (walk->write) {
        const recs_version *own = &walk->write->version;
        walk->write = walk->write->next;
        *id = own->id;
        if (own->present) return true;
    }
    while (walk->undo) {
        const recs_version *before = &walk->undo->before;
        walk->undo = next_undo(layers, walk->undo);
        *id = before->id;
        if (before->present && !is_overruled(layers, walk->undo, *id)) return true;
    }
    while (walk->stored.table && recs_id_walk_next(layers->tx->world, &walk->stored, id)) {
        if (!is_overruled(layers, layers->undo, *id)) return true;
    }
    return false;
}

bool recs_view_walk_next(recs_view_walk *walk, const recs_id *pattern, recs_id *id) {
    while (next_held(walk, id)) {
        if (pattern && !recs_id_matches(*id, *pattern)) continue;
        if (recs_view_id_lives(walk->layers->tx, *id)) return true;
    }
    return false;
}
