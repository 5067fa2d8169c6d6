#include "calls/entities.h"
#include "notices/observers.h"
#include "notices/order.h"
#include "notices/trackers.h"
#include "query/ancestors.h"
#include "query/iterate.h"
#include "storage/ids.h"
#include "storage/routes.h"
#include "storage/table.h"
#include "transactions/latch.h"

#include <recs/access.h>
#include <recs/hierarchy.h>

static const recs_type *pairs_of(const recs_world *world, recs_id relation) {
    return recs_type_of(world, recs_pair(relation, RECS_ANY));
}

static recs_status append_slot(recs_world *world, recs_entities *list, uint32_t slot) {
    recs_entity entity = recs_entity_in(world, slot);
    return recs_entities_append(world, list, &entity, 1);
}

/* Appends while there is room, and says whether that was all. Siblings lie far apart, so the walk
 * waits for memory: the fewer its instructions, the more of those waits overlap. */
static inline bool append_ring(const recs_world *world, const recs_order *order, uint64_t parent,
                               recs_entities *list) {
    const recs_kin *kin = order->kin.items;
    const uint32_t first = recs_kin_of(order, parent).first_child;
    if (first == 0) return true;
    recs_entity *items = list->items;
    size_t count = list->count;
    for (uint32_t child = first; count < list->bytes / sizeof *items;) {
        items[count++] = recs_entity_in(world, child);
        child = kin[child].next;
        if (child == first) {
            list->count = count;
            return true;
        }
    }
    return false;
}

static recs_status append_children(recs_world *world, const recs_type *type, recs_id pair,
                                   recs_entities *list) {
    uint64_t parent = recs_slot_of(recs_pair_target(pair));
    if (type->order) {
        if (append_ring(world, type->order, parent, list)) return RECS_OK;
        RECS_EACH_CHILD(child, type->order, parent) RECS_TRY(append_slot(world, list, child));
    } else if (type->pair_pool) {
        RECS_EACH_PAIR_TARGETING(number, type->pair_pool, parent)
        RECS_TRY(append_slot(world, list, recs_pooled_pair_at(type->pair_pool, number)->holder));
    } else {
        for (const recs_link *link = recs_ids_tables(world, recs_key_of(pair)); link;
             link = link->next)
            RECS_TRY(recs_entities_append(world, list, recs_table_entities(link->table),
                                          link->table->count));
    }
    return RECS_OK;
}

static recs_status list_children(recs_world *world, recs_id relation, recs_entity parent,
                                 recs_entities *list) {
    const recs_type *type = pairs_of(world, relation);
    if (!recs_lives(world, parent)) return RECS_DEAD;
    return type->order ? append_children(world, type, recs_pair(relation, parent), list)
                       : RECS_INVALID;
}

static RECS_NOINLINE recs_status children_checked(recs_world *world, recs_id relation,
                                                  recs_entity parent, recs_entities *children) {
    recs_lock(world);
    recs_status status = list_children(world, relation, parent, children);
    recs_unlock(world);
    return recs_entities_end(children, status);
}

recs_status recs_children(recs_world *world, recs_id relation, recs_entity parent,
                          recs_entities *children) {
    children->count = 0;
    const recs_type *type = recs_pairs_by_route(world, parent, relation);
    if (type && type->order && append_ring(world, type->order, recs_slot_of(parent), children) &&
        children->count != 0)
        return RECS_OK;
    return children_checked(world, relation, parent, children);
}

/* Each has one parent, so only the root can be met again. It then goes ahead of its children. */
static recs_status list_descendants(recs_world *world, recs_id relation, recs_entity root,
                                    recs_entities *list) {
    const recs_type *type = pairs_of(world, relation);
    if (!recs_lives(world, root)) return RECS_DEAD;
    if (!type->exclusive) return RECS_INVALID;
    RECS_TRY(append_children(world, type, recs_pair(relation, root), list));
    for (size_t i = 0; i < list->count; i++) {
        if (!recs_entity_equals(list->items[i], root)) {
            RECS_TRY(append_children(world, type, recs_pair(relation, list->items[i]), list));
            continue;
        }
        memmove(list->items + 1, list->items, i * sizeof root);
        list->items[0] = root;
    }
    return RECS_OK;
}

