/* What the world stores for one id of one entity, whether in a table or a pool. The enabled bit
 * and the list are kept by slot, beside the value, so a move never touches them. */
#ifndef RECS_CELL_H
#define RECS_CELL_H

#include "storage/list.h"
#include "storage/pair_pool.h"
#include "storage/pool.h"
#include "storage/table.h"
#include "storage/types.h"

typedef struct recs_cell {
    bool present;
    bool disabled;
    unsigned char *value; /* null if there is no data */
} recs_cell;

static inline bool recs_is_disabled(const recs_type *type, uint64_t slot) {
    return recs_slot_set_has(&type->disabled, slot);
}

/* The id must be current. For a wildcard only `present` means anything, and for one of any relation
 * it tells only of the table. */
static inline recs_cell recs_cell_at(const recs_location *at, recs_id id, const recs_type *type) {
    uint64_t slot = recs_slot_of(at->entity);
    recs_cell cell = {0};
    if (type->pool) {
        if (!recs_pool_holds(type->pool, slot)) return cell;
        if (type->size != 0) cell.value = recs_pool_value(type->pool, slot);
    } else if (type->pair_pool) {
        uint32_t number = recs_pair_pool_find(type->pair_pool, slot, id);
        if (number == 0) return cell;
        cell.value = recs_pooled_pair_value(type->pair_pool, number);
    } else {
        const recs_link *link = recs_table_link(at->table, recs_key_of(id));
        if (!link) return cell;
        if (link->lane != 0) cell.value = recs_table_value(at->table, link->lane, at->row);
    }
    cell.present = true;
    cell.disabled = recs_is_disabled(type, slot);
    return cell;
}

static inline recs_status recs_cell_status(recs_cell cell) {
    if (!cell.present) return RECS_ABSENT;
    return cell.disabled ? RECS_DISABLED : RECS_OK;
}

static inline recs_list *recs_stored_list(const recs_type *type, recs_entity entity) {
    return recs_map_pointer(&type->lists, recs_slot_of(entity));
}

/* One pair of this live relation that the entity holds. */
bool recs_first_pair(const recs_world *world, const recs_location *at, recs_id relation,
                     recs_id *pair);

/* Makes way for a new pair, if its relation is pooled and exclusive. */
static inline void recs_pooled_target_displace(const recs_type *type, recs_entity holder,
                                               recs_id pair) {
    if (!type->pair_pool || !type->exclusive) return;
    recs_pair_pool_erase(type->pair_pool, recs_pair_pool_find(type->pair_pool, recs_slot_of(holder),
                                                              recs_pair(pair, RECS_ANY)));
}

/* Each makes sure that the call below it cannot fail. */
recs_status recs_disabled_reserve(recs_world *world, recs_type *type, recs_entity entity);
void recs_disabled_store(recs_world *world, recs_type *type, recs_entity entity, bool disabled);

recs_status recs_lists_reserve(recs_world *world, recs_type *type, recs_entity entity);
recs_list *recs_lists_exchange(recs_world *world, recs_type *type, recs_entity entity,
                               recs_list *list);

/* Forgets the enabled bit and the list of a component that the entity loses. */
void recs_extras_drop(recs_world *world, recs_type *type, recs_entity entity);

/* Forgets all that is kept for a dying entity outside its table, and its marks. */
void recs_marked_drop(recs_world *world, const recs_location *at);

/* Walks the ids of a live entity. Pool components may be removed on the way. */
typedef struct recs_id_walk {
    const recs_table *table;
    uint32_t position;
    uint32_t slot;
    uint32_t pool_marks;
    uint32_t pool;
    const recs_pair_pool *pair_pool;
    uint32_t pooled_pair; /* the last to be given */
} recs_id_walk;

recs_id_walk recs_id_walk_start(const recs_world *world, const recs_location *at);
bool recs_id_walk_next(const recs_world *world, recs_id_walk *walk, recs_id *id);

#endif
