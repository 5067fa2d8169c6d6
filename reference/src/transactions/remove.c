/* Removing ids in a transaction. */
#include "transactions/select.h"
#include "transactions/view.h"

typedef struct removal {
    recs_entity entity;
    recs_id id;
} removal;

/* A null pattern selects every id. */
static recs_status list_removals(recs_tx *tx, recs_entity entity, const recs_id *pattern,
                                 recs_array *removals, recs_need *need) {
    recs_layers layers;
    if (!recs_view_find(tx, entity, &layers)) return RECS_DEAD;
    recs_view_walk walk = recs_view_walk_start(&layers);
    size_t before = removals->count;
    for (removal next = {.entity = entity}; recs_view_walk_next(&walk, pattern, &next.id);) {
        RECS_TRY(recs_array_append(tx->world, removals, &next, 1, sizeof next));
        recs_need_writes(need, recs_type_of(tx->world, next.id), 1);
    }
    need->entities += removals->count != before;
    return RECS_OK;
}

static recs_status strip(recs_tx *tx, const recs_entity *entities, size_t count,
                         const recs_id *pattern) {
    recs_array removals = {0};
    recs_need need = {0};
    recs_status status = RECS_OK;
    for (size_t i = 0; status == RECS_OK && i < count; i++) {
        status = list_removals(tx, entities[i], pattern, &removals, &need);
    }
    if (status == RECS_OK) status = recs_pending_reserve(tx, need);
    const removal *listed = removals.items;
    for (size_t i = 0; status == RECS_OK && i < removals.count; i++) {
        recs_pending_remove(tx, recs_pending_touch(tx, listed[i].entity), listed[i].id,
                            recs_type_of(tx->world, listed[i].id));
    }
    recs_array_release(tx->world, &removals);
    return status;
}

static recs_status strip_one(recs_tx *tx, recs_entity entity, const recs_id *pattern) {
    RECS_TRY(recs_tx_check_can_commit(tx));
    recs_tx_read_begin(tx);
    return recs_tx_read_end(tx, strip(tx, &entity, 1, pattern));
}

recs_status recs_tx_remove(recs_tx *tx, recs_entity entity, recs_id id) {
    return strip_one(tx, entity, &id);
}

recs_status recs_tx_clear(recs_tx *tx, recs_entity entity) {
    return strip_one(tx, entity, NULL);
}

recs_status recs_tx_remove_matching(recs_tx *tx, const recs_query_desc *desc, recs_id id) {
    RECS_TRY(recs_tx_check_can_commit(tx));
    recs_tx_read_begin(tx);
    recs_array matches = {0};
    recs_status status = recs_view_collect(tx, desc, &matches);
    if (status == RECS_OK) status = strip(tx, matches.items, matches.count, &id);
    recs_array_release(tx->world, &matches);
    return recs_tx_read_end(tx, status);
}
