/* Destroying in a transaction: the cascade through its view. */
#include "transactions/select.h"
#include "transactions/view.h"

/* `killed` lists the pending records of this call's victims, and is also its work list. */
static recs_status kill_entity(recs_tx *tx, recs_entity entity, recs_array *killed) {
    RECS_TRY(recs_pending_reserve(tx, (recs_need){.entities = 1}));
    recs_pending *pending = recs_pending_touch(tx, entity);
    RECS_TRY(recs_array_append(tx->world, killed, &pending, 1, sizeof(recs_pending *)));
    pending->destroyed = tx->has_destroyed = true;
    return RECS_OK;
}

static recs_status kill_if_child(recs_tx *tx, recs_entity entity, recs_id pair,
                                 recs_array *killed) {
    recs_layers layers;
    if (!recs_view_find(tx, entity, &layers)) return RECS_OK;
    bool held = recs_view_cell(&layers, pair, recs_type_of(tx->world, pair)).cell.present;
    return held ? kill_entity(tx, entity, killed) : RECS_OK;
}

static recs_status kill_children_in(recs_tx *tx, const recs_table *table, recs_entity parent,
                                    recs_array *killed) {
    for (uint32_t i = 0; i < table->key_count; i++) {
        if (!table->links[i].cascades) continue;
        recs_id pair = recs_id_from_key(tx->world, table->keys[i]);
        for (uint32_t row = 0; pair.target == parent.bits && row < table->count; row++) {
            RECS_TRY(kill_if_child(tx, recs_table_entities(table)[row], pair, killed));
        }
    }
    return RECS_OK;
}

/* Each layer offers candidates, and the view decides. */
static recs_status kill_children(recs_tx *tx, recs_entity parent, recs_array *killed) {
    const recs_world *world = tx->world;
    recs_key targeting = recs_key_make(RECS_ANY_SLOT, recs_entity_index(parent));
    for (const recs_link *link = recs_ids_tables(world, targeting); link; link = link->next) {
        if (link->cascades) RECS_TRY(kill_children_in(tx, link->table, parent, killed));
    }
    RECS_EACH_PAIR_POOL_OF(pool, world, recs_slot_of(parent)) {
        if (!pool->relation->paired.cascade) continue;
        RECS_EACH_PAIR_TARGETING(number, pool, recs_slot_of(parent)) {
            RECS_TRY(kill_if_child(tx, recs_pooled_pair_holder(world, pool, number),
                                   recs_pair(pool->relation->plain.id, parent), killed));
        }
    }
    RECS_EACH_UNDO(undo, recs_history_of_part(world, parent.bits), RECS_BY_PART, tx->snapshot) {
        if (undo->before.type->cascade)
            RECS_TRY(kill_if_child(tx, undo->entity, undo->before.id, killed));
    }
    const recs_gain *gain;
    RECS_TRY(recs_pending_gains(tx, parent.bits, &gain));
    for (; gain; gain = gain->next) {
        if (gain->version->type->cascade)
            RECS_TRY(kill_if_child(tx, gain->entity, gain->version->id, killed));
    }
    return RECS_OK;
}

static recs_status cascade(recs_tx *tx, const recs_entity *roots, size_t count,
                           recs_array *killed) {
    for (size_t i = 0; i < count; i++) {
        if (recs_component_of(tx->world, roots[i])) return RECS_BUSY;
        if (recs_view_lives(tx, roots[i])) RECS_TRY(kill_entity(tx, roots[i], killed));
    }
    for (size_t i = 0; i < killed->count; i++) {
        RECS_TRY(kill_children(tx, ((recs_pending **)killed->items)[i]->entity, killed));
    }
    return RECS_OK;
}

static recs_status destroy(recs_tx *tx, const recs_entity *entities, size_t count) {
    recs_array killed = {0};
    recs_status status = cascade(tx, entities, count, &killed);
    for (size_t i = 0; status != RECS_OK && i < killed.count; i++) {
        ((recs_pending **)killed.items)[i]->destroyed = false;
    }
    recs_array_release(tx->world, &killed);
    return status;
}

recs_status recs_tx_destroy_many(recs_tx *tx, const recs_entity *entities, size_t count) {
    RECS_TRY(recs_tx_check_can_commit(tx));
    if (count != 0 && !entities) return RECS_INVALID;
    recs_tx_read_begin(tx);
    return recs_tx_read_end(tx, destroy(tx, entities, count));
}

recs_status recs_tx_destroy(recs_tx *tx, recs_entity entity) {
    return recs_tx_destroy_many(tx, &entity, 1);
}

recs_status recs_tx_destroy_matching(recs_tx *tx, const recs_query_desc *desc) {
    RECS_TRY(recs_tx_check_can_commit(tx));
    recs_tx_read_begin(tx);
    recs_array matches = {0};
    recs_status status = recs_view_collect(tx, desc, &matches);
    if (status == RECS_OK) status = destroy(tx, matches.items, matches.count);
    recs_array_release(tx->world, &matches);
    return recs_tx_read_end(tx, status);
}