recs_status recs_descendants(recs_world *world, recs_id relation, recs_entity root,
                             recs_entities *descendants) {
    descendants->count = 0;
    recs_lock(world);
    recs_status status = list_descendants(world, relation, root, descendants);
    recs_unlock(world);
    return recs_entities_end(descendants, status);
}

/* In a shared world another thread may have taken the child away since the add. */
static recs_status move_child(recs_world *world, recs_entity child, recs_id pair, size_t index) {
    const recs_type *type = recs_type_of(world, pair);
    recs_entity parent = recs_pair_target(pair);
    if (!type->order || !recs_lives(world, child) || !recs_lives(world, parent) ||
        recs_kin_of(type->order, recs_slot_of(child)).parent != recs_slot_of(parent))
        return RECS_OK;
    if (recs_order_place(type->order, recs_entity_index(child), index))
        recs_trackers_mark_reordered(type, parent);
    return RECS_OK;
}

recs_status recs_place(recs_world *world, recs_entity child, recs_id relation, recs_entity parent,
                       size_t index) {
    if (recs_world_is_held(world)) return RECS_ITERATING;
    const recs_component_desc *desc = recs_component_info(world, relation);
    if (desc && !desc->ordered) return RECS_INVALID;
    recs_reactions_hold(world);
    recs_status status = recs_add(world, child, recs_pair(relation, parent));
    if (status == RECS_OK) {
        recs_write_begin(world);
        recs_write_end(world, move_child(world, child, recs_pair(relation, parent), index));
    }
    recs_reactions_release(world);
    recs_react(world);
    return status;
}

enum { MATCHES = 1 << 0, VISITED = 1 << 1 };

static void reverse(recs_entity *first, recs_entity *end) {
    for (; first + 1 < end; first++, end--) {
        recs_entity lower = *first;
        *first = end[-1];
        end[-1] = lower;
    }
}

/* Lists the matches from `slot` up to where an earlier climb has been, and turns them round. */
static void climb(const recs_world *world, recs_id relation, uint8_t *marks, uint32_t slot,
                  recs_entities *list) {
    size_t first = list->count;
    for (; slot != 0 && !(marks[slot] & VISITED); slot = recs_parent_slot(world, relation, slot)) {
        if (marks[slot] & MATCHES) list->items[list->count++] = recs_entity_in(world, slot);
        marks[slot] |= VISITED;
    }
    if (list->count > first) reverse(list->items + first, list->items + list->count);
}

static recs_status list_parents_first(recs_world *world, recs_id relation,
                                      const recs_array *matches, recs_entities *list) {
    RECS_TRY(recs_entities_reserve(world, list, matches->count));
    size_t slots = world->core.fresh_slot;
    uint8_t *marks = recs_allocate(world, slots, 1);
    if (!marks) return RECS_NO_MEMORY;
    memset(marks, 0, slots);
    const recs_entity *entities = matches->items;
    for (size_t i = 0; i < matches->count; i++) marks[recs_slot_of(entities[i])] = MATCHES;
    for (size_t i = 0; i < matches->count; i++)
        climb(world, relation, marks, recs_entity_index(entities[i]), list);
    recs_release(world, marks, slots, 1);
    return RECS_OK;
}

static recs_status list_walk(recs_world *world, const recs_query_desc *desc, recs_id relation,
                             recs_entities *matches) {
    if (!pairs_of(world, relation)->exclusive) return RECS_INVALID;
    recs_array found = {0};
    recs_status status = recs_collect_matches(world, desc, &found);
    if (status == RECS_OK) status = list_parents_first(world, relation, &found, matches);
    recs_array_release(world, &found);
    return status;
}

recs_status recs_walk(recs_world *world, const recs_query_desc *desc, recs_id relation,
                      recs_entities *matches) {
    matches->count = 0;
    recs_lock(world);
    recs_status status = list_walk(world, desc, relation, matches);
    recs_unlock(world);
    return recs_entities_end(matches, status);
}
