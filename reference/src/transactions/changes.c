/* There are two ways to list them: take every change, or take the holders of one id that the query
 * requires. Neither's cost is known beforehand, so each is tried within a budget, which grows until
 * one fits. A query therefore costs a small multiple of the cheapest. */
#include "transactions/changes.h"

#include "query/iterate.h"
#include "query/match.h"
#include "transactions/view.h"
#include <stdlib.h>

#define FIRST_BUDGET 16
#define BUDGET_GROWTH 4

typedef struct attempt {
    recs_tx *tx;
    recs_array *changes;
    uint64_t budget; /* of entities to look at */
    bool is_over_budget;
} attempt;

static recs_status spend(attempt *self, size_t entities) {
    self->is_over_budget = entities > self->budget;
    self->budget -= entities;
    return self->is_over_budget ? RECS_LIMIT : RECS_OK;
}

static recs_status note(const attempt *self, recs_entity entity) {
    recs_world *world = self->tx->world;
    recs_change next = {0, entity};
    if (recs_lives(world, entity)) {
        next.row = world->core.records[recs_slot_of(entity)] >> RECS_DETAIL_INDEX_SHIFT;
    }
    return recs_array_append(world, self->changes, &next, 1, sizeof next);
}

static recs_status spend_and_note(attempt *self, recs_entity entity) {
    RECS_TRY(spend(self, 1));
    return note(self, entity);
}

/* A pending destroy hides ids from holders that are otherwise unchanged. */
static recs_status note_holders(attempt *self, recs_entity part) {
    const recs_world *world = self->tx->world;
    uint32_t slot = recs_entity_index(part);
    const recs_key keys[] = {recs_key_make(slot, 0), recs_key_make(slot, RECS_ANY_SLOT),
                             recs_key_make(RECS_ANY_SLOT, slot)};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        for (const recs_link *link = recs_ids_tables(world, keys[i]); link; link = link->next) {
            for (uint32_t row = 0; row < link->table->count; row++) {
                RECS_TRY(spend_and_note(self, recs_table_entities(link->table)[row]));
            }
        }
    }
    RECS_EACH_PAIR_POOL(pool, world) {
        RECS_EACH_PAIR_TARGETING(number, pool, slot) {
            RECS_TRY(spend_and_note(self, recs_pooled_pair_holder(world, pool, number)));
        }
    }
    return RECS_OK;
}

static recs_status list_all(attempt *self) {
    const recs_tx *tx = self->tx;
    RECS_TRY(spend(self, tx->pending.count));
    for (const recs_pending *pending = tx->first_pending; pending; pending = pending->next) {
        RECS_TRY(note(self, pending->entity));
        if (pending->destroyed) RECS_TRY(note_holders(self, pending->entity));
    }
    RECS_EACH_UNDO(undo, tx->world->history.newest, RECS_BY_TIME, tx->snapshot) {
        RECS_TRY(spend(self, 1));
        if (undo->event != RECS_IMAGED && !undo->newer[RECS_BY_ENTITY])
            RECS_TRY(note(self, undo->entity));
    }
    return RECS_OK;
}

static bool holds_a_hidden_id(const recs_tx *tx, recs_entity entity) {
    recs_location at;
    if (!tx->has_destroyed || !recs_locate(tx->world, entity, &at)) return false;
    recs_id_walk walk = recs_id_walk_start(tx->world, &at);
    for (recs_id id; recs_id_walk_next(tx->world, &walk, &id);) {
        if (!recs_view_id_lives(tx, id)) return true;
    }
    return false;
}

/* Whoever holds the id in the view holds it in the tables, has lost it since, or has gained it. */
static recs_status list_by_id(attempt *self, recs_id id) {
    recs_tx *tx = self->tx;
    const recs_query_desc holders = {.all = {id}};
    recs_rows rows;
    recs_runs_start(&rows, tx->world, &holders, NULL);
    while (recs_runs_next(&rows)) {
        RECS_TRY(spend(self, rows.count));
        for (size_t i = 0; i < rows.count; i++) {
            recs_entity entity = rows.entities[i];
            if (!recs_view_is_untouched(tx, entity) || holds_a_hidden_id(tx, entity))
                RECS_TRY(note(self, entity));
        }
    }
    uint64_t part = recs_version_part(id);
    RECS_EACH_UNDO(undo, recs_history_of_part(tx->world, part), RECS_BY_PART, tx->snapshot) {
        RECS_TRY(spend_and_note(self, undo->entity));
    }
    const recs_gain *gain;
    RECS_TRY(recs_pending_gains(tx, part, &gain));
    for (; gain; gain = gain->next) RECS_TRY(spend_and_note(self, gain->entity));
    return rows.status;
}

/* With a null `id`, by every change. Says if that settles it, for better or worse. */
static bool try_listing(attempt self, const recs_id *id, recs_status *status) {
    self.changes->count = 0;
    *status = id ? list_by_id(&self, *id) : list_all(&self);
    return !self.is_over_budget;
}

/* Whether the id's holders can be found without a walk over the world. */
static bool is_indexed(const recs_world *world, recs_id id) {
    if (!recs_id_is_wildcard(id)) return true;
    return recs_version_part(id) != RECS_DETAIL_ANY && !world->pair_pools;
}

static bool try_terms(attempt self, const recs_id *terms, bool pairs, recs_status *status) {
    RECS_EACH_TERM(term, terms) {
        if (recs_id_is_pair(*term) != pairs || !is_indexed(self.tx->world, *term)) continue;
        if (try_listing(self, term, status)) return true;
    }
    return false;
}

static bool try_mask(attempt self, const recs_mask *mask, recs_status *status) {
    for (unsigned bit = 0; recs_mask_seek(mask, &bit); bit++) {
        recs_id id = recs_id_of_bit(self.tx->world, bit);
        if (try_listing(self, &id, status)) return true;
    }
    return false;
}

/* Pairs come first, as they tend to have the fewest holders. */
static bool try_each_way(attempt self, const recs_query_desc *desc, recs_status *status) {
    return try_listing(self, NULL, status) || try_terms(self, desc->all, true, status) ||
           try_terms(self, desc->all, false, status) ||
           try_terms(self, desc->enabled, false, status) ||
           try_terms(self, desc->disabled, false, status) || try_mask(self, &desc->mask, status);
}

static int compare_changes(const void *left, const void *right) {
    const recs_change *a = left, *b = right;
    if (a->row != b->row) return a->row < b->row ? -1 : 1;
    return (a->entity.bits > b->entity.bits) - (a->entity.bits < b->entity.bits);
}

recs_status recs_changes_list(recs_tx *tx, const recs_query_desc *desc, recs_array *changes) {
    attempt fresh = {.tx = tx, .changes = changes, .budget = FIRST_BUDGET};
    recs_status status;
    while (!try_each_way(fresh, desc, &status)) fresh.budget *= BUDGET_GROWTH;
    if (status == RECS_OK && changes->count > 1)
        qsort(changes->items, changes->count, sizeof(recs_change), compare_changes);
    return status;
}
