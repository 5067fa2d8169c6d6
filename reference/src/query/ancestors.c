#include "query/ancestors.h"

#include "notices/order.h"
#include "query/match.h"
#include "storage/cell.h"

uint32_t recs_parent_slot(const recs_world *world, recs_id relation, uint64_t slot) {
    const recs_order *order = recs_type_of(world, recs_pair(relation, RECS_ANY))->order;
    if (order) return recs_kin_of(order, slot).parent;
    recs_location at;
    recs_id pair;
    if (!recs_locate(world, recs_entity_in(world, slot), &at) ||
        !recs_first_pair(world, &at, relation, &pair))
        return 0;
    return recs_entity_index(recs_pair_target(pair));
}

static bool holds(const recs_world *world, uint32_t slot, recs_id id) {
    recs_location at;
    if (!recs_locate(world, recs_entity_in(world, slot), &at)) return false;
    return recs_cell_at(&at, id, recs_type_of(world, id)).present ||
           (recs_id_has_any_relation(id) && recs_pair_pools_hold(world, slot, id));
}

/* A cycle shows when the climb meets a landmark, which is moved up after 1, 2, 4 and so on steps.
 */
static bool an_ancestor_holds(const recs_world *world, recs_id relation, uint64_t slot,
                              recs_id id) {
    if (!recs_id_is_current(world, id) || !recs_lives(world, recs_id_entity(relation)))
        return false;
    uint32_t landmark = 0;
    for (size_t steps = 1; (slot = recs_parent_slot(world, relation, slot)) != 0; steps++) {
        if (slot == landmark) return false;
        if (holds(world, (uint32_t)slot, id)) return true;
        if ((steps & (steps - 1)) == 0) landmark = (uint32_t)slot;
    }
    return false;
}

bool recs_ancestors_match(const recs_world *world, const recs_query_desc *desc, uint64_t slot) {
    RECS_EACH_TERM(term, desc->above) {
        if (!an_ancestor_holds(world, desc->parent, slot, *term)) return false;
    }
    RECS_EACH_TERM(term, desc->not_above) {
        if (an_ancestor_holds(world, desc->parent, slot, *term)) return false;
    }
    return true;
}
