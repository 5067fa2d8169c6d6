#include "storage/cell.h"

#include "storage/marks.h"
#include "storage/slot_set.h"

bool recs_first_pair(const recs_world *world, const recs_location *at, recs_id relation,
                     recs_id *pair) {
    const recs_pair_pool *pool = recs_type_of(world, recs_pair(relation, RECS_ANY))->pair_pool;
    if (pool) {
        uint32_t number = recs_pair_pool_lists(pool, recs_slot_of(at->entity)).first_held;
        if (number != 0) *pair = recs_pooled_pair_id(world, pool, number);
        return number != 0;
    }
    recs_key key = recs_table_first_pair(at->table, recs_entity_index(recs_id_entity(relation)));
    if (key != 0) *pair = recs_id_from_key(world, key);
    return key != 0;
}

recs_status recs_disabled_reserve(recs_world *world, recs_type *type, recs_entity entity) {
    RECS_TRY(recs_marks_reserve(world, recs_entity_index(entity)));
    /* An open loop may be reading the bits where they are now. */
    if (world->iterations.count != 0) recs_iterations_note_flip(world);
    return recs_slot_set_reserve(world, &type->disabled, recs_entity_index(entity));
}

void recs_disabled_store(recs_world *world, recs_type *type, recs_entity entity, bool disabled) {
    uint32_t slot = recs_entity_index(entity);
    if (recs_is_disabled(type, slot) == disabled) return;
    recs_slot_set_flip(&type->disabled, slot, disabled);
    if (disabled) world->core.marks[slot] |= RECS_MARK_EXTRAS;
    if (type->pool) recs_pool_update_bound(world, type->pool);
    if (world->iterations.count != 0) recs_iterations_note_flip(world);
    if (type->switched) return;
    type->switched = true;
    world->core.layout++;
    recs_route_refresh(world, type);
}

recs_status recs_lists_reserve(recs_world *world, recs_type *type, recs_entity entity) {
    RECS_TRY(recs_marks_reserve(world, recs_entity_index(entity)));
    return recs_map_reserve(world, &type->lists, 1);
}

recs_list *recs_lists_exchange(recs_world *world, recs_type *type, recs_entity entity,
                               recs_list *list) {
    uint32_t slot = recs_entity_index(entity);
    recs_list *old = recs_stored_list(type, entity);
    if (list) {
        recs_map_insert(&type->lists, slot)->pointer = list;
        world->core.marks[slot] |= RECS_MARK_EXTRAS;
    } else if (old) {
        recs_map_remove(&type->lists, slot);
    }
    return old;
}

void recs_extras_drop(recs_world *world, recs_type *type, recs_entity entity) {
    if (type->disabled.count != 0) recs_disabled_store(world, type, entity, false);
    if (type->lists.count == 0) return;
    recs_list_release(world, recs_lists_exchange(world, type, entity, NULL));
}

static recs_pool *next_pool(const recs_world *world, recs_id_walk *walk) {
    for (;;) {
        if (walk->pool >= world->core.pool_count) {
            if (walk->pool_marks == 0) return NULL;
            walk->pool = recs_lowest_bit(walk->pool_marks);
            walk->pool_marks &= walk->pool_marks - 1;
        }
        recs_pool *pool = world->core.pools[walk->pool];
        walk->pool += RECS_POOL_MARKS;
        if (recs_pool_holds(pool, walk->slot)) return pool;
    }
}

recs_id_walk recs_id_walk_start(const recs_world *world, const recs_location *at) {
    return (recs_id_walk){.table = at->table,
                          .slot = recs_entity_index(at->entity),
                          .pool_marks = recs_marks_of(world, at->entity) & RECS_MARK_POOLS,
                          .pool = UINT32_MAX,
                          .pair_pool = (recs_marks_of(world, at->entity) & RECS_MARK_PAIRED) != 0
                                           ? world->pair_pools
                                           : NULL};
}

static bool next_pooled_pair(const recs_world *world, recs_id_walk *walk, recs_id *id) {
    for (const recs_pair_pool *pool; (pool = walk->pair_pool); walk->pair_pool = pool->next) {
        walk->pooled_pair = walk->pooled_pair != 0
                                ? recs_pooled_pair_at(pool, walk->pooled_pair)->next_held
                                : recs_pair_pool_lists(pool, walk->slot).first_held;
        if (walk->pooled_pair == 0) continue;
        *id = recs_pooled_pair_id(world, pool, walk->pooled_pair);
        return true;
    }
    return false;
}

bool recs_id_walk_next(const recs_world *world, recs_id_walk *walk, recs_id *id) {
    if (walk->position < walk->table->key_count) {
        *id = recs_id_from_key(world, walk->table->keys[walk->position++]);
        return true;
    }
    const recs_pool *pool = next_pool(world, walk);
    if (pool) *id = pool->type->id;
    return pool || next_pooled_pair(world, walk, id);
}

static void drop_table_extras(recs_world *world, const recs_location *at) {
    for (uint32_t i = 0; i < at->table->key_count; i++) {
        recs_key key = at->table->keys[i];
        if (recs_key_target(key) != 0) continue;
        recs_component *held = recs_component_of(world, recs_entity_in(world, recs_key_first(key)));
        if (held) recs_extras_drop(world, &held->plain, at->entity);
    }
}

void recs_marked_drop(recs_world *world, const recs_location *at) {
    uint32_t slot = recs_entity_index(at->entity), marks = world->core.marks[slot];
    if ((marks & RECS_MARK_EXTRAS) != 0) drop_table_extras(world, at);
    if ((marks & RECS_MARK_PAIRED) != 0) recs_pair_pools_drop_all_held(world, slot);
    recs_id_walk walk = {.slot = slot, .pool_marks = marks & RECS_MARK_POOLS, .pool = UINT32_MAX};
    for (recs_pool *pool; (pool = next_pool(world, &walk));) {
        if ((marks & RECS_MARK_EXTRAS) != 0) recs_extras_drop(world, pool->type, at->entity);
        recs_pool_erase(&world->core, pool, slot);
    }
    world->core.marks[slot] = 0;
}
