#include "query/ancestors.h"
#include "query/iterations.h"
#include "storage/pair_pool.h"

#include <recs/access.h>
#include <recs/hierarchy.h>
#include <recs/holders.h>

static bool has_local(const recs_hand_down_desc *desc) {
    return desc->local.head != 0;
}

static RECS_NOINLINE recs_status add_checked(recs_world *world, const recs_hand_down_desc *desc,
                                             const recs_descent_step *step, recs_heirs *heirs) {
    const recs_entity child = step->child;
    const void *above = recs_get(world, recs_entity_in(world, step->parent), desc->handed);
    const void *local = has_local(desc) ? recs_get(world, child, desc->local) : NULL;
    if (!above || (has_local(desc) && !local) || !recs_get(world, child, desc->handed))
        return RECS_OK;
    void *value = recs_get_mut(world, child, desc->handed);
    if (!value) return RECS_NO_MEMORY;
    heirs->entities[heirs->count] = child;
    heirs->values[heirs->count] = value;
    heirs->parents[heirs->count] = above;
    heirs->locals[heirs->count++] = local;
    return RECS_OK;
}

RECS_INLINE uint32_t table_in(const recs_record *record) {
    return recs_record_part(record, 32) >> (RECS_DETAIL_TABLE_SHIFT - 32);
}

/* Takes the steps that need no check, and stops at the first that does. Their entities live. */
RECS_INLINE const recs_descent_step *add_quickly(const recs_core *core, recs_route handed,
                                                 const recs_route *given_local,
                                                 const recs_descent_step *step,
                                                 const recs_descent_step *end, recs_heirs *heirs) {
    const recs_record *records = core->records;
    const recs_route local = given_local ? *given_local : handed;
    size_t count = heirs->count;
    for (; step != end; step++) {
        const recs_record *own = &records[recs_slot_of(step->child)];
        const recs_record *above = &records[step->parent];
        const uint32_t table = table_in(own), table_above = table_in(above);
        const recs_route_stop *stop = recs_route_home(&handed, table);
        if (RECS_UNLIKELY(stop->for_writes != table)) {
            if (step->parent == 0) continue;
            break;
        }
        heirs->values[count] = (void *)(stop->origin + recs_route_offset(&handed, own));
        if (given_local) {
            stop = recs_route_home(&local, table);
            if (RECS_UNLIKELY(stop->for_reads != table)) break;
            heirs->locals[count] = (void *)(stop->origin + recs_route_offset(&local, own));
        }
        stop = recs_route_home(&handed, table_above);
        if (RECS_UNLIKELY(stop->for_reads != table_above)) break;
        heirs->parents[count] = (void *)(stop->origin + recs_route_offset(&handed, above));
        heirs->entities[count++] = step->child;
    }
    heirs->count = count;
    return step;
}

static RECS_NOINLINE recs_status gather(recs_world *world, const recs_hand_down_desc *desc,
                                        const recs_descent_step *step, const recs_descent_step *end,
                                        recs_heirs *heirs) {
    const recs_core *core = &world->core;
    const recs_finder handed = recs_finder_of(core, core->write_slots, desc->handed);
    const recs_finder local = recs_finder_of(core, core->read_slots, desc->local);
    bool may_be_quick = handed.slot_bound != 0 && local.slot_bound != 0;
    for (heirs->count = 0; step != end; step++) {
        if (may_be_quick) {
            step = has_local(desc) ? add_quickly(core, handed.route, &local.route, step, end, heirs)
                                   : add_quickly(core, handed.route, NULL, step, end, heirs);
            if (step == end) break;
        }
        if (step->parent != 0) RECS_TRY(add_checked(world, desc, step, heirs));
    }
    return RECS_OK;
}

static recs_status visit_all(recs_world *world, const recs_hand_down_desc *desc,
                             const recs_descent_step *steps, size_t count) {
    uint64_t serial;
    RECS_TRY(
        recs_iterations_open_on_tables(world, (recs_iteration){.site = "recs_hand_down"}, &serial));
    recs_status status = RECS_OK;
    recs_heirs heirs;
    for (size_t first = 0; status == RECS_OK && first < count; first += RECS_PICKS) {
        size_t end = count - first < RECS_PICKS ? count : first + RECS_PICKS;
        status = gather(world, desc, steps + first, steps + end, &heirs);
        if (status == RECS_OK && heirs.count != 0) desc->visit(&heirs, desc->context);
    }
    recs_detail_end_iteration(world, serial);
    return status;
}

static recs_status visit_table_pairs(recs_world *world, const recs_hand_down_desc *desc) {
    const recs_query_desc terms = {.all = {recs_pair(desc->relation, RECS_ANY)}};
    recs_entities children = {0};
    recs_array steps = {0};
    recs_status status = recs_walk(world, &terms, desc->relation, &children);
    if (status == RECS_OK)
        status = recs_array_reserve(world, &steps, children.count, sizeof(recs_descent_step));
    for (size_t i = 0; status == RECS_OK && i < children.count; i++) {
        recs_entity child = children.items[i];
        ((recs_descent_step *)steps.items)[i] = (recs_descent_step){
            child, recs_parent_slot(world, desc->relation, recs_slot_of(child)), 0};
    }
    if (status == RECS_OK) status = visit_all(world, desc, steps.items, children.count);
    recs_array_release(world, &steps);
    recs_entities_free(world, &children);
    return status;
}

/* Other threads may be reading the lineage of a frozen world, so that is left as it is. */
static recs_status visit_pooled_pairs(recs_world *world, const recs_hand_down_desc *desc,
                                      recs_pair_pool *pool) {
    if (pool->count == 0) return RECS_OK;
    recs_lineage own = {0}, *lineage = &pool->lineage;
    if (world->frozen && !recs_lineage_is_settled(lineage)) lineage = &own;
    if (!world->frozen || lineage == &own) RECS_TRY(recs_lineage_settle(world, lineage, pool));
    recs_status status = visit_all(world, desc, lineage->steps, lineage->count);
    recs_lineage_release(world, &own);
    return status;
}

recs_status recs_hand_down(recs_world *world, const recs_hand_down_desc *desc) {
    if (world->shared) return RECS_BUSY;
    if (!desc || !desc->visit) return RECS_INVALID;
    const recs_type *pairs = recs_type_of(world, recs_pair(desc->relation, RECS_ANY));
    if (!pairs->exclusive || recs_type_of(world, desc->handed)->size == 0 ||
        (has_local(desc) && recs_type_of(world, desc->local)->size == 0))
        return RECS_INVALID;
    return pairs->pair_pool ? visit_pooled_pairs(world, desc, pairs->pair_pool)
                            : visit_table_pairs(world, desc);
}
